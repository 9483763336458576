"""Estimates with 95% intervals, from exact tallies. The unit is always a whole deal or a whole game."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from fractions import Fraction
from functools import cache
from math import hypot, inf, nan, sqrt
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from ...sims.engine.tally import Moments

Z = 1.959963984540054
_FISHER_TERMS = (
    (Z**3 + Z) / 4,
    (5 * Z**5 + 16 * Z**3 + 3 * Z) / 96,
    (3 * Z**7 + 19 * Z**5 + 17 * Z**3 - 15 * Z) / 384,
    (79 * Z**9 + 776 * Z**7 + 1482 * Z**5 - 1920 * Z**3 - 945 * Z) / 92160,
)


class Estimate(NamedTuple):
    """A value and its 95% interval."""

    value: float
    low: float
    high: float


UNKNOWN = Estimate(nan, nan, nan)  # of something that never happened, such as the mean bid when nobody bid


def scaled(estimate: Estimate, factor: float, offset: float = 0.0) -> Estimate:
    value, one_end, other_end = (offset + factor * each for each in estimate)
    return Estimate(value, min(one_end, other_end), max(one_end, other_end))


def chance(share: float, trials: float) -> Estimate:
    """Wilson's interval, which stays honest near 0 and 1."""
    pad = Z * Z / trials
    centre = share + pad / 2
    reach = sqrt(pad * share * (1 - share) + pad * pad / 4)
    return Estimate(
        share, min(share, max((centre - reach) / (1 + pad), 0)), max(share, min((centre + reach) / (1 + pad), 1))
    )


def mean(counts: Iterable[int], values: Iterable[int], unit: int = 1) -> Estimate:
    """From how often each possible value came up. The values are in parts of `unit`."""
    pairs = [(int(count), int(value)) for count, value in zip(counts, values, strict=True)]
    trials, first, second = (sum(count * value**power for count, value in pairs) for power in range(3))
    average = Fraction(first, trials)
    bounds = min(value for _, value in pairs), max(value for _, value in pairs)
    return bounded(average, (second - average * first) / trials**2, trials, bounds, unit)


def sampled(values: Sequence[float], variance: float = 0.0) -> Estimate:
    """Student's interval for the mean of some results. `variance` is that of an error which they share."""
    average = sum(values) / len(values)
    count = len(values)
    if count < 2:
        return Estimate(average, -inf, inf)
    spread = sum((value - average) ** 2 for value in values) / (count - 1)
    reach = student(count - 1) * sqrt(spread / count + variance)
    return Estimate(average, average - reach, average + reach)


class Ratios:
    """Means of the rows of a tally, each weighted by its row `weight`, by which they are already multiplied.

    A weight of 0 or 1 gives the mean over some of the trials, such as the hands that were played.
    """

    def __init__(self, moments: Moments, weight: int | None = None, *, hands: int = 0) -> None:
        """Where a trial is a game, `hands` is how many hands the means are over."""
        self._moments = moments
        self.trials = moments.trials
        self._hands = hands
        if weight is None:
            self._total = self._square = moments.trials
            self._crossed = moments.sums
        else:
            self._total = moments.sums[weight]
            self._square = moments.products[weight, weight]
            self._crossed = moments.products[weight]

    @property
    def effective(self) -> float:
        """How many unweighted trials would tell as much."""
        return float(self._total**2 / self._square) if self._total else 0.0

    def mean(self, row: int, bounds: tuple[int, int] | None, unit: int = 1, *, less: int | None = None) -> Estimate:
        """The mean of a row, or of its difference from the row `less` in the same trials. It lies within `bounds`."""
        return self.contrast([(row, 1)] if less is None else [(row, 1), (less, -1)], bounds, unit)

    def contrast(self, terms: Sequence[tuple[int, int]], bounds: tuple[int, int] | None, unit: int = 1) -> Estimate:
        """The mean of a sum of rows, each with its multiple."""
        return bounded(*self._spread(terms), self.effective, bounds, unit, self._hands) if self._total else UNKNOWN

    def chance(self, row: int) -> Estimate:
        if not self._total:
            return UNKNOWN
        share, variance = self._spread([(row, 1)])
        return chance(float(share), float(share * (1 - share) / variance) if variance else self.effective)

    def is_constant(self, row: int) -> bool:
        return not self._spread([(row, 1)])[1]

    def _spread(self, signs: Sequence[tuple[int, int]]) -> tuple[Fraction, Fraction]:
        """The mean, and its variance by the delta method."""
        average = Fraction(sum(sign * self._moments.sums[one] for one, sign in signs), self._total)
        square = sum(a * b * self._moments.products[one, other] for one, a in signs for other, b in signs)
        crossed = sum(sign * self._crossed[one] for one, sign in signs)
        return average, (square - 2 * average * crossed + average**2 * self._square) / self._total**2


def bounded(
    average: Fraction | float,
    variance: Fraction | float,
    trials: float,
    bounds: tuple[float, float] | None,
    unit: int,
    hands: int = 0,
) -> Estimate:
    """Student's interval, widened for results too rare to have come up: those may come 3 times in as many hands."""
    value = float(average / unit)
    error = student(trials - 1) * sqrt(variance * trials / (trials - 1)) / unit if trials >= 2 else inf
    if bounds is None:
        return Estimate(value, value - error, value + error)
    least, most = (bound / unit for bound in bounds)
    down, up = (hypot(error, 3 * (value - bound) / (hands or trials)) for bound in (least, most))
    return Estimate(value, max(value - down, least), min(value + up, most))


@cache
def student(freedom: float) -> float:
    if freedom > 1000:
        return Z + _FISHER_TERMS[0] / freedom
    if freedom > 100:  # Fisher's series is then good to ten digits
        return Z + sum(term / freedom**power for power, term in enumerate(_FISHER_TERMS, 1))
    from scipy.special import stdtrit  # slow to import, and not needed by the usual advice

    return float(stdtrit(freedom, 0.975))
