"""Fit a chart and a rule of thumb to a good player's calls in whole games of Rook.

A logistic regression of bidding against passing gives each card its points. The chart then has the limits that agree
with the most calls, among those that never fall as the points rise, and the points for the auction and the score are
moved one at a time while that agreement grows.
"""

from collections.abc import Sequence
from itertools import product
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ....sims.engine.compiler.jit import Ints
from ....sims.errors import listing
from ....sims.rook.compiled.hand import PASSES
from ....sims.rook.rules import Rook
from ...stats.wording import lowered
from ...studies.cards import how_many
from ...studies.lookups import Lookup, rising_bids, usual_range
from .hands import STATES, Deck, colour

Floats = NDArray[np.float64]

USUAL_STATE = 2  # which counts nothing
PARTNERS_BID = 4
_CHART_SPREAD = 5  # the standard deviation of the points that hands count
_THUMB_SPREAD = 2.5
_SLOPES = (1, 1), (2, 1), (3, 1), (4, 1), (5, 1), (6, 1), (1, 2), (1, 4)  # so much more count, for so many steps
_BOLDEST = 0.998  # the thumb goes no higher than this share of the player's bids
_MOST_ADJUSTMENT = 12
_WORTH_A_POINT = 0.0003  # the share of all calls that each point of an adjustment must get right
_PASSES_OVER = 2
_STEADYING = 1.0  # so many imagined calls pull each weight toward zero
_NEWTON_STEPS = 10
_LEAST_SLOPE = 1.0  # of the log odds of a bid, over all the points in play


class Calls(NamedTuple):
    """Some turns to bid."""

    hands: Ints  # with any face-up card
    states: Ints
    ours: Ints  # the two sides' totals
    theirs: Ints
    prices: Ints
    bids: Ints  # whether the player did

    def where(self, picked: Any) -> "Calls":
        return Calls(*(each[picked] for each in self))


class Chart:
    def __init__(self, rules: Rook, calls: Calls) -> None:
        self._rules = rules
        self._deck = Deck(rules)
        lengths, cards = self._in_hand(calls.hands)
        situations = self._situations(calls)
        curve = np.square((calls.prices - rules.bids[0]) / rules.points_in_play)
        counts = [lengths, *cards.values()]
        weights = _limit_weights(rules, [*counts, *situations.values(), curve], calls)[1 : 1 + len(counts)]
        per_card, *values = _whole(weights.clip(min=0), counts, _CHART_SPREAD)
        self.values = dict(zip(cards, values, strict=True)) | dict.fromkeys(situations, 0)
        strengths = per_card * lengths + self.count(calls)[1]
        for name in [*situations] * _PASSES_OVER:
            strengths = strengths - self.values[name] * situations[name]
            self.values[name] = _adjustment(rules, calls, strengths, situations[name], name == _if(PARTNERS_BID))
            strengths = strengths + self.values[name] * situations[name]
        limits = _best_limits(rules, calls, strengths)[1]
        held, points = map(usual_range, self.count(calls))
        places = per_card * np.array(held)[:, None] + np.array(points) - strengths.min(initial=0)
        self.grid = Lookup(held, points, limits[places.clip(0, len(limits) - 1)])

    def count(self, calls: Calls) -> tuple[Ints, Ints]:
        """The length of the longest colour, and the points."""
        lengths, cards = self._in_hand(calls.hands)
        counts = cards | self._situations(calls)
        return lengths, np.asarray(sum(self.values[name] * each for name, each in counts.items()))

    def limits(self, calls: Calls) -> Ints:
        return self.grid.at(*self.count(calls))

    def _in_hand(self, hands: Ints) -> tuple[Ints, dict[str, Ints]]:
        (_, lengths), *rest = self._deck.features(hands, colour(self._deck.longest(hands))).items()
        return lengths, {name.replace("More for its", "In your longest colour, the"): each for name, each in rest}

    def _situations(self, calls: Calls) -> dict[str, Ints]:
        rules = self._rules
        found = {_if(state): calls.states == state for state in range(len(STATES)) if state != USUAL_STATE}
        far = rules.points_in_play
        found[f"If you are {far} or more behind"] = calls.theirs - calls.ours >= far
        found[f"If you are {far} or more ahead"] = calls.ours - calls.theirs >= far
        if rules.target != "none" and (near := rules.target - rules.points_in_play) > 0:
            found[f"If the opponents have {near} or more"] = calls.theirs >= near
            found[f"If your side has {near} or more"] = calls.ours >= near
        return {name: each.astype(np.int64) for name, each in found.items()}


def _if(state: int) -> str:
    return f"If {lowered(STATES[state])}"


