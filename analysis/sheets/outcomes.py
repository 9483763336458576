"""What all games' sheets work out alike: rates beside the model's, and who wins when totals are only bounded."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from math import hypot
from typing import Any

from ..stats.estimates import UNKNOWN, Estimate, chance

Totals = Mapping[str, tuple[float, float]]  # each name's least and most


def rate(results: Sequence[bool]) -> Estimate:
    return chance(sum(results) / len(results), len(results)) if results else UNKNOWN


def blend(estimates: Iterable[Estimate]) -> Estimate:
    """Their mean. One that comes again is the same estimate, and the others are independent of it."""
    if not (uses := Counter(estimates)):
        return UNKNOWN
    value = sum(each.value * times for each, times in uses.items()) / uses.total()
    down, up = (hypot(*((each[end] - each.value) * n for each, n in uses.items())) / uses.total() for end in (1, 2))
    return Estimate(value, value - down, value + up)


def total_columns(least: float, most: float) -> dict[str, float | None]:
    def plain(points: float) -> float:
        return int(points) if points == int(points) else round(points, 3)

    return {"total": plain(least) if least == most else None, "least": plain(least), "most": plain(most)}


def total_over(games: Sequence[Totals], name: str) -> dict[str, float | None]:
    return total_columns(*(sum(game[name][end] for game in games if name in game) for end in (0, 1)))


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
