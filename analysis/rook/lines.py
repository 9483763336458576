"""Play out the ways to bid. Where the others all pass, several of them are one hand, which is played only once."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ...sims.engine.compiler.jit import Ints
from ...sims.engine.inference.weighting import Deals
from ...sims.play.sampler import Playouts
from ...sims.rook.compiled.hand import IS_MOON, WINNING_BID
from ...sims.rook.compiled.sampler import RookSampler
from ...sims.rook.play import MOON, Call


class Lines(NamedTuple):
    """Outcomes as [row, plan or bid, deal]."""

    by_steps: Ints  # from a pass up; for a dealer who must bid, the least bid
    jumps: Ints
    alone: Ints  # each bid, if the others all pass
    at_least: Playouts  # the same for the least bid, with more of what happened


def play_lines(
    sampler: RookSampler, limits: Ints | None, bids: Sequence[Call], higher: Sequence[int], deals: Deals
) -> Lines:
    """Of the bids, the least is played and those at the places `higher`. The rest have void rows."""
    at_least = sampler.playouts(np.array([sampler.move_for(bids[0])]), deals)
    jumps = np.repeat(at_least.outcome, len(bids), axis=1)
    raised = _raised(bids[0], jumps[:, 0])
    by_steps = np.repeat(at_least.outcome, 1 if limits is None else len(limits), axis=1)
    if limits is not None:
        by_steps[:, :1] = sampler.after_plans(limits[:1], deals)
        by_steps[:, 1:, raised] = sampler.after_plans(limits[1:], deals.where(raised))
    if len(raised):
        for whole, part in zip(at_least, sampler.left_with(bids[0], deals.where(raised)), strict=True):
            whole[..., raised] = part
    alone = np.repeat(at_least.outcome, len(bids), axis=1)
    for place in higher:
        alone[:, place] = jumps[:, place] = sampler.after_call(bids[place], deals, others_pass=False)
        raised = _raised(bids[place], jumps[:, place])
        alone[:, place, raised] = sampler.after_call(bids[place], deals.where(raised), others_pass=True)
    return Lines(by_steps, jumps, alone, at_least)


def _raised(bid: Call, outcome: Ints) -> Ints:
    """The deals in which someone went past the bid."""
    return np.flatnonzero((bid != MOON) & ((outcome[WINNING_BID] != bid) | (outcome[IS_MOON] != 0)))
