"""Each round of deals goes only to the choices that may yet be best."""

from collections.abc import Callable, Iterable, Iterator, Sequence

import numpy as np

from ...sims.engine.compiler.jit import Ints
from ...sims.engine.inference.weighting import Floats
from .company import FEWEST_DEALS, kinds_in
from .fresh import FreshDeals
from .raced import Raced
from .spread import RULED_OUT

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

    def fresh(left: list[int], block: range) -> tuple[dict[str, Floats], Floats]:
        rows, weights = values(left, block)
        return {"worth": rows}, weights

    played = FreshDeals(fresh, range(choices), ["worth"])
    for block in blocks:
        if len(played.left) <= wanted:
            break
        played.add(block)
        spread = played.spreads()["worth"]
        ranked = spread.ranked()
        level = spread.level(ranked, RULED_OUT)
        behind = [each for each in ranked if each not in level]
        played.keep(level + behind[: max(wanted - len(level), 0)])
        if ends_if_same and not np.ptp(played.values["worth"], axis=0).any():
            break
    return played.left[:wanted]
