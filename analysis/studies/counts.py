"""What all games' cribs do with their values: whole numbers that a player can add up."""

from collections.abc import Mapping

import numpy as np

from ..stats.folds import Sample

START = "Start with"
_STEADYING = 3.0  # so many imagined cases pull each value toward zero, which settles those that the data leave open


def whole_weights(products: Sample, unit: float) -> list[int]:
    """From `Folds.cross`: the constant and each row's value. As each is rounded, the rest are fitted again."""
    inputs = products[:-1, :-1, 0]
    target = unit * products[:-1, -1, 0]
    inputs = inputs + _STEADYING * np.diag([1e-9, *np.ones(len(inputs) - 1)])
    values = np.zeros(len(inputs))
    for last in reversed(range(len(inputs))):
        free = slice(last + 1)
        values[last] = np.rint(np.linalg.solve(inputs[free, free], (target - inputs @ values)[free])[last])
    return [int(value) for value in values]


def worked(values: Mapping[str, int], counted: Mapping[str, int]) -> str:
    """The sum for one hand, in the order of the crib's rows."""
    terms = [
        f"{'−' if values[name] < 0 else '+'} {f'{times}×' if times > 1 else ''}{abs(values[name])}"
        for name, times in counted.items()
        if times and values[name] and name != START
    ]
    total = sum(values[name] * times for name, times in counted.items())
    return " ".join([str(values[START]), *terms, "=", str(total)]).replace("-", "−")