def _adjustment(rules: Rook, calls: Calls, strengths: Ints, applies: Ints, is_for_partners_bid: bool) -> int:
    """No hand is to count for more against partner than against an opponent, whatever a player's quirks."""

    def agreed(points: int) -> float:
        charge = _WORTH_A_POINT * len(strengths) * abs(points)
        return _best_limits(rules, calls, strengths + points * applies)[0] - charge

    return max(
        sorted(range(-_MOST_ADJUSTMENT, 1 if is_for_partners_bid else _MOST_ADJUSTMENT + 1), key=abs), key=agreed
    )


def _best_limits(rules: Rook, calls: Calls, strengths: Ints) -> tuple[float, Ints]:
    """How many more calls they agree with than always passing does, and the limit for each strength from the least."""
    rows = strengths - strengths.min(initial=0)
    limits = np.array([PASSES, *rules.bids])
    cells = rows * len(limits) + np.searchsorted(limits, calls.prices)
    gains = np.bincount(cells, 2 * calls.bids - 1, (rows.max(initial=0) + 1) * len(limits))
    agreed, places = rising_bids(gains.reshape(-1, len(limits)).cumsum(axis=1, dtype=float))
    return agreed, limits[places]


class Thumb:
    """A count of `needed` is worth the bid `anchor`, and every `more` beyond it a `rise`. It never outbids partner."""

    def __init__(self, rules: Rook, calls: Calls) -> None:
        self._deck = Deck(rules)
        self._extra_trump = rules.extra_trump
        calls = calls.where(calls.states != PARTNERS_BID)
        counts = self._counts(calls.hands)
        weights = _limit_weights(rules, list(counts.values()), calls)[1:].clip(min=0)
        self.values = dict(zip(counts, _whole(weights, list(counts.values()), _THUMB_SPREAD), strict=True))
        totals = self._count(calls.hands)
        refused = calls.prices[calls.bids == 0]
        self._anchor = _quantile(refused, 0.5, rules)
        self._cap = max(_quantile(calls.prices[calls.bids != 0], _BOLDEST, rules), self._anchor)
        self._is_lowest = self._anchor == rules.bids[0]
        cases, times = np.unique([totals, calls.prices, calls.bids], axis=1, return_counts=True)

        def agreed(rule: tuple[int, tuple[int, int]]) -> int:
            needed, (more, steps) = rule
            limits = self._anchor + (cases[0] - needed) // more * steps * rules.bid_step
            return int(times @ ((cases[1] <= np.minimum(limits, self._cap)) == cases[2]))

        self._needed, (self._more, steps) = max(
            product(range(min(totals, default=0), totals.max(initial=0) + 2), _SLOPES), key=agreed
        )
        self._rise = steps * rules.bid_step

    def _counts(self, hands: Ints) -> dict[str, Ints]:
        deck = self._deck
        found = {"each card of your longest colour": deck.lengths(hands).max(axis=0)}
        if deck.rook:
            found["the Rook"] = how_many(hands & deck.rook)
        if extra := deck.always_trumps & ~deck.rook:
            found[f"the {self._extra_trump}"] = how_many(hands & extra)
        return found | {f"each {deck.names[0]}": how_many(hands & deck.honours[0] & ~deck.always_trumps)}

    def _count(self, hands: Ints) -> Ints:
        return np.asarray(sum(self.values[name] * each for name, each in self._counts(hands).items()))

    def limits(self, calls: Calls) -> Ints:
        limits = self._anchor + (self._count(calls.hands) - self._needed) // self._more * self._rise
        return np.where(calls.states == PARTNERS_BID, PASSES, np.minimum(limits, self._cap))

    def __str__(self) -> str:
        parts = listing((f"{value} for {name}" for name, value in self.values.items() if value), "and") or "nothing"
        is_flat = self._cap == self._anchor and self._is_lowest
        span = " or more" if is_flat else f" to {self._needed + self._more - 1}" if self._more > 1 else ""
        every = "each one" if self._more == 1 else f"each {self._more}"
        higher = (
            f" Go {self._rise} higher for {every} more, but never past {self._cap}." if self._cap > self._anchor else ""
        )
        lower = "With less, pass." if self._is_lowest else f"Go {self._rise} lower for {every} less."
        return (
            f"Count {parts}. With {self._needed}{span}, go up to {self._anchor}.{higher} {lower} Raise by the least "
            "step, and never over partner."
        )


def _quantile(prices: Ints, share: float, rules: Rook) -> int:
    return int(np.quantile(prices, share, method="nearest")) if len(prices) else rules.bids[0]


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
