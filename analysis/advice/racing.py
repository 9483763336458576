"""Each round of deals goes only to the choices that may yet be best."""

from collections.abc import Callable, Iterable, Iterator, Sequence

import numpy as np

from ...sims.engine.compiler.jit import Ints
from ...sims.engine.inference.weighting import Floats
from .company import FEWEST_DEALS, kinds_in
from .raced import Raced
from .spread import RULED_OUT, Spread

Values = Callable[[Sequence[int], range], tuple[Floats, Floats]]  # a row for each of these choices, and the weights

STAKES_A_GAME = 1000  # what a win counts for in a race, so that points only part choices that win equally often
DROPPED = 3  # standard errors behind the leader; more than RULED_OUT, since every round looks
_RUNNER_UP_DEALS = 4000  # the least that it gets, since the reasons speak of it


def rounds(first: int, growth: int, deals: int) -> Iterator[range]:
    """By the end of each round there have been `growth` times as many deals as before it."""
    start = 0
    stop = first
    while start < deals:
        yield range(start, min(stop, deals))
        start = stop
        stop *= growth


def stand_ins(left: Sequence[int], choices: int) -> Ints:
    """For each choice, its place among those that are left. The first of them fills the void rows of the rest."""
    places = np.zeros(choices, np.int64)
    places[list(left)] = range(len(left))
    return places


def contenders(raced: Raced, measure: str, tie: float) -> list[int]:
    """Those that are not clearly behind, and those that lead in some kind of company."""
    spread = raced.final.spread(measure)
    leader = spread.leader(raced.left)
    kept = {*spread.level(raced.left, DROPPED), *raced.not_shown_behind(measure, leader)}
    if len(kept) == 1 and raced.deals(leader) < _RUNNER_UP_DEALS:
        kept.add(spread.leader([each for each in raced.left if each != leader] or [leader]))
    for among in kinds_in(raced.final).values():
        if among.ratios.effective >= FEWEST_DEALS:
            there = among.spread(measure)
            kept.update(each for each in raced.left if there.gap(each, leader) > tie)
    return sorted(kept)


def race(
    values: Values, choices: int, blocks: Iterable[range], wanted: int = 1, *, ends_if_same: bool = False
) -> list[int]:
    """The best few in order, the earlier of equals first. Luck helped to pick them, so value them on other deals."""
    left = list(range(choices))
    seen = np.zeros((choices, 0))
    weights = np.zeros(0)
    for block in blocks:
        if len(left) <= wanted:
            break
        more, more_weights = values(left, block)
        seen = np.hstack([seen, more])
        weights = np.append(weights, more_weights)
        spread = Spread.of(seen, weights)
        ranked = spread.ranked()
        level = spread.level(ranked, RULED_OUT)
        behind = [each for each in ranked if each not in level]
        kept = level + behind[: max(wanted - len(level), 0)]
        left = [left[each] for each in kept]
        seen = seen[kept]
        if ends_if_same and not np.ptp(seen, axis=0).any():
            break
    return left[:wanted]
