"""An interval for a bounded mean that holds at every moment at once, so a match may stop whenever it likes.

It is the predictable empirical-Bernstein confidence sequence of Waudby-Smith and Ramdas (2024). Each block of trials
gets a weight that is chosen from the earlier blocks alone.
"""

from math import log, log1p, sqrt

from ...sims.storage.tallies import storable
from .estimates import Estimate

_SURPRISE = log(2 / 0.05)
_MOST_WEIGHT = 0.75
_PARTS = "_least", "_span", "_trials", "_sum", "_squares", "_weights", "_weighted", "_penalty", "_low", "_high"


@storable("confidence sequence", *_PARTS)
class ConfidenceSequence:
    def __init__(self, least: float, most: float) -> None:
        self._least = least
        self._span = most - least or 1
        # With the values scaled to lie from 0 to 1:
        self._trials = 0
        self._sum = 0.0
        self._squares = 0.0
        self._weights = 0.0
        self._weighted = 0.0
        self._penalty = _SURPRISE
        self._low = 0.0
        self._high = 1.0

    def add(self, trials: int, total: float, squares: float) -> None:
        """Take in a block, from the sum of its values and of their squares."""
        squares = (squares - 2 * self._least * total + trials * self._least**2) / self._span**2
        total = (total - trials * self._least) / self._span
        guess = (self._sum + 0.5) / (self._trials + 1)
        so_far = self._trials + trials
        variance = (0.25 + _scatter(self._trials, self._sum, self._squares, guess)) / (self._trials + 1)
        weight = min(sqrt(2 * _SURPRISE / (variance * so_far * log(1 + so_far))), _MOST_WEIGHT)
        self._weights += weight * trials
        self._weighted += weight * total
        self._penalty += (-log1p(-weight) - weight) * _scatter(trials, total, squares, guess)
        self._trials = so_far
        self._sum += total
        self._squares += squares
        self._low = max(self._low, (self._weighted - self._penalty) / self._weights)
        self._high = min(self._high, (self._weighted + self._penalty) / self._weights)

    @property
    def estimate(self) -> Estimate:
        mean = self._sum / self._trials
        return Estimate(
            *(self._least + self._span * each for each in (mean, min(self._low, mean), max(self._high, mean)))
        )


def _scatter(trials: int, total: float, squares: float, centre: float) -> float:
    return max(squares - 2 * centre * total + trials * centre**2, 0)
