"""Deals of the hidden cards, weighted by how well they fit what the other players have said and done.

Playing a deal costs far more than weighing it, so after each clue most light deals are dropped. One whose weight falls
short of a threshold is kept with a chance in proportion, and then counts as if it had reached it. That is unbiased,
and the deals that remain are independent, so their intervals are the ordinary ones for weighted means.
"""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from .chance import SIEVES, fractions, keys_of, stream
from .jit import Ints

Floats = NDArray[np.float64]

_MOST_AT_ONCE = 1 << 15
_CHEAP_TRIES = 32  # deals weighed, on average, for each that a cheap clue keeps
_UNIT, _MOST_WEIGHT = 256, 1 << 30


class Deals(NamedTuple):
    keys: Ints
    hands: Ints  # a row for each seat
    moves: Ints  # a row for each move that was made out of sight
    weights: NDArray[Any]

    def where(self, chosen: Ints) -> "Deals":
        return Deals(*(part[..., chosen] for part in self))


class Clue(NamedTuple):
    weigh: Callable[[Deals], tuple[Deals, Floats]]  # gives a row of likelihoods for each thing heard, and may add moves
    said: Sequence[str] = ()  # those things in words, where an unlikely one deserves a warning
    is_costly: bool = True


class Evidence(NamedTuple):
    deal: Callable[[Ints], Ints]  # from keys to hands that fit the cards seen
    clues: Sequence[Clue]


class LikelyDeals:
    def __init__(self, evidence: Evidence, source: int, pilot: int, most_tries: float) -> None:
        """`pilot` deals set the thresholds, so that costly clues weigh at most `most_tries` for each that is kept."""
        self._evidence, self._source, self._thresholds = evidence, source, list[float]()
        # How often the model says each thing, given the cards in sight and what came before it.
        self.chances: list[tuple[str, float]] = []
        deals, weighed = self._dealt(keys_of(stream(source, "pilot"), range(pilot))), 0
        tries = most_tries ** (1 / max(sum(clue.is_costly for clue in evidence.clues), 1))
        for number, clue in enumerate(evidence.clues):
            deals, likelihoods = clue.weigh(deals)
            so_far = np.cumprod([deals.weights, *likelihoods], axis=0)
            self.chances += zip(clue.said, (so_far[1:].sum(axis=1) / so_far[:-1].sum(axis=1)).tolist(), strict=False)
            threshold = float(so_far[-1].max())
            while np.minimum(so_far[-1] / threshold, 1).mean() * (tries if clue.is_costly else _CHEAP_TRIES) < 1:
                threshold /= 1.5
            self._thresholds.append(threshold)
            weighed += len(deals.keys) * clue.is_costly
            deals = self._thinned(deals, so_far[-1], number)
        self.pilot = _with_whole_weights(deals)
        self.weighings = weighed / max(len(deals.keys), 1)  # for each deal that is kept
        self._kept = max(len(deals.keys), 1) / pilot

    def deal(self, block: range, purpose: str = "") -> Deals:
        """As many deals as the block is long, with whole weights. Another block or purpose gets fresh ones."""
        source, found, tried = stream(self._source, purpose, block.start), list[Deals](), 0
        while (missing := len(block) - sum(len(deals.keys) for deals in found)) > 0:
            tries = min(int((missing + missing**0.5) / self._kept), _MOST_AT_ONCE)
            deals = self._dealt(keys_of(source, range(tried, tried := tried + tries)))
            for number, clue in enumerate(self._evidence.clues):
                deals, likelihoods = clue.weigh(deals)
                deals = self._thinned(deals, deals.weights * likelihoods.prod(axis=0), number)
            found.append(deals.where(np.arange(min(missing, len(deals.keys)))))
        return _with_whole_weights(Deals(*(np.concatenate(parts, axis=-1) for parts in zip(*found, strict=True))))

    def _dealt(self, keys: Ints) -> Deals:
        return Deals(keys, self._evidence.deal(keys), np.zeros((0, len(keys)), np.int64), np.ones(len(keys)))

    def _thinned(self, deals: Deals, weights: Floats, clue: int) -> Deals:
        fit = weights / self._thresholds[clue]
        kept = np.flatnonzero(fractions(deals.keys, SIEVES + clue) < fit)
        return deals._replace(weights=np.maximum(fit, 1)).where(kept)


def _with_whole_weights(deals: Deals) -> Deals:
    return deals._replace(weights=np.minimum(np.rint(deals.weights * _UNIT), _MOST_WEIGHT).astype(np.int64))
