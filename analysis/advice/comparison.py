"""Choices played out on the same weighted deals: what each is worth, and how far it falls short of the best."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from math import hypot, sqrt
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from ...sims.engine.tally import Moments
from ...sims.storage.tallies import storable
from ..stats.estimates import Estimate, Ratios, Z, scaled


@storable("measure", "values", "bounds", "unit", "fitted_to")
class Measure(NamedTuple):
    """Something that is counted on every deal. Without bounds it is 0 or 1, and its mean is a chance."""

    values: NDArray[np.int64] | NDArray[np.bool]  # a row for each choice
    bounds: tuple[int, int] | None = None
    unit: int = 1  # negative where lower is better
    fitted_to: int = 0  # for a modelled chance, the size of the model's sample


class Verdict(NamedTuple):
    order: list[int]  # the choices, best first
    too_close: list[int]  # those that the deals cannot tell from the best
    columns: list[dict[str, Estimate]]  # for each choice its cost and, where winning is the aim, win and win_cost


@storable("choices", "moments", "rows", "measures")
@dataclass(frozen=True)
class Comparison:
    moments: Moments  # of the measures' rows in order, and last the deals' weights
    rows: Mapping[str, range]
    measures: Mapping[str, Measure]  # without their values

    @classmethod
    def of(cls, weights: NDArray[np.int64], measures: Mapping[str, Measure]) -> Self:
        ends = np.cumsum([0, *(len(measure.values) for measure in measures.values())]).tolist()
        values = np.vstack([*(measure.values for measure in measures.values()), np.ones_like(weights)])
        return cls(
            Moments.of(np.multiply(values, weights, dtype=np.int64)),
            dict(zip(measures, map(range, ends, ends[1:]), strict=True)),
            {name: measure._replace(values=np.zeros(0, np.int64)) for name, measure in measures.items()},
        )

    def __add__(self, other: Self) -> Self:
        return replace(self, moments=self.moments + other.moments)

    @cached_property
    def ratios(self) -> Ratios:
        return Ratios(self.moments, -1)

    def __getitem__(self, name: str) -> list[Estimate]:
        _, bounds, unit, fitted_to = self.measures[name]
        # A chance is treated as any other mean: Wilson's interval is too sure when only light deals have gone wrong.
        means = [self.ratios.mean(row, bounds or (0, 1), abs(unit)) for row in self.rows[name]]
        return [_with_error_of_fit(mean, fitted_to) for mean in means] if fitted_to else means

    def payoffs(self, *names: str) -> list[tuple[int, ...]]:
        """For each choice, a key that is higher for a better one: by the first of these measures, then the next."""
        sums = [
            [self.moments.sums[row] * self.measures[name].unit for row in self.rows[name]]
            for name in names
            if name in self.rows
        ]
        return list(zip(*sums, strict=True))

    def verdict(self, points: str, *tie_breaks: str) -> Verdict:
        """By the measure `win`, if there is one, and then by these."""
        payoffs = self.payoffs("win", points, *tie_breaks)
        order = sorted(range(len(payoffs)), key=payoffs.__getitem__, reverse=True)
        columns = {"cost": self._costs(points, order[0])}
        if "win" in self.rows:
            columns |= {"win": self["win"], "win_cost": self._costs("win", order[0])}
        # Where a choice never changes who wins, the points decide.
        decisive = [
            columns["win_cost" if "win" in self.rows and payoff[0] != payoffs[order[0]][0] else "cost"][choice]
            for choice, payoff in enumerate(payoffs)
        ]
        return Verdict(
            order,
            [choice for choice in sorted(order[1:]) if decisive[choice].low <= 0],
            [dict(zip(columns, each, strict=True)) for each in zip(*columns.values(), strict=True)],
        )

    def _costs(self, name: str, best: int) -> list[Estimate]:
        (_, bounds, unit, _), rows = self.measures[name], self.rows[name]
        assert bounds
        span = bounds[1] - bounds[0]
        gaps = [self.ratios.mean(rows[best], (-span, span), abs(unit), less=row) for row in rows]
        return [Estimate(0, 0, 0) if row == best else scaled(gap, unit / abs(unit)) for row, gap in enumerate(gaps)]


def half_width(estimates: Sequence[Estimate]) -> float:
    return max(max(each.high - each.value, each.value - each.low) for each in estimates)


def _with_error_of_fit(chance: Estimate, sample: int) -> Estimate:
    value, low, high = chance
    error = Z * sqrt(value * (1 - value) / sample)
    return Estimate(value, max(value - hypot(value - low, error), 0), min(value + hypot(high - value, error), 1))
