"""What to put back and what to name as trumps: all pairs are screened, and the best few confirmed on fresh deals.

Each round of the screening plays every pair that is left on the same deals and keeps the best quarter, so the rounds
cost about the same while the deals for each pair grow.
"""

from math import ceil
from typing import Any

import numpy as np

from ...sims.engine.jit import Ints
from ...sims.engine.tally import Moments
from ...sims.players import Player
from ...sims.rook.exchanges import exchanges
from ...sims.rook.kernels.terms import Layout, trump_of
from ...sims.rook.position import Position
from ...sims.runner import Runner
from ..effort import Effort, costs, half_width
from ..estimates import Estimate, Ratios
from ..results import frame
from .inquiry import WEIGHT, Inquiry
from .results import NestAdvice

FINALISTS = 5
_KEPT = 1 / 4
_HANDS_A_ROUND = 500_000
_LEAST_DEALS, _MOST_DEALS = 16, 1 << 15  # for each pair in a round
_HANDS_A_BLOCK = 1 << 15


def advise(position: Position, people: tuple[Player, ...], effort: Effort, runner: Runner) -> NestAdvice:
    inquiry, (legal, moves) = Inquiry(position, people, runner), exchanges(position.rules, position.hand)
    while len(moves) > FINALISTS:
        moves = _ranked(inquiry, moves, runner)[: max(ceil(len(moves) * _KEPT), FINALISTS)]
    finalists = len(moves)

    def play_block(block: range) -> Moments:
        deals = inquiry.likely.deal(block)
        outcomes = inquiry.situation.after_exchanges(moves, deals)
        rows = np.concatenate([outcomes.margin, outcomes.made, outcomes.took, np.ones_like(deals.weights)])
        return Moments.of(rows.reshape(-1, len(block)) * deals.weights)

    def margins(moments: Moments) -> list[Estimate]:
        return [Ratios(moments, WEIGHT).mean(row, inquiry.margins) for row in range(finalists)]

    moments = effort.spend(runner, play_block, lambda moments: half_width(margins(moments)))
    ratios, margin = Ratios(moments, WEIGHT), margins(moments)
    order = sorted(range(finalists), key=lambda row: -margin[row].value)
    choices: list[dict[str, Any]] = [
        {
            "trump": trump_of(int(moves[row])),
            "discards": Layout(position.rules).cards(int(moves[row])),
            "make": ratios.chance(finalists + row),
            "margin": margin[row],
            "took": ratios.mean(2 * finalists + row, (0, position.rules.points_in_play)),
            "cost": cost,
        }
        for row, cost in zip(order, costs(ratios, order, order[0], 2 * inquiry.margins[1]), strict=True)
    ]
    return NestAdvice(
        **inquiry.findings(ratios, effort, half_width(margin)),
        **{key: choices[0][key] for key in ("trump", "discards", "make", "margin")},
        bid=position.auction.high,
        screened=legal,
        table=frame(choices),
    )


def _ranked(inquiry: Inquiry, moves: Ints, runner: Runner) -> Ints:
    """The exchanges, best first, by their margins on deals that serve this round alone."""
    count = min(max(_HANDS_A_ROUND // len(moves), _LEAST_DEALS), _MOST_DEALS)
    deals = inquiry.likely.deal(range(count), f"screening {len(moves)}")

    def total_margins(some: range) -> Ints:
        margins = inquiry.situation.after_exchanges(moves[some.start : some.stop], deals).margin
        return np.asarray((margins.reshape(len(some), count) * deals.weights).sum(axis=1))

    totals = np.concatenate(list(runner.each(total_margins, range(len(moves)), _HANDS_A_BLOCK // count)))
    return moves[np.argsort(-totals, kind="stable")]
