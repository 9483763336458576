"""Deals that have been played to their end, as one side fared in each."""

import numpy as np

from ...engine.compiler.jit import Ints
from ..endings import HandEnd
from .hand import BIDDER, EXCHANGED, IS_MADE, IS_MOON, SCORE, TAKEN, WINNING_BID


def hand_end(outcome: Ints, seat: int = 0) -> HandEnd:
    """With the side of this seat first."""
    sides = [seat % 2, 1 - seat % 2]
    is_played = outcome[WINNING_BID] > 0
    is_ours = outcome[BIDDER] & 1 == sides[0]
    bidders = np.array([is_played & is_ours, is_played & ~is_ours])
    return HandEnd(outcome[[SCORE + side for side in sides]], bidders, outcome[IS_MADE] != 0, outcome[IS_MOON] != 0)


class Outcomes:
    def __init__(self, outcome: Ints, seat: int) -> None:
        self.end = hand_end(outcome, seat)
        self.margin: Ints = self.end.scores[0] - self.end.scores[1]
        self.took: Ints = outcome[TAKEN + seat % 2]
        self.bought = (outcome[BIDDER] == seat) & (outcome[WINNING_BID] > 0)
        self.fulfilled = self.end.is_made
        self.exchange: Ints = outcome[EXCHANGED]
