"""What to put back and what to name as trumps: all pairs are screened, and the best few confirmed on fresh deals.

Each round of the screening plays every pair that is left on the same deals and keeps the best quarter, so the rounds
cost about the same while the deals for each pair grow. Learned players are too slow for thousands of pairs. They
join for the last round, with the pairs that they would think of themselves, and `heuristic` sits in until then.
"""

from math import ceil
from typing import Any

import numpy as np

from ...sims.engine.jit import Ints
from ...sims.players import LEARNED, Player
from ...sims.rook.exchanges import exchanges, plainest
from ...sims.rook.kernels.terms import Layout, trump_of
from ...sims.rook.players import ROSTER
from ...sims.rook.position import Position
from ...sims.rook.rules import SEATS
from ...sims.rook.situation import Situation
from ..comparison import half_width
from ..results import frame
from .inquiry import Inquiry
from .results import NestAdvice

FINALISTS = 5
_SEMI_FINALISTS, _OWN_IDEAS = 24, 12
_KEPT = 1 / 4
_HANDS_A_ROUND, _HANDS_WITH_LEARNED_PLAYERS = 500_000, 100_000
_LEAST_DEALS, _MOST_DEALS = 16, 1 << 13  # for each pair in a round
_FULL_EFFORT = 8000  # with fewer deals for confirming, the screening is cut in proportion
_BLOCKS = 16


def on_nest(inquiry: Inquiry) -> NestAdvice:
    position = inquiry.position
    legal, moves = exchanges(position.rules, position.hand)
    if learned := [player for player in inquiry.people if player.kind in LEARNED]:
        quick = [ROSTER.player("heuristic") if player in learned else player for player in inquiry.people]
        moves = _screened(inquiry, Situation(position, quick), moves, _SEMI_FINALISTS)
        moves = np.unique([*moves, *own_ideas(position, learned[0])])
        moves = _ranked(inquiry, inquiry.situation, moves, _HANDS_WITH_LEARNED_PLAYERS)[:FINALISTS]
    else:
        moves = _screened(inquiry, inquiry.situation, moves, FINALISTS)
    comparison = inquiry.compare(moves, share_of_budget=0.5)
    verdict = comparison.verdict("score")
    choices: list[dict[str, Any]] = [
        {
            "trump": trump_of(int(moves[choice])),
            "discards": Layout(position.rules).cards(int(moves[choice])),
            "make": comparison["make"][choice],
            "margin": comparison["score"][choice],
            "took": comparison["tie_break"][choice],
            **verdict.columns[choice],
        }
        for choice in verdict.order
    ]
    return NestAdvice(
        **inquiry.findings(comparison, half_width(comparison["score"])),
        **{key: choices[0][key] for key in ("trump", "discards", "make", "margin")},
        auction=inquiry.auction,
        bid=position.auction.high,
        screened=legal,
        table=frame(choices),
    )


def own_ideas(position: Position, player: Player) -> list[int]:
    """The exchanges that a learned player likes best."""
    ideas = Situation(position, [player] * SEATS).appraisal()[0][:_OWN_IDEAS]
    return [plainest(position.rules, position.hand, move) for move in ideas.tolist()]


def _screened(inquiry: Inquiry, situation: Situation, moves: Ints, wanted: int) -> Ints:
    while len(moves) > wanted:
        moves = _ranked(inquiry, situation, moves, _HANDS_A_ROUND)[: max(ceil(len(moves) * _KEPT), wanted)]
    return moves


def _ranked(inquiry: Inquiry, situation: Situation, moves: Ints, hands: int) -> Ints:
    """The exchanges, best first, on deals that serve this round alone."""
    hands = min(hands, hands * (inquiry.effort.deals or _FULL_EFFORT) // _FULL_EFFORT)
    count = min(max(hands // len(moves), _LEAST_DEALS), _MOST_DEALS)
    deals = inquiry.likely.deal(range(count), f"screening {len(moves)}")

    def totals(some: range) -> Ints:
        """A row of margins, and one of wins if that is the aim."""
        measures = inquiry.measures(situation.after_each(moves[some.start : some.stop], deals), deals)
        return np.array([measures[name].values @ deals.weights for name in ("score", "win") if name in measures])

    return moves[
        np.lexsort(-np.hstack(list(inquiry.runner.each(totals, range(len(moves)), len(moves) // _BLOCKS + 1))))
    ]
