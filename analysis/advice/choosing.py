"""Choose among moves that have been valued, without flattering the winner.

The deals that value the moves only rule out those that are clearly behind. The rest are played again on fresh deals,
which choose among them. A tie goes to the plainest.
"""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from ...sims.engine.inference.weighting import Floats
from ..stats.estimates import Z
from .raced import Raced
from .racing import rounds
from .spread import RULED_OUT, Spread

# Some choices on a range of fresh deals: for each measure a row for each of them, and then the deals' weights.
Fresh = Callable[[list[int], range], tuple[dict[str, Floats], Floats]]
# Measures in order of importance, each with the widest gap that may count as a tie.
Criteria = Mapping[str, float]

_FEWEST_DEALS = 200
_MOST_DEALS = 8000


class Chosen(NamedTuple):
    best: int
    rivals: list[int]  # those that no deals have told from it


def choose(valued: Raced, plainest_first: Sequence[int], criteria: Criteria, fresh: Fresh) -> Chosen:
    left = [each for each in plainest_first if each in valued.left]
    left, is_settled = _screened({name: valued.final.spread(name) for name in criteria}, left)
    if is_settled:
        return Chosen(left[0], left[1:])
    deals = min(max(valued.deals(left[0]), _FEWEST_DEALS), _MOST_DEALS)
    seen = {name: np.zeros((len(left), 0)) for name in criteria}
    weights = np.zeros(0)
    for block in rounds(-(-deals // 4), 4, deals):
        more, more_weights = fresh(left, block)
        seen = {name: np.hstack([seen[name], more[name]]) for name in criteria}
        weights = np.append(weights, more_weights)
        kept, is_settled = _screened(_spreads(seen, weights), list(range(len(left))))
        seen = {name: values[kept] for name, values in seen.items()}
        left = [left[place] for place in kept]
        if is_settled:
            break
    best, rivals = _plainest(_spreads(seen, weights), criteria, len(left))
    return Chosen(left[best], [left[place] for place in rivals])


def _spreads(seen: Mapping[str, Floats], weights: Floats) -> dict[str, Spread]:
    return {name: Spread.of(values, weights) for name, values in seen.items()}


def _screened(spreads: Mapping[str, Spread], choices: list[int]) -> tuple[list[int], bool]:
    """Those that may be best, and whether more deals would be of no use. A later measure only parts exact equals."""
    for spread in spreads.values():
        choices = spread.level(choices, RULED_OUT)
        if not spread.are_same(choices):
            return choices, False
    return choices, True


def _plainest(spreads: Mapping[str, Spread], criteria: Criteria, count: int) -> Chosen:
    tied = close = list(range(count))
    for name, spread in spreads.items():
        tied = spread.level(tied, Z, criteria[name])
        leader = spread.leader(tied)
        close = [each for each in close if spread.gap(leader, each) <= Z * spread.error(leader, each)]
    return Chosen(tied[0], [each for each in close if each != tied[0]])
