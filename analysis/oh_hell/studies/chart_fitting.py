"""Fit a chart and a rule of thumb to a good player's bids in Oh Hell.

One count of points serves every hand size. For each size, a grid by points and trumps then has the bids that agree with
the player's most often, among all grids in which more of either never lowers the bid.
"""

from collections.abc import Mapping, Sequence
from itertools import accumulate
from math import floor
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ....sims.engine.compiler.jit import Ints
from ....sims.errors import listing
from ....sims.oh_hell.cards import RANKS
from ....sims.oh_hell.compiled.logs import Log
from ....sims.oh_hell.rules import ranks_in
from ...studies.cards import how_many, ranks, suits_like
from ...studies.lookups import Lookup, rising_bids, usual_range

_POINTS_A_TRICK = 5
_HALF_POINTS_A_CARD = range(13)  # that a row of the grid may be worth
_STEADYING = 10.0  # so many imagined hands pull each value toward zero
_TRUMPS = ("ace or king", "AK"), ("queen or jack", "QJ"), ("10 or 9", "T9")
_SIDES = ("ace", "A"), ("king", "K"), ("queen or jack", "QJ")
_LOW = "5 or lower", "5432"
_HIGH_TRUMP = "trump from the jack up"
_LOW_TRUMP = "lower trump"
_ABOVE = "Each earlier bid above a fair share"
_BELOW = "Each earlier bid below a fair share"

Counts = dict[str, Ints]


class Kind(NamedTuple):
    """The hands that share a grid."""

    has_trumps: bool  # that are known when bidding
    cards: int


class Hands(NamedTuple):
    """What a bidder can count, for one seat of each of some deals."""

    held: Ints  # trumps, or without them the cards of the longest suit
    for_chart: Counts
    for_thumb: Counts
    bids: Ints

    def where(self, deals: NDArray[np.bool]) -> "Hands":
        chart, thumb = ({name: each[deals] for name, each in counts.items()} for counts in self[1:3])
        return Hands(self.held[deals], chart, thumb, self.bids[deals])


def hands_in(log: Log, kind: Kind, seats: Ints) -> Hands:
    rules = log.rules
    own = seats, np.arange(len(seats))
    hands = log.hands[own]
    trumps = hands & log.trumps * kind.has_trumps
    sides = hands & ~trumps
    side = "side " if kind.has_trumps else ""

    def counted(cards: Ints, prefix: str, *groups: tuple[str, str]) -> Counts:
        in_deck = [(label, names) for label, names in groups if names[0] in ranks_in(rules)]
        return {prefix + label: how_many(cards & ranks(*map(RANKS.index, names))) for label, names in in_deck}

    if kind.has_trumps:
        held = how_many(trumps)
        chart = counted(trumps, "Each trump ", *_TRUMPS) | counted(sides, "Each side ", *_SIDES)
        thumb = counted(trumps, "", (_HIGH_TRUMP, "AKQJ"), (_LOW_TRUMP, "T98765432"))
    else:
        held = how_many(hands & suits_like(hands)).max(axis=0)
        chart = counted(sides, "Each ", *_SIDES, _LOW)
        thumb = {}
    thumb |= counted(sides, side, *_SIDES[:2], ("queen", "Q"))
    if rules.bidding == "in-turn":
        is_earlier = np.arange(rules.players)[:, None] < seats
        excess = log.bids * rules.players - kind.cards
        chart |= {_ABOVE: (is_earlier & (excess > 0)).sum(axis=0), _BELOW: (is_earlier & (excess < 0)).sum(axis=0)}
    return Hands(held, chart, thumb, log.bids[own])


def joined(parts: Sequence[Hands]) -> Hands:
    def counts(each: Sequence[Counts]) -> Counts:
        return {name: np.concatenate([part[name] for part in each]) for name in each[0]}

    held, chart, thumb, bids = zip(*parts, strict=True)
    return Hands(np.concatenate(held), counts(chart), counts(thumb), np.concatenate(bids))


def total(values: Mapping[str, int], counts: Counts) -> Ints:
    return np.asarray(sum(values[name] * each for name, each in counts.items()))


