"""What a Rook score sheet shows: each side's success beside the model's, and the leader under other scorings."""

from collections import defaultdict
from collections.abc import Callable
from functools import partial
from itertools import groupby
from typing import Any

from ....sims.players.player import Player
from ....sims.rook.rules import SEATS, Rook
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


def tables(
    hands: list[Hand], rules: Rook, model: Player, count: int, runner: Runner, notes: list[str]
) -> dict[str, Any]:
    from ....sims.rook.compiled import runs

    games = {game: list(each) for game, each in groupby(hands, lambda hand: hand.game)}
    totals = {(name, game): _totals(each, rules, name) for name in SCORINGS for game, each in games.items()}
    tally = runner.total(
        partial(runs.tally_hands, rules, [model] * SEATS, runner.seed, None), count, runs.HANDS_A_BLOCK // 5
    )
    contracts = dict(zip(rules.bids, tally.contracts.tolist(), strict=True))
    usual = {bid: _made_at(bid, contracts) for bid in {hand.bid for hand in hands}}
    sides = list(dict.fromkeys(side for hand in hands for side in hand.sides))
    rows = []
    rates = []
    own = [totals["usual", game] for game in games]
    for side in sorted(sides, key=lambda side: side.casefold()):
        bought, defended = ([hand for hand in hands if hand.sides[role] == side] for role in (0, 1))
        results = [hand.is_made for hand in bought]
        rows.append(
            {"name": side, "bids": len(bought), "made": sum(results)}
            | total_over(own, side)
            | {"rate": rate(results), "model_rate": blend(usual[hand.bid] for hand in bought)}
        )
        cases = {f"bid {bid}": [hand for hand in bought if hand.bid == bid] for bid in sorted(usual)}
        for when, some in (cases | {"defending": defended}).items():
            rates.append(rate_row(side, when, [hand.is_made != (when == "defending") for hand in some]))
    return {
        "games": len(games),
        "hands": len(hands),
        "table": to_frame(in_rank(rows)),
        "rates": to_frame(rates),
        "scorings": to_frame(row for (name, game), each in totals.items() for row in standings(name, game, each)),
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


def _totals(game: list[Hand], rules: Rook, name: str) -> Totals:
    totals: dict[str, tuple[float, float]] = defaultdict(lambda: (0, 0))
    every = rules.points_in_play
    for _, _, sides, bid, is_made, (ours, theirs) in game:
        possible = [ours] if ours is not None else [min(bid, every), every] if is_made else [0, bid - 1]
        scores = []
        for took in possible:
            for rest in (
                [theirs] if theirs is not None else {every - took, (every - took) * (rules.nest_to != "nobody")}
            ):
                sweeps = took == every and rules.all_points_score != "none" and name != "points-taken"
                scores.append(SCORINGS[name](bid, is_made, int(rules.all_points_score) if sweeps else took, rest))
        for side, each in zip(sides, zip(*scores, strict=True), strict=True):
            totals[side] = totals[side][0] + min(each), totals[side][1] + max(each)
    return totals
