"""How `strong` values a bid: its network gives the chance of each number of tricks, and the score table does the rest.

The odds of taking `t` tricks after bidding `b` are 2 to the power of a sum of outputs, which `terms_of_odds` picks.
The last output adds what the own score leaves out: the harm done to the others, and what the standings call for.
"""

import numpy as np

from ....engine.bits import choose, shift_down, times
from ....engine.compiler.jit import Ints, Record, inline, stage, vectorised
from ....engine.lanes import OUTPUTS, in_use
from ....learned import options
from ....learned.inputs import within
from ....learned.layers import ONE, WEIGHT_BITS
from ....learned.network import Shape, read_options
from ....learned.stages import LEANING
from ..forehead import chance_of_trick
from . import bid_inputs
from .bid_inputs import SURE

FIRST_SHAPE = Shape(bid_inputs.FIRST_POSITION, bid_inputs.FIRST_OPTION, trunk=128, joint=64, head=32)
SHAPE = Shape(bid_inputs.POSITION, bid_inputs.OPTION, trunk=128, joint=64, head=32)

_NEAR = 5  # misses up to this size have an output each, from 0; each trick beyond adds one of the next two
_FEWER, _MORE, _NONE, _ALL = range(2 * _NEAR + 1, 2 * _NEAR + 5)
BESIDES = OUTPUTS - 1
_TOP, _ODDS, _SUM = range(1, 4)  # rows of the notes, after the SURE tricks
_MOST_LEANED = 2  # tricks from the best bid


def terms_of_odds(cards: int) -> Ints:
    """[bid, tricks, output]: how many times the output counts."""
    bids, tricks = np.indices((cards + 1, cards + 1))
    terms: Ints = np.eye(OUTPUTS, dtype=np.int64)[(tricks - bids).clip(-_NEAR, _NEAR) + _NEAR]
    terms[..., _FEWER] = np.maximum(bids - tricks - _NEAR, 0)
    terms[..., _MORE] = np.maximum(tricks - bids - _NEAR, 0)
    terms[..., _NONE] = tricks == 0
    terms[..., _ALL] = tricks == cards
    return terms


@stage
def value_bids(view: Record, public: Record, weights: Record) -> None:
    scratch = view.scratch
    for lane in range(view.count):
        scratch.sizes[lane] = public.cards + 1
        for bid in range(public.cards + 1):
            scratch.moves[lane, bid] = bid
    options.line_up(view, scratch)
    if public.forehead:
        _value_unseen_card(view, public, weights)
        return
    bid_inputs.describe_positions(scratch.lined_up, public, weights, scratch.position)
    options.begin(scratch, weights.bid)
    for bid in range(public.cards + 1):
        bid_inputs.describe_bids(scratch.lined_up, public, weights, bid, scratch.option)
        read_options(scratch, weights.bid, scratch.lined_up.count, OUTPUTS)
        _add_odds(scratch.lined_up, scratch.outputs, public.cards, bid, weights.payoffs[bid])
        for place in range(scratch.lined_up.count):
            expected = scratch.lined_up.notes[_SUM, place] // scratch.lined_up.notes[_ODDS, place]
            expected += choose(weights.version > 1, scratch.outputs[BESIDES, place], 0)
            is_legal = scratch.lined_up.legal[place] >> bid & 1 != 0
            scratch.values[scratch.order[place], bid] = choose(is_legal, expected, options.BARRED)
        options.record_sample(scratch, public, weights.bid, weights.samples, bid)


@stage
def lean(view: Record, public: Record) -> None:
    values = view.scratch.values
    for lane in range(view.count):
        best = 0
        for bid in range(public.cards + 1):
            best = choose(values[lane, bid] > values[lane, best], bid, best)
        for bid in range(public.cards + 1):
            tilt = view.notes[LEANING, lane] * within(bid - best, -_MOST_LEANED, _MOST_LEANED)
            values[lane, bid] += choose(values[lane, bid] == options.BARRED, 0, tilt)


@stage
def _value_unseen_card(view: Record, public: Record, weights: Record) -> None:
    """The network knows nothing of the forehead hand, whose chance can be counted."""
    for lane in range(view.count):
        chance = chance_of_trick(view, public, lane, True)
        for bid in range(2):
            expected = (chance * weights.payoffs[bid, 1] + (ONE - chance) * weights.payoffs[bid, 0]) // ONE
            view.scratch.values[lane, bid] = choose(view.legal[lane] >> bid & 1 != 0, expected, options.BARRED)


@stage
def _add_odds(view: Record, outputs: Ints, cards: int, bid: int, payoffs: Ints) -> None:
    """Sum the odds of every number of tricks, and those odds times its payoff. Unbeatable trumps are sure tricks."""
    lanes = vectorised(in_use(view))
    sure = view.notes[SURE]
    top = view.notes[_TOP]
    for i in range(lanes):
        top[i] = options.BARRED
        view.notes[_ODDS, i] = 0
        view.notes[_SUM, i] = 0
    for tricks in range(cards + 1):
        for i in range(lanes):
            top[i] = choose(tricks < sure[i], top[i], max(top[i], _power(outputs, i, cards, bid, tricks)))
    for tricks in range(cards + 1):
        payoff = payoffs[tricks]
        for i in range(lanes):
            odds = choose(tricks < sure[i], 0, _halved(top[i] - _power(outputs, i, cards, bid, tricks)))
            view.notes[_ODDS, i] += odds
            view.notes[_SUM, i] += times(odds, payoff)


@inline
def _power(outputs: Ints, i: int, cards: int, bid: int, tricks: int) -> int:
    miss = within(tricks - bid, -_NEAR, _NEAR)
    power = outputs[_NEAR + miss, i] + times(abs(tricks - bid - miss), outputs[choose(miss < 0, _FEWER, _MORE), i])
    return int(power + times(int(tricks == 0), outputs[_NONE, i]) + times(int(tricks == cards), outputs[_ALL, i]))


@inline
def _halved(halvings: int) -> int:
    """2^16, halved so many times: a parabola fills in between whole numbers, to 3 parts in 1,000."""
    steps = within(halvings >> WEIGHT_BITS, 0, 20 * ONE)
    part = steps & ONE - 1
    return shift_down((1 << 16) - times(part, 172 - (times(part, 44) >> 8)), steps >> 8)
