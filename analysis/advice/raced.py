"""Choices that were played in rounds, with the hopeless dropped on the way, read as one comparison.

A dropped choice has only the early deals. Their luck shows in the choices that went on, so its figures are corrected by
the one of those that is most like it. Its intervals are widened for having been looked at in every round.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from ..stats.estimates import Estimate
from .comparison import Averages, Comparison, half_width
from .spread import Spread

_WIDENING = 1.15
_DIGITS = 9  # beyond which a correction is only rounding


@dataclass(frozen=True)
class Raced:
    totals: Sequence[Comparison]  # of all the deals up to the end of each round; a row is void once it is dropped
    lasted: Sequence[int]  # each choice's last round
    choices: Mapping[str, Sequence[int]] = field(default_factory=dict)  # by measure, where its rows are not one each

    @property
    def final(self) -> Comparison:
        return self.totals[-1]

    @cached_property
    def left(self) -> list[int]:
        """The choices that were played on every deal."""
        return [choice for choice, last in enumerate(self.lasted) if last == len(self.totals) - 1]

    def __contains__(self, name: str) -> bool:
        return name in self.final.rows

    def __getitem__(self, name: str) -> list[Estimate]:
        estimates = self.final[name]
        if dropped := self._dropped(name):
            spread = self.spread(name)
            for row, early in dropped.items():
                estimates[row] = early.estimate(name, spread.means[row], spread.covariance[row, row])
        return estimates

    def deals(self, choice: int) -> int:
        return self.totals[self.lasted[choice]].moments.trials

    def part(self, name: str) -> "Raced":
        return Raced([total.part(name) for total in self.totals], self.lasted)

    def seen(self, *choices: int) -> Averages:
        """What was counted for the reasons, on the deals that all of these choices were played on."""
        seen: Averages = self.totals[min(self.lasted[choice] for choice in choices)].part("seen")
        return seen

    def reached(self, *names: str) -> float:
        """The widest half-width in these measures, among the choices that are left."""
        estimates = [
            each for name in names for row, each in enumerate(self.final[name]) if row not in self._dropped(name)
        ]
        return half_width(estimates)

    def spread(self, name: str) -> Spread:
        spread = self.final.spread(name)
        lasted = np.array(self._lasted(name))
        for last in sorted(set(lasted.tolist()) - {len(self.totals) - 1}, reverse=True):
            early = self.totals[last].spread(name)
            spread = spread.joined(early, np.flatnonzero(lasted == last), np.flatnonzero(lasted > last), _WIDENING)
        return spread

    def payoffs(self, *names: str) -> Sequence[tuple[float, ...]]:
        """For each choice, a key that is higher for a better one: by the first of these measures, then the next."""
        if len(self.left) == len(self.lasted):
            return self.final.payoffs(*names)
        means = [self.spread(name).means.round(_DIGITS).tolist() for name in names if name in self]
        return list(zip(*means, strict=True))

    def costs(self, name: str, best: int) -> list[Estimate]:
        """What each choice gives up beside that one."""
        costs = self.final.costs(name, best)
        spread = self.spread(name)
        for row, last in enumerate(self._lasted(name)):
            shared = self.totals[min(last, self.lasted[best])]
            if shared is not self.final:
                gap = shared.gap(name, spread.gap(best, row), spread.error(best, row) ** 2)
                costs[row] = Estimate(0.0, 0.0, 0.0) if row == best else gap
        return costs

    def not_shown_behind(self, name: str, best: int) -> list[int]:
        """Those that are left, and whose cost would have an interval that reaches 0 if they were dropped now."""
        spread = self.final.spread(name)

        def cost(choice: int) -> Estimate:
            return self.final.gap(name, spread.gap(best, choice), (_WIDENING * spread.error(best, choice)) ** 2)

        return [choice for choice in self.left if cost(choice).low <= 0]

    def certain(self, row: int, **measures: str) -> list[str]:
        """A dropped choice has had too few deals to be sure of, unless one that went on was as constant."""
        return [column for column, name in measures.items() if name in self and self._is_certain(name, row)]

    def _is_certain(self, name: str, row: int) -> bool:
        dropped = self._dropped(name)
        if row not in dropped:
            return self.final.is_certain(name, row)
        others = (each for each in range(len(self.final.rows[name])) if each not in dropped)
        return dropped[row].is_certain(name, row) and any(self.final.is_certain(name, each) for each in others)

    def _lasted(self, name: str) -> list[int]:
        """By row."""
        return [self.lasted[choice] for choice in self.choices.get(name, range(len(self.final.rows[name])))]

    def _dropped(self, name: str) -> dict[int, Comparison]:
        """Those rows, each with the total of its own deals."""
        return {row: self.totals[last] for row, last in enumerate(self._lasted(name)) if last < len(self.totals) - 1}
