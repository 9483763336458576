"""How high to go: the best of the plans "outbid the opponents by the least step, up to N".

Plans are numbered from 0, which passes at once. Fresh deals are added until another seed would hardly move the answer.
"""

import numpy as np
from numpy.typing import NDArray

from ...sims.engine.compiler.jit import Ints
from ...sims.engine.inference.weighting import Floats
from ..advice.comparison import Measure
from ..advice.fresh import Fresh, FreshDeals
from ..advice.raced import Raced
from ..advice.spread import RULED_OUT, Spread

_FLAT = 0.1  # as a share of a tie: a higher plan that gains less is one that the opponents hardly ever force
_RESAMPLES = 400
_STEADY = 0.98  # the share of them that must be within a step
_MOST_DEALS = 32_000
_MOST_TIMES = 16  # the deals that valued the plans
_PUSH_PARTS = 3  # what a push counts for
_WHOLE_PARTS = 5


def firm_name(measure: str) -> str:
    return f"firm {measure}"


def firm(measure: Measure, bought: NDArray[np.bool]) -> Measure:
    """Each plan's gain on a pass, counting only part of what it gains where it does not buy the contract.

    That is a push, and pays only as long as the opponents overbid as the model's do.
    """
    gains = measure.values[: len(bought)] - measure.values[0]
    return Measure(gains * np.where(bought, _WHOLE_PARTS, _PUSH_PARTS), unit=measure.unit * _WHOLE_PARTS)


def best_plan(lines: Raced, measure: str, tie: float, fresh: Fresh) -> int:
    """The plans are the first of the lines. One whose firm gain is no more than `tie` does not beat a pass."""
    gains = lines.final.spread(firm_name(measure))
    plans = FreshDeals(fresh, range(len(gains.means)), [measure, firm_name(measure)])
    worth = lines.final.spread(measure).first(len(plans.left))
    deals = lines.deals(0)
    most = min(_MOST_TIMES * deals, _MOST_DEALS)
    while not _is_steady(worth, gains, np.array(plans.left), tie) and plans.deals < most:
        plans.keep([0, *worth.near(range(1, len(plans.left)), RULED_OUT, _FLAT * tie)])
        plans.add(range(plans.deals, min(2 * max(plans.deals, deals), most)))
        worth, gains = plans.spreads().values()
    return plans.left[int(_best(worth.means[None], gains.means[None], tie)[0])]


def _best(worth: Floats, gains: Floats, tie: float) -> Ints:
    """For each row of means, the place of the best plan."""
    top = worth.max(axis=1, keepdims=True)
    lowest = (worth >= top - _FLAT * tie).argmax(axis=1)
    return np.where(gains[range(len(gains)), lowest] > tie, lowest, 0)


def _is_steady(worth: Spread, gains: Spread, plans: Ints, tie: float) -> bool:
    """Whether means that differ from these by their own noise would give the same plan, or one beside it."""
    found = plans[_best(worth.means[None], gains.means[None], tie)[0]]
    others = plans[_best(worth.resampled(_RESAMPLES), gains.resampled(_RESAMPLES), tie)]
    return bool(np.mean((np.abs(others - found) <= 1) & ((others == 0) == (found == 0))) >= _STEADY)
