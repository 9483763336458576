"""What all games' sheets work out alike: rates beside the model's, and who wins when totals are only bounded."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from math import hypot
from typing import Any, TypeVar

from ...sims.errors import InputError, plural
from ...sims.inputs import typed
from ..stats.estimates import UNKNOWN, Estimate, chance
from .remarks import Remarks

Totals = Mapping[str, tuple[float, float]]  # each name's least and most
Games = TypeVar("Games")  # how each game came out under one scoring
OWN = "sheet"  # the scoring that is the sheet's own
BY_RULES = "rules"  # as a user asks for whichever scoring the rules have
MOST_NAMES = 500
MOST_PLAYERS = 30  # at one table


def rate(results: Sequence[bool]) -> Estimate:
    return chance(sum(results) / len(results), len(results)) if results else UNKNOWN


def blend(estimates: Iterable[Estimate]) -> Estimate:
    """Their mean. One that comes again is the same estimate, and the others are independent of it."""
    if not (uses := Counter(each for each in estimates if each is not UNKNOWN)):
        return UNKNOWN
    value = sum(each.value * times for each, times in uses.items()) / uses.total()
    down, up = (hypot(*((each[end] - each.value) * n for each, n in uses.items())) / uses.total() for end in (1, 2))
    return Estimate(value, value - down, value + up)


def total_columns(least: float, most: float) -> dict[str, float | None]:
    def plain(points: float) -> float:
        return int(points) if points == int(points) else round(points, 3)

    return {"total": plain(least) if least == most else None, "least": plain(least), "most": plain(most)}


def totals_over(games: Iterable[Totals]) -> dict[str, dict[str, float | None]]:
    sums = defaultdict[str, tuple[float, float]](lambda: (0, 0))
    for game in games:
        for name, (least, most) in game.items():
            sums[name] = sums[name][0] + least, sums[name][1] + most
    return {name: total_columns(*ends) for name, ends in sums.items()}


def in_force_first(scorings: dict[str, Games], by_rules: str, asked: str | None) -> dict[str, Games]:
    """The sheet's own scores stand unless a scoring is asked for. Where they are the rules', they go by that name."""
    if scorings.get(OWN) == scorings.get(by_rules):
        scorings = {name: games for name, games in scorings.items() if name != OWN}
    chosen = OWN if asked is None else typed.one_of(asked, dict.fromkeys([OWN, BY_RULES, *scorings]), "scoring")
    if chosen not in scorings:
        chosen = by_rules if by_rules in scorings else OWN
    return {chosen: scorings[chosen]} | scorings


def note_unknown(unknown: int, every: int, noun: str, remarks: Remarks) -> None:
    """Of so many bids or hands, some have a score that does not tell whether they were made."""
    if 2 * unknown > every:
        remarks.notes.append(
            f"The sheet does not tell whether {unknown:,} of {plural(every, noun)} were made. They are left out of "
            "the success rates, and no other scoring can be worked out."
        )
    elif unknown:
        remarks.notes.append(
            f"The success rates leave out {plural(unknown, noun)} of which the sheet tells only the score."
        )


def check_names(names: Iterable[str]) -> None:
    if len(set(names)) > MOST_NAMES:
        raise InputError(f"There are too many names: the limit is {MOST_NAMES}.")


def rate_row(name: str, when: str, results: Sequence[bool]) -> dict[str, Any]:
    return {"name": name, "when": when, "bids": len(results), "made": sum(results), "rate": rate(results)}


def in_rank(players: Iterable[dict[str, Any]], sign: int = 1) -> list[dict[str, Any]]:
    return sorted(players, key=lambda row: (-sign * (row["least"] + row["most"]), row["name"].casefold()))


def standings(scoring: str, game: str, totals: Totals, sign: int = 1) -> Iterator[dict[str, Any]]:
    """A row for each name. `wins` is None where the sheet cannot tell."""
    payoffs = {name: sorted(sign * end for end in ends) for name, ends in totals.items()}
    for name in sorted(payoffs, key=str.casefold):
        worst, best = payoffs[name]
        others = [ends for other, ends in payoffs.items() if other != name]
        is_sure = all(worst >= ends[1] for ends in others)
        may_win = all(best >= ends[0] for ends in others)
        wins = is_sure if is_sure == may_win else None
        yield {"scoring": scoring, "game": game, "name": name, **total_columns(*totals[name]), "wins": wins}
