"""Many auctions side by side, followed call by call outside the engine."""

import numpy as np
from numpy.typing import NDArray

from ...engine.compiler.jit import Ints
from ..rules import SEATS
from .hand import PASSES
from .terms import Terms


class Auctions:
    """Each attribute has an entry for each auction. A call replaces them, so an old one may be kept."""

    def __init__(self, terms: Terms, count: int) -> None:
        self._terms = terms
        self.seat = np.zeros(count, np.int64)  # on turn
        self.high = np.zeros(count, np.int64)
        self.bidder = np.full(count, -1)  # who holds the high bid
        self.has_bid = np.zeros(count, np.int64)  # a bit for each seat
        self.passed = np.zeros(count, np.int64)

    @property
    def is_open(self) -> NDArray[np.bool]:
        """Whether there is a call to choose. A dealer who must bid has none."""
        is_held = (self.high > 0) | bool(self._terms.dealer_takes)
        return np.asarray((np.bitwise_count(self.passed) + is_held < SEATS) & (self.high < self._terms.top))

    @property
    def price(self) -> Ints:
        """The lowest bid of points that may be made, or 0."""
        terms = self._terms
        least = np.maximum(self.high + terms.step * (self.high > 0), terms.minimum)
        return np.where(self.is_open & (least <= terms.maximum), least, 0)

    def add(self, calls: Ints | int) -> None:
        """An auction that is over ignores its call."""
        is_open = self.is_open
        bids = is_open & (calls != PASSES)
        self.high = np.where(bids, calls, self.high)
        self.bidder = np.where(bids, self.seat, self.bidder)
        self.has_bid = self.has_bid | bids << self.seat
        self.passed = self.passed | (is_open & ~bids) << self.seat
        self.seat = (self.seat + 1) % SEATS
        for _ in range(SEATS - 2):
            self.seat = (self.seat + (self.passed >> self.seat & 1)) % SEATS
