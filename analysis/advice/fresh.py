"""Some choices on fresh deals, as more deals are added and the hopeless choices are dropped."""

from collections.abc import Callable, Iterable, Mapping

import numpy as np

from ...sims.engine.inference.weighting import Floats
from .spread import Spread

# Some choices on a range of fresh deals: for each measure a row for each of them, and then the deals' weights.
Fresh = Callable[[list[int], range], tuple[Mapping[str, Floats], Floats]]


class FreshDeals:
    def __init__(self, fresh: Fresh, choices: Iterable[int], measures: Iterable[str]) -> None:
        self._fresh = fresh
        self.left = list(choices)
        self.values = {name: np.zeros((len(self.left), 0)) for name in measures}  # a row for each that is left
        self._weights = np.zeros(0)

    @property
    def deals(self) -> int:
        return len(self._weights)

    def add(self, block: range) -> None:
        more, weights = self._fresh(self.left, block)
        self.values = {name: np.hstack([values, more[name]]) for name, values in self.values.items()}
        self._weights = np.append(self._weights, weights)

    def keep(self, places: list[int]) -> None:
        """Those at these places among the ones that are left, in this order."""
        self.left = [self.left[place] for place in places]
        self.values = {name: values[places] for name, values in self.values.items()}

    def spreads(self) -> dict[str, Spread]:
        return {name: Spread.of(values, self._weights) for name, values in self.values.items()}
