"""Find the best of several moves cheaply: each round of deals goes only to those that may yet be best."""

from collections.abc import Callable, Sequence

import numpy as np

from ...sims.engine.inference.weighting import Floats
from .choosing import RULED_OUT

Values = Callable[[Sequence[int], range], tuple[Floats, Floats]]  # a row for each of these choices, and the weights


def race(values: Values, choices: int, rounds: Sequence[int]) -> int:
    """The winner. Luck had a part in picking it, so value it on deals past `sum(rounds)`."""
    left = np.arange(choices)
    seen = np.zeros((choices, 0))
    weights = np.zeros(0)
    for size in rounds:
        if len(left) == 1:
            break
        more, more_weights = values(left.tolist(), range(len(weights), len(weights) + size))
        seen = np.hstack([seen, more])
        weights = np.append(weights, more_weights)
        gaps = seen[np.argmax(seen @ weights)] - seen
        behind = gaps @ weights / weights.sum()
        errors = np.linalg.norm((gaps - behind[:, None]) * weights, axis=1) / weights.sum()
        kept = [each for each in np.argsort(behind, kind="stable") if behind[each] <= RULED_OUT * errors[each]]
        left, seen = left[kept], seen[kept]
    return int(left[0])
