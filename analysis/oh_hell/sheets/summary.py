"""What an Oh Hell score sheet shows: success beside the model's, and the winners under every scoring."""

from collections import defaultdict
from collections.abc import Iterator
from functools import cache, partial
from itertools import accumulate, groupby, product
from typing import Any

from ....sims.core.rules import Round
from ....sims.errors import InputError, listing
from ....sims.oh_hell.rules import MOST_HANDS, OhHell, deck_of
from ....sims.oh_hell.scoring import SCHEMES, THOUSANDTHS, Scoring, score_table
from ....sims.oh_hell.seats import dealer_of
from ....sims.players.player import Player
from ....sims.running.runner import Runner
from ...sheets.outcomes import Totals, blend, in_rank, rate, rate_row, standings, total_over
from ...stats.estimates import Estimate, chance
from ...stats.frames import to_frame
from .reading import Entry, Hand

Setting = tuple[OhHell, Round]
_BIDS = ("0", "1", "2 or more")


def tables(
    hands: list[Hand], rules: OhHell, model: Player, count: int, runner: Runner, notes: list[str]
) -> dict[str, Any]:
    games = {game: list(each) for game, each in groupby(hands, lambda hand: hand.game)}
    schemes = list(dict.fromkeys([rules.scoring, *SCHEMES.values()]))
    totals = {(scheme, game): _totals(each, scheme) for scheme in schemes for game, each in games.items()}
    settings = [setting for each in games.values() for setting in _settings(each, rules)]
    distinct = list(dict.fromkeys(settings))
    usual = dict[Setting, list[Estimate]]()
    for setting, made in zip(
        distinct, runner.each(partial(_made, distinct, model, count, runner.seed), range(len(distinct)), 1), strict=True
    ):
        usual[setting] = made
        runner.report(len(usual), len(distinct))
    records: dict[str, list[tuple[Entry, Estimate, bool]]] = defaultdict(list)
    for hand, setting in zip(hands, settings, strict=True):
        for entry in hand.entries:
            records[entry.name].append((entry, usual[setting][entry.seat or 0], entry.seat == dealer_of(setting[0])))
    notes += _fitting(games, schemes)
    own = [totals[rules.scoring, game] for game in games]
    players = in_rank((_player(name, record, own) for name, record in records.items()), rules.scoring.sign)
    return {
        "games": len(games),
        "hands": len(hands),
        "table": to_frame(players),
        "rates": to_frame(row for each in players for row in _rates(each["name"], records[each["name"]])),
        "scorings": to_frame(
            row for (scheme, game), each in totals.items() for row in standings(scheme.name, game, each, scheme.sign)
        ),
    }


def _settings(game: list[Hand], rules: OhHell) -> Iterator[Setting]:
    """Trumps follow the rules, through the sheet's own schedule."""
    for start in range(0, len(game), MOST_HANDS):
        hands = game[start : start + MOST_HANDS]
        sizes = tuple(hand.cards for hand in hands)
        for place, hand in enumerate(hands):
            yield _setting(rules, hand.players, sizes, place)


