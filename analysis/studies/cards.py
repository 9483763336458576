"""Counting in sets of cards, for NumPy arrays of them."""

import numpy as np

from ...sims.engine.bits import EACH_SUIT, SUIT, SUIT_BITS, SUITS
from ...sims.engine.compiler.jit import Ints


def how_many(cards: Ints) -> Ints:
    return np.bitwise_count(cards).astype(np.int64)


def ranks(*places: int) -> int:
    """The cards of every suit at these places from its lowest rank."""
    return sum(1 << place for place in places) * EACH_SUIT


def suits_like(cards: Ints) -> Ints:
    """Each whole suit, along a new first axis, ready to be combined with these sets."""
    return (SUIT << SUIT_BITS * np.arange(SUITS)).reshape(SUITS, *[1] * cards.ndim)


def side_suits(hands: Ints, trumps: Ints, length: int) -> Ints:
    """How many suits other than trumps have just so many cards."""
    suits = suits_like(hands)
    return np.asarray(((how_many(hands & suits) == length) & (suits != trumps)).sum(axis=0))
