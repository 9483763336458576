"""What the network for bids is told. The hints came with the second format of weights."""

from ....engine import bits
from ....engine.bits import EACH_SEAT, byte, choose, count, times, top, total
from ....engine.compiler.jit import Ints, Record, inline, stage, vectorised
from ....engine.deal import everyone
from ....engine.lanes import in_use
from ....engine.tricks import beating
from ....learned.inputs import decay, fading, height, some, within
from ....learned.layers import ONE, put
from ..hand import card_shown
from ..standings import RIVAL, RIVALRY
from ..terms import HIGHEST_BIDDER, NOBODY
from .inputs import about_costs, about_hand, about_standings, beyond_even, if_final, lead_of

FIRST_POSITION = 86
FIRST_OPTION = 20
POSITION = 112
OPTION = 24
SURE, _OUTLOOK = 0, 4  # rows of the notes


@stage
def describe_positions(view: Record, public: Record, weights: Record, rows: Ints) -> None:
    _describe_positions(view, public, weights, rows)
    if weights.version > 1:
        for lane in range(view.count):
            view.notes[_OUTLOOK, lane] = public.outlooks[view.seat[lane], view.lane[lane]]
        _hint_at_positions(view, public, weights, rows)


@stage
def describe_bids(view: Record, public: Record, weights: Record, bid: int, rows: Ints) -> None:
    _describe_bids(view, public, bid, weights.costs[bid], rows)
    if weights.version > 1:
        _hint_at_bids(view, public, weights, bid, rows)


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
        view.notes[SURE, i] = count(hand & trumps & bits.over_all(unseen))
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
        put(rows, i, 0, FIRST_POSITION, inputs)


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
            (some(beyond_trumps), fading(max(bid - view.notes[SURE, i], 0))),
        )
        put(rows, i, 0, FIRST_OPTION, inputs)


@stage
def _hint_at_positions(view: Record, public: Record, weights: Record, rows: Ints) -> None:
    players = public.players
    seat = view.seat[0]
    keeper = max(public.keeper, 0)
    fair = ONE // players
    even = ONE // (players - 1)
    each = weights.dealt[0] // (players - 1)
    rules = (
        (public.must_trump != 0, public.must_beat != 0, public.turned_late != 0, public.over_hook != 0),
        (public.opens_plainly != 0, some(52 - count(public.deck)) >> 3, seat == public.keeper),
    )
    for i in range(vectorised(in_use(view))):
        outlook = view.notes[_OUTLOOK, i]
        hand = view.hand[i]
        trumps = view.trumps[i]
        unseen = public.deck & ~(hand | view.aside[i])
        rival = byte(outlook, RIVAL)
        rivalry = beyond_even(outlook, RIVALRY, even)
        kept = choose((public.keeper == NOBODY) | (seat == keeper), 0, card_shown(view.shown[i], keeper))
        fourth = hand & trumps
        for _ in range(3):
            fourth ^= top(fourth)
        high = bits.over_all(unseen ^ bits.tops(unseen))
        low = bits.under_all(bits.without_bottoms(bits.without_bottoms(unseen)))
        awkward = hand & ~trumps & ~bits.suits_in(hand & low)
        inputs = (
            rules,
            about_standings(outlook, fair, even),
            (choose(rival < seat, rivalry, 0), choose(rival == players - 1, rivalry, 0)),
            times(rivalry, byte(view.bids[i], rival)) >> 1,
            (height(kept, unseen & trumps), (public.cards == 1) & (kept & beating(hand, trumps) != 0)),
            (height(top(fourth), unseen & trumps), some(count(awkward)), some(count(awkward & high))),
            (some(count(hand & trumps & low)), some(count(bits.bottoms(hand & ~trumps)))),
            decay(times(count(unseen & trumps), each)),
        )
        put(rows, i, FIRST_POSITION, POSITION, inputs)


@stage
def _hint_at_bids(view: Record, public: Record, weights: Record, bid: int, rows: Ints) -> None:
    """Where the seat would stand, with the bid made, if the rival missed an ordinary bid, and if it made one."""
    usual = min(public.cards // public.players + 1, public.cards)
    made = weights.payoffs[bid, bid]
    over_missed = within(made - weights.payoffs[usual - 1, usual] >> 12, -4 * ONE, 4 * ONE)
    over_made = within(made - weights.payoffs[usual - 1, usual - 1] >> 12, -4 * ONE, 4 * ONE)
    is_before_hook = (public.hooked != 0) & (view.seat[0] == public.players - 2)
    for i in range(vectorised(in_use(view))):
        outlook = view.notes[_OUTLOOK, i]
        lead = lead_of(outlook)
        barred = public.cards - bid - total(view.bids[i])
        inputs = (
            if_final(outlook, within(2 * (lead + over_missed), -ONE, ONE)),
            if_final(outlook, within(4 * (lead + over_made), -ONE, ONE)),
            choose(is_before_hook & (barred >= 0), fading(abs(barred - usual + 1)), 0),
            some(max(view.notes[SURE, i] - bid, 0)),
        )
        put(rows, i, FIRST_OPTION, OPTION, inputs)
