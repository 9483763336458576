"""Deals of the hidden cards, weighted by how well they fit what the other players have said.

Playing a deal costs far more than weighing it, so most light deals are dropped first. One whose likelihood falls
short of a threshold is kept with a chance in proportion, and then counts as if it had reached it. That is unbiased,
and the deals that remain are independent, so their intervals are the ordinary ones for weighted means.
"""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from .chance import LOT, fractions, keys_of, stream
from .jit import Ints
from .seats import CERTAIN

PILOT = 1 << 15
MOST_TRIES = 32  # deals weighed, on average, for each that is kept
_UNIT, _MOST_WEIGHT = 256, 1 << 30

# From keys to hands, a row for each seat, and the likelihood of each thing heard, a row for each.
Propose = Callable[[Ints], tuple[Ints, Ints]]


class Deals(NamedTuple):
    keys: Ints
    hands: Ints
    weights: Ints


class LikelyDeals:
    def __init__(self, propose: Propose, source: int) -> None:
        self._propose, self._source = propose, source
        likelihoods = propose(keys_of(stream(source, "pilot"), range(PILOT)))[1] / CERTAIN
        so_far = np.cumprod([np.ones(PILOT), *likelihoods], axis=0)
        # How often the model says each thing, given the cards in sight and what was said before it.
        self.chances: list[float] = (so_far[1:].sum(axis=1) / so_far[:-1].sum(axis=1)).tolist()
        self._threshold = float(so_far[-1].max())
        while (kept := float(np.minimum(so_far[-1] / self._threshold, 1).mean())) * MOST_TRIES < 1:
            self._threshold /= 1.5
        self._kept = kept

    def deal(self, block: range, purpose: str = "") -> Deals:
        """As many deals as the block is long. Another block or purpose gets fresh ones."""
        source, found, tried = stream(self._source, purpose, block.start), list[Deals](), 0
        while (missing := len(block) - sum(len(deals.keys) for deals in found)) > 0:
            tries = min(int(missing / self._kept), PILOT)
            keys = keys_of(source, range(tried, tried := tried + tries))
            hands, likelihoods = self._propose(keys)
            fit: NDArray[np.float64] = (likelihoods / CERTAIN).prod(axis=0) / self._threshold
            kept = np.flatnonzero(fractions(keys, LOT) < fit)[:missing]
            weights = np.clip(np.rint(fit[kept] * _UNIT), _UNIT, _MOST_WEIGHT).astype(np.int64)
            found.append(Deals(keys[kept], hands[:, kept], weights))
        return Deals(*(np.concatenate(parts, axis=-1) for parts in zip(*found, strict=True)))
