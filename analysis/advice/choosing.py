"""Choose among moves that have been valued, without flattering the winner.

The deals that value the moves only rule out those that are clearly behind. The rest are played again on fresh deals,
which choose among them. A tie goes to the plainest.
"""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from ..stats.estimates import Z
from .fresh import Fresh, FreshDeals
from .raced import Raced
from .racing import rounds
from .spread import RULED_OUT, Spread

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
    played = FreshDeals(fresh, left, criteria)
    for block in rounds(-(-deals // 4), 4, deals):
        played.add(block)
        kept, is_settled = _screened(played.spreads(), list(range(len(played.left))))
        played.keep(kept)
        if is_settled:
            break
    best, rivals = _plainest(played.spreads(), criteria, len(played.left))
    return Chosen(played.left[best], [played.left[place] for place in rivals])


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
