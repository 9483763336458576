"""Exact integer sums, from which means, ratios and their intervals follow. The order of adding cannot matter."""

from dataclasses import dataclass
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from .bits import times
from .jit import Ints, kernel, vectorised

# Values are split into limbs so small that a run of their products fits 63 bits.
_LIMB_BITS = 25
_RUN = 1 << 11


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
        parts = [values >> shift & (1 << _LIMB_BITS) - 1 for shift in shifts[:-1]]
        limbs = np.concatenate([*parts, values >> shifts[-1], np.ones((1, trials), np.int64)])
        halves = np.zeros((2, len(limbs), len(limbs)), np.int64)
        _add_products(limbs, halves)
        products = (halves[0].astype(object) << 32) + halves[1].astype(object)
        scales = np.array([1 << shift for shift in shifts], object)[:, None]
        by_row = (products[:-1].reshape(len(shifts), rows, -1) * scales[:, None]).sum(axis=0)
        return cls(trials, by_row[:, -1], (by_row[:, :-1].reshape(rows, len(shifts), rows) * scales).sum(axis=1))

    def __add__(self, other: "Moments") -> "Moments":
        return Moments(self.trials + other.trials, self.sums + other.sums, self.products + other.products)


@kernel
def _add_products(limbs: Ints, halves: Ints) -> None:
    for first in range(0, limbs.shape[1], _RUN):
        for one in range(len(limbs)):
            for other in range(one + 1):
                left, right, total = limbs[one, first:], limbs[other, first:], 0
                for i in range(vectorised(min(_RUN, len(left)))):
                    total += times(left[i], right[i])
                for half, value in enumerate((total >> 32, total & 0xFFFF_FFFF)):
                    halves[half, one, other] += value
                    halves[half, other, one] = halves[half, one, other]
