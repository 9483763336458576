"""Deals of the hidden cards, weighted by how well they fit what the other players have said and done.

Playing a deal costs far more than weighing it, so after each clue most light deals are dropped. One whose weight falls
short of a threshold is kept with a chance in proportion, and then counts as if it had reached it. That is unbiased,
and the deals that remain are independent, so their intervals are the ordinary ones for weighted means.

Costs are counted in whole hands played.
"""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ...errors import InputError
from ..compiler.jit import Ints
from ..draws import PICKS, REDEALS, SIEVES, drawn, fractions, keys_of, stream

Floats = NDArray[np.float64]

MOST_TRIES = 16
_MOST_AT_ONCE = 1 << 15
_FEWEST_KEPT = 24  # of the pilot's deals, after any clue
_THRESHOLDS = 0.6 ** np.arange(80)  # those that are considered, as shares of the greatest weight
_UNIT = 256
_MOST_WEIGHT = 1 << 30


class Deals(NamedTuple):
    keys: Ints
    hands: Ints  # a row for each seat
    moves: Ints  # a row for each move that was made out of sight
    weights: NDArray[Any]

    def where(self, chosen: Ints | slice) -> "Deals":
        return Deals(*(part[..., chosen] for part in self))


class Clue(NamedTuple):
    weigh: Callable[[Deals], tuple[Deals, Floats]]  # gives a row of likelihoods for each thing heard, and may add moves
    cost: float
    said: Sequence[str] = ()  # the first of those things in words, where an unlikely one deserves a warning


class Evidence(NamedTuple):
    deal: Callable[[Ints], Ints]  # from keys to hands that fit the cards seen
    clues: Sequence[Clue]


def with_tries(clue: Clue, tries: int, redeal: Callable[[Ints, Ints], Ints], seat: int) -> Clue:
    """Deal the cards that no earlier clue bears on several times, and go on with one try, picked by its likelihood.

    The deal's likelihood is then the mean of its tries', which keeps it unbiased (Rosenbluth's method). A hand that
    fits is thus not thrown away for the sake of the next, and the seats' costs add up instead of multiplying.
    """

    def weigh(deals: Deals) -> tuple[Deals, Floats]:
        count = len(deals.keys)
        first = REDEALS + seat * MOST_TRIES
        many = deals.where(np.arange(count).repeat(tries))
        hands = redeal(drawn(deals.keys, range(first, first + tries)).ravel(), many.hands)
        many, likelihoods = clue.weigh(many._replace(hands=hands))
        so_far = likelihoods.cumprod(axis=0).reshape(len(likelihoods), count, tries)
        ladders = so_far[-1].cumsum(axis=1)
        means = so_far.mean(axis=2)
        picks = (ladders < fractions(deals.keys, PICKS + seat)[:, None] * ladders[:, -1:]).sum(axis=1)
        return many.where(tries * np.arange(count) + picks), means / np.vstack([np.ones(count), means[:-1]])

    return Clue(weigh, tries * clue.cost, clue.said)


class LikelyDeals:
    def __init__(self, evidence: Evidence, source: int, pilot: float, play: float) -> None:
        """A pilot, which spends about so much on each clue, sets the thresholds. `play` is what a kept deal costs."""
        self._evidence = evidence
        self._source = source
        self.pilot_effort = pilot
        self._thresholds = list[float]()
        self.chances: list[tuple[str, float]] = []  # how often the model says each thing, given the earlier clues
        self.pilot_cost = self.cost = 0.0  # the latter for each deal that is kept
        self._kept = 1.0
        costs = [*(clue.cost for clue in evidence.clues), play]
        sizes = [int(np.clip(pilot / cost, 2 * _FEWEST_KEPT, _MOST_AT_ONCE)) for cost in costs]
        deals = self._dealt(keys_of(stream(source, "pilot"), range(sizes[0])))
        for number, clue in enumerate(evidence.clues):
            deals, likelihoods = clue.weigh(deals.where(slice(sizes[number])))
            so_far = np.cumprod([deals.weights, *likelihoods], axis=0)
            if not so_far[-1].any():
                raise InputError("No deal was found that fits all that has been shown. Check the position.")
            self.chances += zip(clue.said, (so_far[1:].sum(axis=1) / so_far[:-1].sum(axis=1)).tolist(), strict=False)
            threshold, kept = _best_threshold(so_far[-1], self.cost + clue.cost, sum(costs[number + 1 :]))
            self._thresholds.append(threshold)
            self.pilot_cost += clue.cost * len(deals.keys)
            self.cost = (self.cost + clue.cost) / kept
            self._kept = self._kept * kept
            deals = self._thinned(deals, so_far[-1], number)
        self.pilot = _with_whole_weights(deals)

    def deal(self, block: range, purpose: str = "") -> Deals:
        """As many deals as the block is long, with whole weights. Another block or purpose gets fresh ones."""
        source = stream(self._source, purpose, block.start)
        found = list[Deals]()
        tried = 0
        while (missing := len(block) - sum(len(deals.keys) for deals in found)) > 0:
            tries = min(int((missing + missing**0.5) / self._kept), _MOST_AT_ONCE)
            deals = self._dealt(keys_of(source, range(tried, tried := tried + tries)))
            for number, clue in enumerate(self._evidence.clues):
                deals, likelihoods = clue.weigh(deals)
                deals = self._thinned(deals, deals.weights * likelihoods.prod(axis=0), number)
            found.append(deals.where(slice(missing)))
        return _with_whole_weights(Deals(*(np.concatenate(parts, axis=-1) for parts in zip(*found, strict=True))))

    def _dealt(self, keys: Ints) -> Deals:
        return Deals(keys, self._evidence.deal(keys), np.zeros((0, len(keys)), np.int64), np.ones(len(keys)))

    def _thinned(self, deals: Deals, weights: Floats, clue: int) -> Deals:
        fit = weights / self._thresholds[clue]
        kept = np.flatnonzero(fractions(deals.keys, SIEVES + clue) < fit)
        return deals._replace(weights=np.maximum(fit, 1)).where(kept)


def _best_threshold(weights: Floats, spent: float, to_come: float) -> tuple[float, float]:
    """The threshold that gives the least variance for the work, and the share of deals that it keeps."""
    ordered = np.sort(weights)
    count = len(weights)
    thresholds = np.maximum(ordered[-1] * _THRESHOLDS, ordered[0])
    lighter = np.searchsorted(ordered, thresholds)
    sums, squares = (np.append(0, np.cumsum(ordered**power)) for power in (1, 2))
    kept = sums[lighter] / thresholds + count - lighter
    work = (spent * count + to_come * kept) * (sums[lighter] * thresholds + squares[-1] - squares[lighter])
    best = np.where(kept >= min(_FEWEST_KEPT, kept[-1]), work, np.inf).argmin()
    return float(thresholds[best]), float(kept[best] / count)


def _with_whole_weights(deals: Deals) -> Deals:
    return deals._replace(weights=np.minimum(np.rint(deals.weights * _UNIT), _MOST_WEIGHT).astype(np.int64))
