"""Deals that have been played to their end, as one side fared in each."""

import numpy as np

from ...engine.compiler.jit import Ints
from ..endings import HandEnd
from .hand import BIDDER, EXCHANGED, IS_MADE, IS_MOON, SCORE, TAKEN, WINNING_BID


def hand_end(outcome: Ints, seat: int = 0) -> HandEnd:
    """With the side of this seat first."""
    scores = outcome[SCORE : SCORE + 2]
    is_played = outcome[WINNING_BID] > 0
    is_ours = outcome[BIDDER] & 1 == seat % 2
    bidders = np.array([is_played & is_ours, is_played & ~is_ours])
    return HandEnd(scores[::-1] if seat % 2 else scores, bidders, outcome[IS_MADE] != 0, outcome[IS_MOON] != 0)


class Outcomes:
    def __init__(self, outcome: Ints, seat: int) -> None:
        self.end = hand_end(outcome, seat)
        self.margin: Ints = self.end.scores[0] - self.end.scores[1]
        self.took: Ints = outcome[TAKEN + seat % 2]
        self.bought = (outcome[BIDDER] == seat) & (outcome[WINNING_BID] > 0)
        self.fulfilled = self.end.is_made
        self.exchange: Ints = outcome[EXCHANGED]