class Chart:
    """For the hands with trumps, or for those without."""

    def __init__(self, by_size: Mapping[int, Hands]) -> None:
        rows = [np.array([each.held, *each.for_chart.values(), each.bids], float) for each in by_size.values()]
        centred = np.hstack([each - each.sum(axis=1, keepdims=True) / max(each.shape[1], 1) for each in rows])
        weights = _POINTS_A_TRICK * _regressed(centred[:-1], centred[-1])[1:]
        names = next(iter(by_size.values())).for_chart
        self.values = {name: round(weight) for name, weight in zip(names, weights, strict=True)}
        for prefix, groups in (("Each trump ", _TRUMPS), ("Each side ", _SIDES), ("Each ", _SIDES)):
            upward = [name for label, _ in reversed(groups) if (name := prefix + label) in names]
            self.values |= zip(upward, accumulate((max(self.values[name], 0) for name in upward), max), strict=True)
        self.grids = {
            cards: _grid(cards, each.held, total(self.values, each.for_chart), each.bids)
            for cards, each in by_size.items()
        }

    def bids(self, cards: int, hands: Hands, barred: NDArray[np.bool]) -> Ints:
        """Where the hook bars the bid, it moves toward the other whose points are nearest, and of two the higher."""
        grid = self.grids[cards]
        rows, columns = grid.place(hands.held, total(self.values, hands.for_chart))
        deals = np.arange(len(rows))
        in_row = grid.bids[rows].T
        distances = np.abs(4 * (np.arange(len(in_row))[:, None] - columns) - 1)
        nearest = np.where(barred[in_row, deals], np.inf, distances).argmin(axis=0)
        wanted = grid.bids[rows, columns]
        return _nearest_legal(wanted + np.sign(in_row[nearest, deals] - wanted), barred)


class Thumb:
    """Its values are in halves of a trick."""

    def __init__(self, hands: Hands) -> None:
        counts = np.array([*hands.for_thumb.values()], float)
        halves = np.zeros(len(counts))
        for last in reversed(range(len(counts))):  # as each is rounded, the rest are fitted again
            free = counts[: last + 1] - counts[: last + 1].sum(axis=1, keepdims=True) / max(len(hands.bids), 1)
            halves[last] = max(round(_regressed(free, 2 * hands.bids - halves @ counts)[last]), 0)
        self.values = dict(zip(hands.for_thumb, map(int, halves), strict=True))
        self.start = floor((2 * hands.bids - halves @ counts).sum() / max(len(hands.bids), 1) + 1)

    def bids(self, cards: int, hands: Hands, barred: NDArray[np.bool]) -> Ints:
        return _nearest_legal(((total(self.values, hands.for_thumb) + self.start) // 2).clip(0, cards), barred)

    def __str__(self) -> str:
        worths = sorted(set(self.values.values()) - {0}, reverse=True)
        values = dict(self.values)
        if _HIGH_TRUMP in values and values[_HIGH_TRUMP] == values.get(_LOW_TRUMP):
            values = {"trump": values.pop(_HIGH_TRUMP)} | values
            del values[_LOW_TRUMP]
        names = ([name for name, own in values.items() if own == worth] for worth in worths)
        parts = [f"{_in_halves(worth)} for each {listing(each)}" for worth, each in zip(worths, names, strict=True)]
        whole, is_up = divmod(self.start, 2)
        if not parts:
            return f"bid {max(whole, 0)}"
        more = f", {'add' if whole > 0 else 'take off'} {abs(whole)}," if whole else ","
        return f"count {', and '.join(parts)}{more} and round {'up' if is_up else 'down'}"


def _in_halves(halves: int) -> str:
    return f"{halves // 2 or ''}{'½' if halves % 2 else ''}"


def _regressed(inputs: NDArray[np.float64], target: NDArray[np.float64]) -> NDArray[np.float64]:
    return np.linalg.solve(inputs @ inputs.T + _STEADYING * np.eye(len(inputs)), inputs @ target).astype(float)


def _nearest_legal(bids: Ints, barred: NDArray[np.bool]) -> Ints:
    """Of two, the higher."""
    distances = np.abs(4 * (np.arange(len(barred))[:, None] - bids) - 1)
    return np.asarray(np.where(barred, np.inf, distances).argmin(axis=0))


def _grid(cards: int, held: Ints, points: Ints, bids: Ints) -> Lookup:
    shape = Lookup(usual_range(held), usual_range(points), bids)
    counts = np.zeros((len(shape.held), len(shape.points), cards + 1))
    np.add.at(counts, (*shape.place(held, points), bids), 1)
    rows, columns = np.indices(counts.shape[:2])
    fits = []
    for worth in _HALF_POINTS_A_CARD:
        strengths = 2 * columns + worth * rows
        by_strength = np.zeros((strengths.max() + 1, cards + 1))
        np.add.at(by_strength, strengths, counts)
        agreed, rising = rising_bids(by_strength)
        fits.append((agreed, rising[strengths]))
    return shape._replace(bids=max(fits, key=lambda fit: fit[0])[1])
