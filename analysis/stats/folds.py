"""Intervals for any statistic, by the jackknife: the trials are tallied in 64 folds, and each is left out in turn.

A *sample* is an array whose last axis has a figure from all the trials, and then from all but each fold. Arithmetic
on samples gives samples, so a ratio, a regression or a paired difference gets its interval as a mean does. A trial is
a whole deal or game, so seats that share one may depend on each other as they like.
"""

from collections.abc import Callable, Hashable, Sequence
from fractions import Fraction
from functools import partial
from math import inf, isfinite, isnan, prod, sqrt
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ...sims.players.player import Player
from ...sims.running.runner import Runner
from ...sims.storage.tallies import storable
from .. import pace
from .estimates import UNKNOWN, Estimate, Z, bounded, chance, student

Sample = NDArray[np.float64]

Job = Callable[["Folds", range], None]

FOLDS = 64
THIN = 100  # a cell with fewer cases is marked
_FEWEST_FOLDS = 16
_LEAST_BLOCK = 128


@storable("folds", "trials", "_sums")
class Folds:
    """Named sums over some trials. The last axis of whatever is added has one entry for each trial."""

    def __init__(self, trials: range) -> None:
        self.trials = len(trials)
        self._folds = np.arange(trials.start, trials.stop) % FOLDS
        self._sums: dict[Hashable, Sample] = {}

    def count(
        self, name: Hashable, *cells: tuple[ArrayLike, int], weights: ArrayLike | None = None, of: Any = slice(None)
    ) -> None:
        """Add one, or its weight, for each case. A cell is each case's place on an axis, and that axis's length.

        `of` picks the trials that the cases are from, if not all.
        """
        shape = [size for _, size in cells]
        index = np.zeros((), np.int64)
        for places, size in cells:
            index = index * size + np.asarray(places)
        index = index * FOLDS + self._folds[of]
        if weights is not None:
            index, weights = np.broadcast_arrays(index, np.asarray(weights, np.float64))
        counts = np.bincount(index.ravel(), None if weights is None else weights.ravel(), prod(shape) * FOLDS)
        self._add(name, counts.reshape(*shape, FOLDS))

    def total(self, name: Hashable, values: ArrayLike, of: Any = slice(None)) -> None:
        """Sum an array over its last axis alone."""
        values = np.asarray(values)
        rows = values.reshape(prod(values.shape[:-1]), values.shape[-1])
        sums = [np.bincount(self._folds[of], row, FOLDS) for row in rows]
        self._add(name, np.reshape(sums, (*values.shape[:-1], FOLDS)))

    def cross(self, name: Hashable, rows: Sequence[ArrayLike], of: Any = slice(None)) -> None:
        """Tally what `fitted` needs to explain the last row by the others."""
        values = np.array(np.broadcast_arrays(1.0, *rows))
        folds = self._folds[of]
        parts = (values[..., folds == fold].reshape(len(values), -1) for fold in range(FOLDS))
        self._add(name, np.stack([part @ part.T for part in parts], axis=-1))

    def _add(self, name: Hashable, sums: NDArray[Any]) -> None:
        self._sums[name] = self._sums.get(name, 0.0) + sums

    def __add__(self, other: "Folds") -> "Folds":
        both = Folds(range(0))
        both.trials = self.trials + other.trials
        both._sums = dict(self._sums)
        for name, sums in other._sums.items():
            both._add(name, sums)
        return both

    @property
    def names(self) -> list[Hashable]:
        return list(self._sums)

    def __contains__(self, name: Hashable) -> bool:
        return name in self._sums

    def __getitem__(self, name: Hashable) -> Sample:
        """The sums, as a sample."""
        sums = self._sums[name][..., : min(self.trials, FOLDS)]
        whole = sums.sum(axis=-1, keepdims=True)
        return np.concatenate([whole, whole - sums], axis=-1)


def tallied(job: Job, trials: int, people: Sequence[Player], runner: Runner, **how: Any) -> Folds:
    return each_tallied([job], trials, people, runner, **how)[0]


def each_tallied(
    jobs: Sequence[Job],
    trials: int,
    people: Sequence[Player],
    runner: Runner,
    *,
    games: bool = False,
    given: object = None,
) -> list[Folds]:
    """Run jobs over the same trials, in blocks. Where a trial is a game or a schedule of hands, blocks are smaller."""
    largest = pace.block(people, 1024 if games else 8192, games=games)
    block = min(max(-(-trials // 2) if len(jobs) == 1 else trials, _LEAST_BLOCK), largest)
    return runner.totals([partial(_run, job) for job in jobs], trials, block, given=given, gpu_blocks=8)


def _run(job: Job, block: range) -> Folds:
    job(folds := Folds(block), block)
    return folds


def over(top: Sample, bottom: Sample | float) -> Sample:
    """A ratio, which is unknown where there were no cases."""
    return top / np.where(bottom, bottom, np.nan)


def error(sample: Sample) -> float:
    """The standard error."""
    if (folds := len(sample) - 1) < 2:
        return inf
    apart = sample[1:] - sample[1]
    squares = float(apart @ apart - apart.sum() ** 2 / folds)
    return sqrt(max(squares, 0) * (folds - 1) / folds) if isfinite(squares) else inf


def estimate(sample: Sample) -> Estimate:
    """A handful of trials could agree by luck, so they bound nothing."""
    value = float(sample[0])
    folds = len(sample) - 1
    reach = student(folds - 1) * error(sample) if folds >= _FEWEST_FOLDS else inf
    return UNKNOWN if isnan(value) else Estimate(value, value - reach, value + reach)


def mean(sums: Sample, cases: Sample, bounds: tuple[float, float]) -> Estimate:
    """Widened, as every mean is, for results too rare to have come up."""
    if not cases[0]:
        return UNKNOWN
    means = over(sums, cases)
    folds = int(np.count_nonzero(cases[1:] != cases[0]))
    spread = error(means)
    variance = Fraction(spread**2 * (folds - 1) / folds) if isfinite(spread) else Fraction()
    return bounded(Fraction(means[0]), variance, folds, bounds, 1, int(cases[0]))


def share(hits: Sample, cases: Sample) -> Estimate:
    """Wilson's interval, at the number of independent cases that would vary as much as the folds do."""
    if not cases[0]:
        return UNKNOWN
    value = float(hits[0] / cases[0])
    spread = error(over(hits, cases))
    folds = len(hits) - 1
    if not isfinite(spread):
        return chance(value, 1)
    if spread < 1e-12:
        return chance(value, folds if folds < FOLDS else float(cases[0]))
    return chance(value, value * (1 - value) * (Z / student(folds - 1) / spread) ** 2)


def counted(cases: Sample, name: str = "cases") -> dict[str, Any]:
    """The columns that say how much lies behind a row."""
    return {name: round(cases[0]), "thin": bool(cases[0] < THIN)}


def fitted(products: Sample) -> Sample:
    """Least squares from `Folds.cross`: the constant, then each row's weight, or NaN where the data cannot tell it."""
    products = np.moveaxis(products, -1, 0)
    inverse = np.linalg.pinv(products[:, :-1, :-1], rtol=1e-11, hermitian=True)
    is_known = np.abs(np.diagonal(inverse @ products[:, :-1, :-1], axis1=1, axis2=2) - 1) < 1e-6
    return np.where(is_known, (inverse @ products[:, :-1, -1:])[..., 0], np.nan).T
