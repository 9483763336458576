"""Estimates with 95% intervals, from exact tallies. The unit is always a whole deal or a whole game."""

from __future__ import annotations

from collections.abc import Iterable
from fractions import Fraction
from math import hypot, sqrt
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from ..sims.engine.tally import Moments

Z = 1.959963984540054


class Estimate(NamedTuple):
    """A value and its 95% interval."""

    value: float
    low: float
    high: float

    def scaled(self, factor: float) -> Estimate:
        low, high = sorted((self.low * factor, self.high * factor))
        return Estimate(self.value * factor + 0.0, low + 0.0, high + 0.0)  # adding zero mends a negative zero


def chance(share: float, trials: float) -> Estimate:
    """Wilson's interval, which stays honest near 0 and 1."""
    pad = Z * Z / trials
    centre, reach = share + pad / 2, sqrt(pad * share * (1 - share) + pad * pad / 4)
    return Estimate(
        share, min(share, max((centre - reach) / (1 + pad), 0)), max(share, min((centre + reach) / (1 + pad), 1))
    )


def mean(counts: Iterable[int], values: Iterable[int], unit: int = 1) -> Estimate:
    """From how often each possible value came up. The values are in parts of `unit`."""
    pairs = [(int(count), int(value)) for count, value in zip(counts, values, strict=True)]
    trials, first, second = (sum(count * value**power for count, value in pairs) for power in range(3))
    average = Fraction(first, trials)
    bounds = min(value for _, value in pairs), max(value for _, value in pairs)
    return _bounded(average, (second - average * first) / trials**2, trials, bounds, unit)


class Ratios:
    """Means of the rows of a tally, each weighted by its row `weight`, by which they are already multiplied.

    A weight of 0 or 1 gives the mean over some of the trials, such as the hands that were played.
    """

    def __init__(self, moments: Moments, weight: int | None = None) -> None:
        self._moments = moments
        if weight is None:
            self._total = self._square = moments.trials
            self._crossed = moments.sums
        else:
            self._total, self._square = moments.sums[weight], moments.products[weight, weight]
            self._crossed = moments.products[weight]

    @property
    def effective(self) -> float:
        """How many unweighted trials would tell as much."""
        return float(self._total**2 / self._square) if self._total else 0.0

    def mean(self, row: int, bounds: tuple[int, int], unit: int = 1, *, less: int | None = None) -> Estimate:
        """The mean of a row, or of its difference from the row `less` in the same trials. It lies within `bounds`."""
        return _bounded(*self._spread(row, less), self.effective, bounds, unit)

    def chance(self, row: int) -> Estimate:
        share, variance = self._spread(row, None)
        return chance(float(share), float(share * (1 - share) / variance) if variance else self.effective)

    def _spread(self, row: int, less: int | None) -> tuple[Fraction, Fraction]:
        """The mean, and its variance by the delta method."""
        signs = [(row, 1)] if less is None else [(row, 1), (less, -1)]
        average = Fraction(sum(sign * self._moments.sums[one] for one, sign in signs), self._total)
        square = sum(a * b * self._moments.products[one, other] for one, a in signs for other, b in signs)
        crossed = sum(sign * self._crossed[one] for one, sign in signs)
        return average, (square - 2 * average * crossed + average**2 * self._square) / self._total**2


def _bounded(average: Fraction, variance: Fraction, trials: float, bounds: tuple[int, int], unit: int) -> Estimate:
    """Student's interval, widened for results too rare to have come up: those may have a chance of 3 in `trials`."""
    value, (least, most) = float(average / unit), (bound / unit for bound in bounds)
    if trials < 2:
        return Estimate(value, least, most)
    error = _student(trials - 1) * sqrt(variance * trials / (trials - 1)) / unit
    down, up = (hypot(error, 3 * (value - bound) / trials) for bound in (least, most))
    return Estimate(value, max(value - down, least), min(value + up, most))


def _student(freedom: float) -> float:
    if freedom > 1000:
        return Z + (Z**3 + Z) / (4 * freedom)
    from scipy.special import stdtrit  # slow to import, and needed only for tiny runs

    return float(stdtrit(freedom, 0.975))
