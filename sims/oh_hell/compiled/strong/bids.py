"""How `strong` values a bid: its network gives the chance of each number of tricks, and the score table does the rest.

The odds of taking `t` tricks after bidding `b` are 2 to the power of a sum of outputs, which `terms_of_odds` picks.
"""

import numpy as np

from ....engine import bits
from ....engine.bits import EACH_SEAT, byte, choose, count, shift_down, times, total
from ....engine.compiler.jit import Ints, Record, inline, stage, vectorised
from ....engine.deal import everyone
from ....engine.lanes import OUTPUTS, in_use
from ....learned import options
from ....learned.inputs import fading, some, within
from ....learned.layers import ONE, WEIGHT_BITS, put
from ....learned.network import Shape, read_options
from ..forehead import chance_of_trick
from ..terms import HIGHEST_BIDDER
from .inputs import about_costs, about_hand

_POSITION = 86
_OPTION = 20
SHAPE = Shape(_POSITION, _OPTION, trunk=128, joint=64, head=32)

_NEAR = 5  # misses up to this size have an output each, from 0; each trick beyond adds one of the next two
_FEWER, _MORE, _NONE, _ALL = range(2 * _NEAR + 1, 2 * _NEAR + 5)
_SURE, _TOP, _ODDS, _SUM = range(4)  # rows of the notes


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
    if public.forehead:
        _value_unseen_card(view, public, weights)
        return
    options.line_up(view, scratch)
    _describe_positions(scratch.lined_up, public, weights, scratch.position)
    options.begin(scratch, weights.bid)
    for bid in range(public.cards + 1):
        _describe_bids(scratch.lined_up, public, bid, weights.costs[bid], scratch.option)
        read_options(scratch, weights.bid, scratch.lined_up.count, OUTPUTS)
        _add_odds(scratch.lined_up, scratch.outputs, public.cards, bid, weights.payoffs[bid])
        for place in range(scratch.lined_up.count):
            expected = scratch.lined_up.notes[_SUM, place] // scratch.lined_up.notes[_ODDS, place]
            is_legal = scratch.lined_up.legal[place] >> bid & 1 != 0
            scratch.values[scratch.order[place], bid] = choose(is_legal, expected, options.BARRED)
        options.record_sample(scratch, public, weights.bid, weights.samples, bid)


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
    sure = view.notes[_SURE]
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


@stage
def _describe_positions(view: Record, public: Record, weights: Record, rows: Ints) -> None:
    cards = public.cards
    players = public.players
    seat = view.seat[0]  # the same seat bids in every lane
    heard = choose(public.sealed != 0, 0, seat)
    earlier = everyone(heard) * (heard > 0)
    claims = ONE * heard * cards // players
    share = ONE * cards // players
    leader = max(public.first_lead, 0)
    general = (
        (some(cards) >> 1, fading(cards - 1), cards == 1, cards == 2, cards == 3, share >> 2, weights.dealt[0]),
        (some(players) >> 1, fading(players - 2), players == 2, some(heard), some(players - 1 - heard), heard == 0),
        (seat == players - 1, seat == players - 2, public.hooked != 0, public.sealed != 0, public.must_break != 0),
        (public.first_lead == HIGHEST_BIDDER, seat == public.first_lead, (seat + 1) % players == public.first_lead),
        (leader == 0, about_costs(weights.costs[0])[2], about_costs(weights.costs[1])[1:3]),
        within(weights.payoffs[1, 1] - weights.payoffs[0, 0] >> 12, -2 * ONE, 2 * ONE),
    )
    for i in range(vectorised(in_use(view))):
        hand = view.hand[i]
        trumps = view.trumps[i]
        bids = view.bids[i]
        unseen = public.deck & ~(hand | view.aside[i])
        sides = hand & ~trumps
        claimed = total(bids)
        view.notes[_SURE, i] = count(hand & trumps & bits.over_all(unseen))
        # With one card, all turns on how many unseen cards beat it.
        rivals = count(unseen & (bits.suits_in(hand) & bits.above(hand) | choose(sides == 0, 0, trumps)))
        inputs = (
            general,
            about_hand(hand, trumps, unseen),
            (
                _ranks(sides, 12, 1),
                _ranks(sides, 11, 1),
                _ranks(sides, 10, 1),
                _ranks(sides, 8, 2),
                _ranks(sides, 5, 3),
            ),
            (_ranks(hand & trumps, 9, 4), _ranks(hand & trumps, 5, 4), _ranks(sides, 0, 2)),
            (
                some(claimed) >> 1,
                within(ONE * claimed - claims >> 1, -1024, 1024),
                some(within(cards - claimed, -2, 6)),
            ),
            (some(count(earlier & ~bits.exceeds(bids, 0))), some(count(bits.exceeds(bids, EACH_SEAT))), claimed == 0),
            (some(byte(bids, 0)), byte(bids, 0) != 0, some(byte(bids, max(seat - 1, 0))), some(byte(bids, 1))),
            (choose(cards == 1, some(rivals) >> 1, 0), choose(cards == 1, min(16 * times(rivals, players), 1024), 0)),
            choose(cards == 1, fading(times(rivals, players - 1) >> 4), 0),
        )
        put(rows, i, _POSITION, inputs)


@inline
def _ranks(cards: int, lowest: int, many: int) -> int:
    return 2 * some(count(cards & bits.all_suits((1 << many) - 1 << lowest)))


@stage
def _describe_bids(view: Record, public: Record, bid: int, costs: int, rows: Ints) -> None:
    cards = public.cards
    players = public.players
    own = (
        (some(bid), bid == 0, bid == 1, bid == 2, bid == 3, bid == cards, fading(cards - bid), ONE * bid // cards),
        (within(ONE * bid - ONE * cards // players >> 1, -1024, 1024), about_costs(costs)),
    )
    for i in range(vectorised(in_use(view))):
        spare = cards - bid - total(view.bids[i])
        leads = (public.first_lead == HIGHEST_BIDDER) & (bits.exceeds(view.bids[i] + EACH_SEAT, bid * EACH_SEAT) == 0)
        beyond_trumps = within(bid - count(view.hand[i] & view.trumps[i]), -6, 6)
        inputs = (
            own,
            (some(within(spare, -8, 8)), spare == 0, spare == 1, spare == -1, leads),
            (some(beyond_trumps), fading(max(bid - view.notes[_SURE, i], 0))),
        )
        put(rows, i, _OPTION, inputs)
