"""Exact integer sums, from which means, ratios and their intervals follow. The order of adding cannot matter."""

from dataclasses import dataclass
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from ..storage.tallies import storable
from .bits import times
from .compiler.jit import Ints, inline, kernel, stage, vectorised

# Values are split into limbs so small that a run of their products fits 63 bits.
_LIMB_BITS = 25
_RUN = 288  # short enough to stay in the cache, and no power of two, at which the rows would evict each other


@storable("moments", "trials", "sums", "products")
@dataclass(frozen=True)
class Moments:
    """The sums of some quantities over independent trials, and of their products in pairs, as Python integers."""

    trials: int
    sums: NDArray[Any]
    products: NDArray[Any]

    @classmethod
    def of(cls, values: Ints) -> Self:
        """From a row for each quantity and a column for each trial."""
        rows, trials = values.shape
        largest = max(int(values.max(initial=0)), -int(values.min(initial=0)))
        shifts = range(0, max(1, largest.bit_length()), _LIMB_BITS)
        limbs = np.ones((len(shifts) * rows + 1, _RUN), np.int64)  # the last row stays ones, and so gives the sums
        halves = np.zeros((2, len(limbs), len(limbs)), np.int64)
        _add_products(np.ascontiguousarray(values, np.int64), limbs, halves)
        products = (halves[0].astype(object) << 32) + halves[1].astype(object)
        scales = np.array([1 << shift for shift in shifts], object)[:, None]
        by_row = (products[:-1].reshape(len(shifts), rows, -1) * scales[:, None]).sum(axis=0)
        return cls(trials, by_row[:, -1], (by_row[:, :-1].reshape(rows, len(shifts), rows) * scales).sum(axis=1))

    def __add__(self, other: "Moments") -> "Moments":
        return Moments(self.trials + other.trials, self.sums + other.sums, self.products + other.products)


@inline
def add_one(counts: Ints, place: int) -> None:
    """On a GPU, many threads may do so at once."""
    counts[place] += 1


@kernel
def _add_products(values: Ints, limbs: Ints, halves: Ints) -> None:
    """Add the product of each two limbs to `halves`, which holds its high 32 bits and its low ones apart."""
    rows, trials = values.shape
    for first in range(0, trials, _RUN):
        run = min(_RUN, trials - first)
        for limb in range(len(limbs) - 1):
            is_highest = limb + rows >= len(limbs) - 1
            source = values[limb % rows, first:]
            kept = -1 if is_highest else (1 << _LIMB_BITS) - 1
            _take_limb(source, limbs[limb], run, limb // rows * _LIMB_BITS, kept)
        for one in range(len(limbs)):
            for other in range(one + 1):
                total = 0
                for i in range(vectorised(run)):
                    total += times(limbs[one, i], limbs[other, i])
                halves[0, one, other] = halves[0, other, one] = halves[0, one, other] + (total >> 32)
                halves[1, one, other] = halves[1, other, one] = halves[1, one, other] + (total & 0xFFFF_FFFF)


@stage
def _take_limb(source: Ints, limb: Ints, run: int, shift: int, kept: int) -> None:
    for i in range(vectorised(run)):
        limb[i] = source[i] >> shift & kept
