"""How high to go: the best of the plans "outbid the opponents by the least step, up to N".

Plans are numbered from 0, which passes at once. Fresh deals are added until another seed would hardly move the answer.
"""

import numpy as np

from ...sims.engine.compiler.jit import Ints
from ...sims.engine.inference.weighting import Floats
from ..advice.choosing import RULED_OUT, Fresh
from ..advice.spread import Spread

_FLAT = 0.1  # as a share of a tie: a higher plan that gains less is one that the opponents hardly ever force
_RESAMPLES = 400
_STEADY = 0.98  # the share of them that must be within a step
_MOST_DEALS = 32_000
_MOST_TIMES = 16  # the deals that valued the plans


def best_plan(valued: Spread, deals: int, measure: str, tie: float, fresh: Fresh) -> int:
    """`valued` has every plan, on so many deals. A plan that gains no more than `tie` on a pass does not beat it."""
    plans = np.arange(len(valued.means))
    spread = valued
    most = min(_MOST_TIMES * deals, _MOST_DEALS)
    values = np.zeros((len(plans), 0))
    weights = np.zeros(0)
    while not _is_steady(spread, plans, tie) and len(weights) < most:
        kept = [0, *spread.near(range(1, len(plans)), RULED_OUT, _FLAT * tie)]
        plans = plans[kept]
        block = range(len(weights), min(max(2 * len(weights), 2 * deals), most))
        more, more_weights = fresh(plans.tolist(), block)
        values = np.hstack([values[kept], more[measure]])
        weights = np.append(weights, more_weights)
        spread = Spread.of(values, weights)
    return int(plans[_best(spread.means[None], tie)[0]])


def _best(means: Floats, tie: float) -> Ints:
    """For each row of means, the place of the best plan."""
    top = means.max(axis=1, keepdims=True)
    lowest = (means >= top - _FLAT * tie).argmax(axis=1)
    return np.where(top[:, 0] > means[:, 0] + tie, lowest, 0)


def _is_steady(spread: Spread, plans: Ints, tie: float) -> bool:
    """Whether means that differ from these by their own noise would give the same plan, or one beside it."""
    found = plans[_best(spread.means[None], tie)[0]]
    others = plans[_best(spread.resampled(_RESAMPLES), tie)]
    return bool(np.mean((np.abs(others - found) <= 1) & ((others == 0) == (found == 0))) >= _STEADY)
