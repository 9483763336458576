"""What a Rook score sheet shows: each side's success beside the model's, and the leader under other scorings."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from functools import partial
from itertools import groupby
from typing import Any, NamedTuple

import numpy as np

from ....sims.players.player import Player
from ....sims.rook.endings import HandEnd, ends_by_totals, settled
from ....sims.rook.play import MOON
from ....sims.rook.rules import SEATS, Rook, moon_points
from ....sims.running.runner import Runner
from ...sheets.outcomes import Totals, blend, in_rank, rate, rate_row, standings, total_over
from ...stats.estimates import UNKNOWN, Estimate, chance
from ...stats.frames import to_frame
from .reading import Hand

_FEWEST_CASES = 30  # of the model's hands at a bid, below which the nearest bids are pooled

# From the bid, whether it was made, and what the bidders and the defenders took, to what they score.
Scoring = Callable[[int, bool, int, int], tuple[int, int]]
SCORINGS: dict[str, Scoring] = {
    "usual": lambda bid, is_made, ours, theirs: (ours if is_made else -bid, theirs),
    "bid-only": lambda bid, is_made, ours, theirs: (bid if is_made else -bid, theirs),
    "no-penalty": lambda bid, is_made, ours, theirs: (ours if is_made else 0, theirs),
    "defenders-must-set": lambda bid, is_made, ours, theirs: (ours, 0) if is_made else (-bid, theirs),
    "points-taken": lambda bid, is_made, ours, theirs: (ours, theirs),
}


class _Course(NamedTuple):
    totals: Totals
    winners: list[str]  # where more than the totals decides it, and the sheet tells


def tables(
    hands: list[Hand], rules: Rook, model: Player, count: int, runner: Runner, notes: list[str]
) -> dict[str, Any]:
    from ....sims.rook.compiled import runs

    games = {game: list(each) for game, each in groupby(hands, lambda hand: hand.game)}
    courses = {(name, game): _course(each, rules, name) for name in SCORINGS for game, each in games.items()}
    tally = runner.total(
        partial(runs.tally_hands, rules, [model] * SEATS, runner.seed, None), count, runs.HANDS_A_BLOCK // 5
    )
    contracts = dict(zip(rules.bids, tally.contracts.tolist(), strict=False))
    usual = {bid: _made_at(bid, contracts) for bid in {hand.bid for hand in hands}}
    sides = list(dict.fromkeys(side for hand in hands for side in hand.sides))
    rows = []
    rates = []
    own = [courses["usual", game].totals for game in games]
    for side in sorted(sides, key=lambda side: side.casefold()):
        bought, defended = ([hand for hand in hands if hand.sides[role] == side] for role in (0, 1))
        results = [hand.is_made for hand in bought]
        rows.append(
            {"name": side, "bids": len(bought), "made": sum(results)}
            | total_over(own, side)
            | {"rate": rate(results), "model_rate": blend(usual[hand.bid] for hand in bought)}
        )
        cases = {
            f"bid {bid}": [hand for hand in bought if hand.bid == bid and not hand.is_moon] for bid in sorted(usual)
        }
        if rules.moon != "none":
            cases[MOON] = [hand for hand in bought if hand.is_moon]
        for when, some in (cases | {"defending": defended}).items():
            rates.append(rate_row(side, when, [hand.is_made != (when == "defending") for hand in some]))
    return {
        "games": len(games),
        "hands": len(hands),
        "table": to_frame(in_rank(rows)),
        "rates": to_frame(rates),
        "scorings": to_frame(
            row | ({"wins": row["name"] in each.winners} if each.winners else {})
            for (name, game), each in courses.items()
            for row in standings(name, game, each.totals)
        ),
    }


def _made_at(bid: int, contracts: dict[int, list[int]]) -> Estimate:
    made = cases = 0
    for _, near in groupby(sorted(contracts, key=lambda each: abs(each - bid)), lambda each: abs(each - bid)):
        for each in near:
            made += contracts[each][0]
            cases += sum(contracts[each])
        if cases >= _FEWEST_CASES:
            break
    return chance(made / cases, cases) if cases else UNKNOWN


def _course(game: list[Hand], rules: Rook, name: str) -> _Course:
    totals = defaultdict[str, tuple[float, float]](lambda: (0, 0))
    winners: list[str] = []
    for number, hand in enumerate(game, 1):
        scores = np.array(list(_possible_scores(hand, rules, name)))
        gains = np.array([scores.min(axis=0), scores.max(axis=0)]).T  # as [side, least or most]
        ends = np.array([totals[side] for side in hand.sides], np.int64) + gains
        if not ends_by_totals(rules):
            end = HandEnd(gains, np.array([[True], [False]]), hand.is_made, hand.is_moon)
            ends, won = settled(rules, ends, end, number == rules.game_hands)
            is_exact = (ends[:, 0] == ends[:, 1]).all()
            winners = [side for side, wins in zip(hand.sides, won[:, 0], strict=True) if wins and is_exact]
        totals.update(zip(hand.sides, map(tuple, ends.tolist()), strict=True))
    return _Course(totals, winners)


def _possible_scores(hand: Hand, rules: Rook, name: str) -> Iterator[tuple[int, int]]:
    """For the bidders and the defenders."""
    every = rules.points_in_play
    ours, theirs = hand.took
    has_extras = name != "points-taken"

    def earned(took: int, may_sweep: bool) -> int:
        sweep = rules.all_points_score
        return sweep if sweep != "none" and took == every and may_sweep and has_extras else took

    for took in [ours] if ours is not None else [min(hand.bid, every), every] if hand.is_made else [0, hand.bid - 1]:
        unseen = {every - took, 0} if rules.nest_to == "nobody" else {every - took}
        for rest in unseen if theirs is None else [theirs]:
            defended = earned(rest, rules.all_points_to == "either-side")
            if hand.is_moon and has_extras:
                yield SCORINGS[name](moon_points(rules), hand.is_made, moon_points(rules), defended)
            else:
                yield SCORINGS[name](hand.bid, hand.is_made, earned(took, True), defended)
