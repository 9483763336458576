"""Choices played out on the same weighted deals: what each is worth, and how far it falls short of the best."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from math import hypot, sqrt
from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from ...sims.engine.inference.weighting import Floats
from ...sims.engine.tally import Moments
from ...sims.storage.tallies import storable
from ..stats.estimates import Estimate, Ratios, Z, bounded, scaled
from .spread import Spread

ENOUGH_DEALS = 300  # in which one exception in a hundred would very likely have come up


@storable("measure", "values", "bounds", "unit", "fitted_to")
class Measure(NamedTuple):
    """Something that is counted on every deal. Without bounds it is 0 or 1, and its mean is a chance."""

    values: NDArray[np.int64] | NDArray[np.bool]  # a row for each choice
    bounds: tuple[int, int] | None = None
    unit: int = 1  # negative where lower is better
    fitted_to: int = 0  # for a modelled chance, the size of the model's sample


@storable("averages", "weight", "sums")
@dataclass(frozen=True)
class Averages:
    """Weighted means that need no covariances, each of any shape."""

    weight: int
    sums: dict[str, Floats]

    @classmethod
    def of(cls, weights: NDArray[np.int64], counted: Mapping[str, NDArray[Any]]) -> Self:
        """From whole numbers, with the deal as the last axis."""
        return cls(int(weights.sum()), {name: np.array(rows @ weights, np.float64) for name, rows in counted.items()})

    def __add__(self, other: "Averages") -> "Averages":
        sums = {name: np.asarray(part + other.sums[name]) for name, part in self.sums.items()}
        return Averages(self.weight + other.weight, sums)

    def __getitem__(self, name: str) -> Floats:
        return self.sums[name] / self.weight


@storable("choices", "moments", "rows", "measures", "parts")
@dataclass(frozen=True)
class Comparison:
    moments: Moments  # of the measures' rows in order, and last the deals' weights
    rows: Mapping[str, range]
    measures: Mapping[str, Measure]  # without their values
    parts: dict[str, Any] | None = None  # other tallies of the same deals; a checkpoint of the first release has none

    @classmethod
    def of(cls, weights: NDArray[np.int64], measures: Mapping[str, Measure], **parts: Any) -> Self:
        ends = np.cumsum([0, *(len(measure.values) for measure in measures.values())]).tolist()
        values = np.vstack([*(measure.values for measure in measures.values()), np.ones_like(weights)])
        return cls(
            Moments.of(np.multiply(values, weights, dtype=np.int64)),
            dict(zip(measures, map(range, ends, ends[1:]), strict=True)),
            {name: measure._replace(values=np.zeros(0, np.int64)) for name, measure in measures.items()},
            parts,
        )

    def __add__(self, other: Self) -> Self:
        parts = other.parts
        if self.parts and parts:
            parts = {name: part + parts[name] for name, part in self.parts.items()}
        return replace(self, moments=self.moments + other.moments, parts=parts)

    def part(self, name: str) -> Any:
        assert self.parts
        return self.parts[name]

    @cached_property
    def ratios(self) -> Ratios:
        return Ratios(self.moments, -1)

    def __getitem__(self, name: str) -> list[Estimate]:
        _, bounds, unit, fitted_to = self.measures[name]
        # A chance is treated as any other mean: Wilson's interval is too sure when only light deals have gone wrong.
        means = [self.ratios.mean(row, bounds or (0, 1), abs(unit)) for row in self.rows[name]]
        return [_with_error_of_fit(mean, fitted_to) for mean in means] if fitted_to else means

    def estimate(self, name: str, mean: float, variance: float) -> Estimate:
        """For a mean of a `spread`, which rests on these deals and more."""
        _, bounds, unit, fitted_to = self.measures[name]
        least, most = bounds or (0, 1)
        within = min(max(mean * unit, least), most)
        found = bounded(within, max(variance, 0) * unit**2, self.ratios.effective, (least, most), abs(unit))
        return _with_error_of_fit(found, fitted_to) if fitted_to else found

    def gap(self, name: str, gap: float, variance: float) -> Estimate:
        """The same, for a gap between two."""
        _, bounds, unit, _ = self.measures[name]
        assert bounds
        span = (bounds[1] - bounds[0]) / abs(unit)
        return bounded(gap, variance, self.ratios.effective, (-span, span), 1)

    def payoffs(self, *names: str) -> list[tuple[int, ...]]:
        """For each choice, a key that is higher for a better one: by the first of these measures, then the next."""
        sums = [
            [self.moments.sums[row] * self.measures[name].unit for row in self.rows[name]]
            for name in names
            if name in self.rows
        ]
        return list(zip(*sums, strict=True))

    def spread(self, name: str) -> Spread:
        places = [*self.rows[name], -1]
        sums = self.moments.sums[places].astype(np.float64)
        products = self.moments.products[np.ix_(places, places)].astype(np.float64)
        centring = np.column_stack([np.eye(len(places) - 1), -sums[:-1] / sums[-1]])
        scale = sums[-1] * self.measures[name].unit
        return Spread(
            sums[:-1] / scale, np.einsum("ai,ij,bj->ab", centring, products, centring, optimize=True) / scale**2
        )

    def is_certain(self, name: str, row: int) -> bool:
        """Whether it came out the same on every deal, where there were enough deals to show it."""
        return self.ratios.effective >= ENOUGH_DEALS and self.ratios.is_constant(self.rows[name][row])

    def costs(self, name: str, best: int) -> list[Estimate]:
        """What each choice gives up beside that one."""
        (_, bounds, unit, _), rows = self.measures[name], self.rows[name]
        assert bounds
        span = bounds[1] - bounds[0]
        gaps = [self.ratios.mean(rows[best], (-span, span), abs(unit), less=row) for row in rows]
        return [
            Estimate(0.0, 0.0, 0.0) if row == best else scaled(gap, unit / abs(unit)) for row, gap in enumerate(gaps)
        ]


def half_width(estimates: Sequence[Estimate]) -> float:
    return max(max(each.high - each.value, each.value - each.low) for each in estimates)


def _with_error_of_fit(chance: Estimate, sample: int) -> Estimate:
    value, low, high = chance
    error = Z * sqrt(value * (1 - value) / sample)
    return Estimate(value, max(value - hypot(value - low, error), 0.0), min(value + hypot(high - value, error), 1.0))
