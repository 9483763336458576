"""A choice that has been made, beside the others: what they give up, and whether other company would change it."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Any

from ..stats.estimates import Estimate
from ..stats.frames import deferred
from .company import FEWEST_DEALS, kinds_in
from .comparison import Averages, Comparison
from .raced import Raced

if TYPE_CHECKING:
    import pandas as pd

_CHANGED = 3  # standard errors, since several choices are looked at in each kind of company


@dataclass(frozen=True)
class Verdict:
    comparison: Raced
    measure: str  # that it was made by: "win" or "score"
    tie: float  # a smaller gap in that measure does not matter
    best: int
    rivals: Sequence[int]  # those that the choosing could not tell from it

    @cached_property
    def order(self) -> list[int]:
        """The best first, and then the rest by their worth."""
        payoffs = self.comparison.payoffs(self.measure, "score")
        return sorted(range(len(payoffs)), key=lambda each: (each == self.best, payoffs[each]), reverse=True)

    @cached_property
    def costs(self) -> list[Estimate]:
        return self.comparison.costs(self.measure, self.best)

    @cached_property
    def too_close(self) -> list[int]:
        return sorted(each for each in self.rivals if self.costs[each].low <= 0)

    @property
    def seen(self) -> Averages:
        """What was counted for the reasons. It holds for the best choice, and for the deals themselves."""
        return self.comparison.seen(self.best)

    def seen_beside(self, other: int) -> Averages:
        """The same, for another choice too."""
        return self.comparison.seen(self.best, other)

    def columns(self, **certain: str) -> list[dict[str, Any]]:
        """For each choice its cost and, given the standings, win and win_cost. `certain` has each column's measure."""
        comparison = self.comparison
        columns: dict[str, list[Any]] = {"cost": comparison.costs("score", self.best)}
        if "win" in comparison:
            columns |= {"win": comparison["win"], "win_cost": comparison.costs("win", self.best)}
        columns["certain"] = [comparison.certain(each, **certain, win="win") for each in range(len(self.costs))]
        columns["deals"] = [*map(comparison.deals, range(len(self.costs)))]
        return [dict(zip(columns, each, strict=True)) for each in zip(*columns.values(), strict=True)]

    def by_table(self, move: Callable[[int], Any], choices: Sequence[int] | None = None) -> pd.DataFrame:
        """The best of these choices in each kind of company. It is the usual one, unless another is clearly better."""
        rows = []
        for table, among in kinds_in(self.comparison.final).items():
            best = self._best_among(among, choices or self.comparison.left)
            gain = Estimate(0.0, 0.0, 0.0) if best == self.best else among.costs(self.measure, best)[self.best]
            rows.append({"table": table, "best": move(best), "gain": gain})
        return deferred(rows)

    def _best_among(self, among: Comparison, choices: Sequence[int]) -> int:
        if among.ratios.effective < FEWEST_DEALS:
            return self.best
        spread = among.spread(self.measure)
        better = [
            each
            for each in choices
            if spread.gap(each, self.best) > max(_CHANGED * spread.error(each, self.best), self.tie)
        ]
        return spread.leader(better) if better else self.best
