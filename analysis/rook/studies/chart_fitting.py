"""Fit a chart and a rule of thumb to a good player's calls in Rook.

A hand's limit is taken to be the price at which the player bids as often as it passes, by logistic regression. A first
fit gives each card its points. A second gives a limit to each count of points and length of trumps.
"""

from collections.abc import Sequence
from math import ceil
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ....sims.engine.compiler.jit import Ints
from ....sims.errors import listing
from ....sims.rook.compiled.hand import PASSES
from ....sims.rook.rules import Rook
from ...stats.wording import lowered
from ...studies.cards import how_many
from ...studies.lookups import Lookup, usual_range
from .hands import STATES, Deck, colour

Floats = NDArray[np.float64]

USUAL_STATE = 2  # which counts nothing
_PARTNERS_BID = 4
_CHART_SPREAD = 3.5  # the standard deviation of the points that hands count
_THUMB_SPREAD = 2.5
_MOST_FOR_A_STEP = 20  # of the count
_STEADYING = 1.0  # so many imagined calls pull each weight toward zero
_NEWTON_STEPS = 12
_LEAST_SLOPE = 1.0  # of the log odds of a bid, over all the points in play


class Calls(NamedTuple):
    """Some turns to bid."""

    hands: Ints  # with any face-up card
    states: Ints
    prices: Ints
    bids: Ints  # whether the player did


class Counter:
    def __init__(self, rules: Rook) -> None:
        self._deck = Deck(rules)

    def counts(self, hands: Ints, states: Ints) -> tuple[Ints, dict[str, Ints]]:
        """The length of the longest colour, and what else there is to count."""
        trumps = colour(self._deck.longest(hands))
        length, *rest = self._deck.features(hands, trumps).items()
        named = {name.replace("More for its", "In your longest colour, the"): each for name, each in rest}
        auction = {f"If {lowered(words)}": (states == state).astype(np.int64) for state, words in enumerate(STATES)}
        del auction[f"If {lowered(STATES[USUAL_STATE])}"]
        return length[1], named | auction

    def rough_counts(self, hands: Ints) -> dict[str, Ints]:
        deck = self._deck
        found = {"each card of your longest colour": deck.lengths(hands).max(axis=0)}
        if deck.rook:
            found["the Rook"] = how_many(hands & deck.rook)
        return found | {f"each {deck.names[0]}": how_many(hands & deck.honours[0] & ~deck.always_trumps)}


class Chart:
    def __init__(self, rules: Rook, calls: Calls) -> None:
        self._counter = Counter(rules)
        lengths, counts = self._counter.counts(calls.hands, calls.states)
        weights = _limit_weights(rules, [*counts.values(), lengths], calls)[1:-1]
        self.values = dict(zip(counts, _whole(weights, list(counts.values()), _CHART_SPREAD), strict=True))
        points = self.count(calls.hands, calls.states)[1]
        shape = Lookup(usual_range(lengths), usual_range(points), lengths)

        def terms(rows: Ints, columns: Ints) -> list[Floats]:
            down = rows / len(shape.held)
            across = columns / len(shape.points)
            return [down, across, down * down, down * across, across * across]

        start, *slopes = _limit_weights(rules, terms(*shape.place(lengths, points)), calls)
        limits = start + np.tensordot(slopes, terms(*np.indices((len(shape.held), len(shape.points)))), 1)
        limits = np.minimum.accumulate(np.maximum.accumulate(limits)[:, ::-1], axis=1)[:, ::-1]
        places = np.searchsorted(rules.bids, limits, side="right")
        self.grid = shape._replace(bids=np.array([PASSES, *rules.bids])[places])

    def count(self, hands: Ints, states: Ints) -> tuple[Ints, Ints]:
        """The row and the points."""
        lengths, counts = self._counter.counts(hands, states)
        return lengths, np.asarray(sum(self.values[name] * each for name, each in counts.items()))

    def limits(self, hands: Ints, states: Ints) -> Ints:
        return self.grid.at(*self.count(hands, states))


class Thumb:
    """A count of `needed` is worth the bid `anchor`, and every `more` beyond it a `rise`. It never outbids partner."""

    def __init__(self, rules: Rook, calls: Calls) -> None:
        self._counter = Counter(rules)
        calls = Calls(*(each[calls.states != _PARTNERS_BID] for each in calls))
        counts = self._counter.rough_counts(calls.hands)
        weights = _limit_weights(rules, list(counts.values()), calls)[1:].clip(min=0)
        self.values = dict(zip(counts, _whole(weights, list(counts.values()), _THUMB_SPREAD), strict=True))
        start, slope = _limit_weights(rules, [self._count(calls.hands)], calls)
        slope = max(slope, rules.bid_step / _MOST_FOR_A_STEP)
        refused = calls.prices[calls.bids == 0]
        self._anchor = int(np.bincount(refused).argmax()) if len(refused) else rules.bids[0]
        self._needed = ceil((self._anchor - start) / slope)
        self._more = max(round(rules.bid_step / slope), 1)
        self._rise = max(round(slope / rules.bid_step), 1) * rules.bid_step
        self._is_lowest = self._anchor == rules.bids[0]

    def _count(self, hands: Ints) -> Ints:
        return np.asarray(sum(self.values[name] * each for name, each in self._counter.rough_counts(hands).items()))

    def limits(self, hands: Ints, states: Ints) -> Ints:
        limits = self._anchor + (self._count(hands) - self._needed) // self._more * self._rise
        return np.where(states == _PARTNERS_BID, PASSES, limits)

    def __str__(self) -> str:
        parts = listing((f"{value} for {name}" for name, value in self.values.items() if value), "and") or "nothing"
        every = "each one" if self._more == 1 else f"every {self._more}"
        fewer = "; with less, pass" if self._is_lowest else f", or lower for {every} less"
        return (
            f"Count {parts}. With {self._needed}, go up to {self._anchor}. Go {self._rise} higher for {every} more"
            f"{fewer}. Raise by the least step, and never over partner."
        )


def _whole(weights: Floats, counts: Sequence[Ints], spread: float) -> list[int]:
    """The weights as small whole numbers, scaled so that their total has about this standard deviation."""
    deviation = float(np.std(weights @ np.array(counts))) if len(counts[0]) else 0
    return [round(weight * spread / deviation) if deviation else 0 for weight in weights]


def _limit_weights(rules: Rook, counts: Sequence[NDArray[np.number | np.bool]], calls: Calls) -> Floats:
    """In points of the limit: a start, and then for each count."""
    middle = rules.bids[0]
    cheapness = (middle - calls.prices) / rules.points_in_play
    inputs = np.array([np.ones(len(cheapness)), *counts, cheapness], float)
    weights = np.zeros(len(inputs))
    steadying = _STEADYING * np.diag([*np.full(len(inputs) - 1, 0.1), 0.001])
    for _ in range(_NEWTON_STEPS):
        chances = 1 / (1 + np.exp(-(weights @ inputs).clip(-30, 30)))
        slope = inputs @ (calls.bids - chances) - steadying @ weights
        weights += np.linalg.solve(inputs * (chances * (1 - chances)) @ inputs.T + steadying, slope)
    limits = weights[:-1] * rules.points_in_play / max(weights[-1], _LEAST_SLOPE)
    limits[0] += middle
    return np.asarray(limits)
