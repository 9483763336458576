"""Follow the cards of many hands trick by trick, outside the engine, and tell how two choices of card differ."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ...sims.engine.bits import SUIT, SUIT_BITS
from ...sims.engine.compiler.jit import Ints

Truths = NDArray[np.bool]


class Turn(NamedTuple):
    """Before one card of each hand."""

    is_lead: bool
    seat: Ints
    tricks: Ints  # that this seat has won
    trumps: Ints
    best: Ints  # the card that is winning the trick, or nothing
    winner: Ints  # and its seat

    def wins(self, cards: Ints) -> Truths:
        """Whether each would head the trick, which no lead is said to."""
        is_higher = (cards & suit_of(self.best) != 0) & (cards > self.best)
        is_trump = cards & self.trumps != 0
        return np.asarray(
            (self.best != 0) & np.where(self.best & self.trumps, is_trump & is_higher, is_trump | is_higher)
        )

    def height(self, cards: Ints) -> Ints:
        """The rank, with every trump above every other card."""
        return np.asarray(place_of(cards) % SUIT_BITS + SUIT_BITS * (cards & self.trumps != 0))


def place_of(cards: Ints) -> Ints:
    return np.bitwise_count(np.maximum(cards - 1, 0)).astype(np.int64)


def suit_of(cards: Ints) -> Ints:
    return np.asarray(SUIT << place_of(cards) // SUIT_BITS * SUIT_BITS)


def turns_of(plays: Ints, leader: Ints, trumps: Ints, players: int) -> Iterator[Turn]:
    """`plays` has a row for each card in order. The last trick, in which nobody has a choice, is left out."""
    deals = np.arange(len(leader))
    tricks = np.zeros((players, len(deals)), np.int64)
    winner = leader
    for trick in plays.reshape(-1, players, len(deals))[:-1]:
        leader = winner
        best = np.zeros_like(leader)
        for place, cards in enumerate(trick):
            seat = (leader + place) % players
            yield (turn := Turn(place == 0, seat, tricks[seat, deals], trumps, best, winner))
            heads = turn.wins(cards) | turn.is_lead
            best = np.where(heads, cards, best)
            winner = np.where(heads, seat, winner)
        tricks[winner, deals] += 1