@cache
def _setting(rules: OhHell, players: int, sizes: tuple[int, ...], place: int) -> Setting:
    largest = min(max(sizes), len(deck_of(rules, players)) // players)
    round_ = _at_table(rules, players, tuple(min(size, largest) for size in sizes)).rounds[place]
    return _at_table(rules, players, tuple(sorted({round_.cards, largest}))), round_


@cache
def _at_table(rules: OhHell, players: int, schedule: tuple[int, ...]) -> OhHell:
    return rules.replace(players=players, schedule=schedule)


def _made(settings: list[Setting], model: Player, hands: int, seed: int, one: range) -> list[Estimate]:
    from ....sims.oh_hell.compiled.runs import tally_hands

    rules, round_ = settings[one.start]
    deals = range(one.start * hands, one.stop * hands)  # its own, so that the settings' errors are independent
    tally = tally_hands(rules, round_, [model] * rules.players, seed, None, deals)
    return [chance(int(results.trace()) / hands, hands) for results in tally.results]


def _totals(game: list[Hand], scoring: Scoring) -> Totals:
    totals = defaultdict[str, list[int]](lambda: [0, 0])
    largest = max(hand.cards for hand in game)
    for hand in game:
        spare = max(hand.cards - sum(entry.tricks or 0 for entry in hand.entries), 0)
        for entry in hand.entries:
            ends = _points(scoring, (hand.cards, hand.players, largest), entry.bid, entry.tricks, entry.is_made, spare)
            possible = [times * end for times in hand.multiples for end in ends]
            totals[entry.name][0] += min(possible)
            totals[entry.name][1] += max(possible)
    return {name: (least / THOUSANDTHS, most / THOUSANDTHS) for name, (least, most) in totals.items()}


@cache
def _points(
    scoring: Scoring, sizes: tuple[int, int, int], bid: int | None, tricks: int | None, is_made: bool, spare: int
) -> tuple[int, int]:
    """The least and the most that fit what is known. `spare` tricks are not accounted for."""
    scores = score_table(scoring, *sizes)
    every = range(sizes[0] + 1)
    for counts in (range(spare + 1), every):
        pairs = product(every if bid is None else [bid], counts if tricks is None else [tricks])
        if possible := [scores[one][other] for one, other in pairs if (one == other) == is_made]:
            return min(possible), max(possible)
    raise InputError("A result on the sheet is impossible.")


def _player(name: str, record: list[tuple[Entry, Estimate, bool]], games: list[Totals]) -> dict[str, Any]:
    entries = [entry for entry, _, _ in record]
    gaps = [entry.tricks - entry.bid for entry in entries if entry.tricks is not None and entry.bid is not None]
    is_known = len(gaps) == len(entries)
    return {
        "name": name,
        "bids": len(entries),
        "made": sum(entry.is_made for entry in entries),
        **total_over(games, name),
        "rate": rate([entry.is_made for entry in entries]),
        "model_rate": blend(usual for _, usual, _ in record),
        "took_more": sum(gap > 0 for gap in gaps) if is_known else None,
        "took_fewer": sum(gap < 0 for gap in gaps) if is_known else None,
    }


def _rates(name: str, record: list[tuple[Entry, Estimate, bool]]) -> Iterator[dict[str, Any]]:
    cases = {"dealing": [entry for entry, _, deals in record if deals]}
    for size, label in enumerate(_BIDS):
        cases[f"bid {label}"] = [e for e, _, _ in record if e.bid is not None and min(e.bid, len(_BIDS) - 1) == size]
    for when, entries in cases.items():
        yield rate_row(name, when, [entry.is_made for entry in entries])


def _fitting(games: dict[str, list[Hand]], schemes: list[Scoring]) -> list[str]:
    """A note, if the sheet's own scores, by the hand or running, are not those of the first scheme."""

    def fits(scoring: Scoring) -> bool:
        agreed = written = 0
        for game in games.values():
            largest = max(hand.cards for hand in game)
            scores = defaultdict(list)
            for hand in game:
                for e in hand.entries:
                    if e.score is not None and e.bid is not None and e.tricks is not None:
                        lookup = score_table(scoring, hand.cards, hand.players, largest)
                        scores[e.name].append(
                            (round(e.score * THOUSANDTHS), hand.multiples[0] * lookup[e.bid][e.tricks])
                        )
            for pairs in scores.values():
                given, due = zip(*pairs, strict=True)
                agreed += max(sum(map(int.__eq__, given, each)) for each in (due, accumulate(due)))
                written += len(given)
        return agreed >= 0.9 * written

    if any(len(hand.multiples) > 1 for game in games.values() for hand in game) or fits(schemes[0]):
        return []
    others = [scheme.name for scheme in schemes[1:] if fits(scheme)]
    mend = f"They fit {listing(others)} scoring." if others else "Give your own scoring."
    return [f"The sheet's own scores are not those of {schemes[0]} scoring, which the totals here use. {mend}"]
