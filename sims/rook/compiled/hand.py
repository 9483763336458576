"""A hand of Rook in lanes: the auction, the nest and the score, around the tricks that all games share.

Auctions differ in length, so a lane whose auction is over sits idle, with nothing legal, until all are. A hand that is
thrown in goes through the tricks with no cards. The view's `shown` is the nest's face-up card, with SAID_SO where
the bidder has said that a counter was put back.
"""

import numpy as np

from ...engine.batch import TURNED, Batch, copy, fill, lane_starts, log_hands, start_hands
from ...engine.bits import SUIT_BITS, byte, choose, count, flag, minus
from ...engine.compiler.jit import Ints, Record, inline, kernel, stage, vectorised
from ...engine.deal import deal_hands, hand_among_four, stock_of
from ...engine.draws import NEW_DEAL, TURN_UP, any_of, draw
from ...engine.lanes import anywhere, in_use, row, state_record
from ...engine.seats import BID, WEIGH_BID, decide
from ...engine.tricks import playing_tricks
from ..rules import MOST_BIDS, SEATS
from .cards import discards_made, leader_after, points_in, trumps_named, with_rook_in
from .signs import read_signs
from .terms import BY_LOT, NEST, SAYS_IF_ANY, SHOWS_COUNTERS, SHOWS_TRUMPS, TO_BIDDER, TO_LAST_TRICK, VALUE_BITS, Terms

EXCHANGE = WEIGH_BID + 1  # the players' extra stage
PASSES = 0  # as an answer; during the auction, `legal` is the lowest bid that may be made
# The winning bid or 0, its seat, the exchange, for each side the points taken and the score, and two truths. A moon
# counts as the highest bid.
OUTCOME = WINNING_BID, BIDDER, EXCHANGED, TAKEN, _, SCORE, _, IS_MADE, IS_MOON = range(9)
SAID_SO = 1 << SUIT_BITS - 1

STATE = state_record(
    view_rows=["high", "bidder", "bids", "passed"],  # `bids` has each seat's last, in 16 bits; `passed` a flag for each
    terms=[*(name for name in Terms._fields if name != "value_bits"), "discarding"],  # the cards to put back now
    hidden_rows=["bid", "is_moon", "is_made"],
    calls=row(MOST_BIDS + 1 + SEATS, kind=np.int16),  # the answer at each step of the auction
    value_bits=(np.int64, VALUE_BITS),
)
# They number the decisions, past those of the cards.
_EXCHANGE_DECISION = 32
FIRST_CALL = 33
_play_tricks = playing_tricks(read_signs)


@kernel
def play_hands(states: Record, batch: Batch, lineup: Ints) -> None:
    tables = states[0].tables
    public = states[0].public
    view = tables.turn
    for first in lane_starts(batch):
        start_hands(tables, public, batch, first)
        if len(batch.hands) == 0:
            _set_nest_aside(tables, public)
            while public.saving and _renew_keys(tables, public):
                deal_hands(tables.deal, public.deck, SEATS, public.cards)
                _set_nest_aside(tables, public)
                log_hands(tables.deal, batch, first)
        if public.face_up:
            _show_face_up(tables, public)
            if len(batch.log):
                copy(view.shown, batch.log[TURNED, first:], view.count)
        for step in range(min(public.auction_steps, batch.last_step + 1)):
            public.decision = FIRST_CALL + step
            if not anywhere(_observe_auction(tables, public) > 0):
                break
            decide(tables, public, batch, lineup, BID, step)
            if public.keeps_plays:
                _note_call(view, public.calls[step])
            _apply_call(view, public)
        _close_auction(tables, public)
        public.decision = _EXCHANGE_DECISION
        for step in range(public.auction_steps, min(public.exchange_step, batch.last_step) + 1):
            public.discarding = public.nest if step == public.exchange_step else 0
            _observe_nest(tables, step == public.exchange_step)
            decide(tables, public, batch, lineup, EXCHANGE, step)
            _name_trumps(view, public)
        if batch.last_step < public.exchange_step:
            continue
        copy(view.action, batch.outcome[EXCHANGED, first:], view.count)
        _apply_exchange(tables, public)
        _play_tricks(tables, public, batch, lineup, public.exchange_step + 1)
        _score(tables, public)
        copy(tables.bid, batch.outcome[WINNING_BID, first:], view.count)
        copy(tables.is_made, batch.outcome[IS_MADE, first:], view.count)
        copy(tables.is_moon, batch.outcome[IS_MOON, first:], view.count)
        copy(view.bidder, batch.outcome[BIDDER, first:], view.count)
        for note in range(4):
            copy(view.notes[note], batch.outcome[TAKEN + note, first:], view.count)


def bid_least(view: Record, public: Record, weights: Record) -> None:
    """A player's stage: always pass."""
    fill(view.action, PASSES)


@inline
def last_bid(bids: int, seat: int) -> int:
    return bids >> seat * SUIT_BITS & 0xFFFF


@stage
def _set_nest_aside(tables: Record, public: Record) -> None:
    for i in range(vectorised(in_use(tables.deal))):
        tables.deal.hands[NEST, i] = stock_of(tables.deal, i, public.deck)


@inline
def _face_up(deal: Record, public: Record, i: int) -> int:
    return choose(public.face_up == BY_LOT, any_of(deal.hands[NEST, i], draw(deal.key[i], TURN_UP)), public.face_up)


@stage
def _renew_keys(tables: Record, public: Record) -> int:
    """Give a new key to each deal that does not stand, and return how many those are."""
    deal = tables.deal
    renewed = 0
    for i in range(vectorised(in_use(deal))):
        bare = 0
        for seat in range(SEATS):
            bare += deal.hands[seat, i] & public.saving == 0
        is_saved = (public.face_up_saves != 0) & (_face_up(deal, public, i) & public.counters != 0)
        is_redealt = (bare > 0) & (not is_saved)
        deal.key[i] = choose(is_redealt, draw(deal.key[i], NEW_DEAL), deal.key[i])
        renewed += is_redealt
    return renewed


@stage
def _show_face_up(tables: Record, public: Record) -> None:
    for i in range(vectorised(in_use(tables.deal))):
        tables.turn.shown[i] = _face_up(tables.deal, public, i)


@stage
def _observe_auction(tables: Record, public: Record) -> int:
    """Returns how many lanes have a call to make. A forced bid is made here, without asking."""
    view = tables.turn
    calling = 0
    for i in range(vectorised(in_use(view))):
        forced = (public.dealer_takes != 0) & (count(view.passed[i]) == SEATS - 1) & (view.high[i] == 0)
        view.bidder[i] = choose(forced, SEATS - 1, view.bidder[i])
        view.bids[i] |= choose(forced, public.minimum << (SEATS - 1) * SUIT_BITS, 0)
        view.high[i] = high = choose(forced, public.minimum, view.high[i])
        is_over = (count(view.passed[i]) + (high > 0) == SEATS) | (high == public.top)
        view.legal[i] = choose(is_over, 0, max(high + public.step * (high > 0), public.minimum))
        view.hand[i] = hand_among_four(tables.deal, i, view.seat[i], 0)
        calling += view.legal[i] != 0
    return calling


@stage
def _note_call(view: Record, calls: Ints) -> None:
    for i in range(vectorised(in_use(view))):
        calls[i] = view.action[i]


@stage
def _apply_call(view: Record, public: Record) -> None:
    for i in range(vectorised(in_use(view))):
        seat = view.seat[i]
        calls = view.legal[i] != 0
        bid = choose(calls, view.action[i], PASSES)
        view.high[i] = max(view.high[i], bid)
        view.bidder[i] = choose(bid != PASSES, seat, view.bidder[i])
        view.bids[i] += max(bid - last_bid(view.bids[i], seat), 0) << seat * SUIT_BITS
        view.passed[i] |= choose(calls & (bid == PASSES), flag(seat), 0)
        seat = (seat + 1) % SEATS
        for _ in range(SEATS - 2):
            seat = (seat + byte(view.passed[i], seat)) % SEATS
        view.seat[i] = seat


@stage
def _close_auction(tables: Record, public: Record) -> None:
    """From here on, players see a moon as a bid of every point."""
    view = tables.turn
    for i in range(vectorised(in_use(view))):
        is_moon = view.high[i] > public.maximum
        tables.is_moon[i] = is_moon
        tables.bid[i] = min(view.high[i], public.maximum)
        view.high[i] = choose(is_moon, public.points, view.high[i])


@stage
def _name_trumps(view: Record, public: Record) -> None:
    for i in range(vectorised(in_use(view))):
        view.trumps[i] = trumps_named(view.action[i], public)


@stage
def _observe_nest(tables: Record, is_taken: bool) -> None:
    view = tables.turn
    for i in range(vectorised(in_use(view))):
        view.seat[i] = view.bidder[i]
        view.hand[i] = hand_among_four(tables.deal, i, view.bidder[i], 0) | choose(
            is_taken, tables.deal.hands[NEST, i], 0
        )
        view.legal[i] = choose(view.high[i] > 0, view.hand[i], 0)


@stage
def _apply_exchange(tables: Record, public: Record) -> None:
    view = tables.turn
    hands = tables.deal.hands
    for i in range(vectorised(in_use(view))):
        bidder = view.bidder[i]
        discards = discards_made(view.action[i])
        trumps = view.trumps[i]
        for seat in range(SEATS):
            hand = choose(seat == bidder, view.hand[i] & ~discards, hands[seat, i])
            hands[seat, i] = choose(view.high[i] > 0, with_rook_in(trumps, hand, public), 0)
        tables.aside[i] = buried = with_rook_in(trumps, discards, public)
        counters = buried & public.counters
        shown = choose(public.burial_shown == SHOWS_TRUMPS, buried & trumps, 0)
        tables.aside_shown[i] = choose(public.burial_shown == SHOWS_COUNTERS, counters, shown)
        view.shown[i] |= choose((public.burial_shown == SAYS_IF_ANY) & (counters != 0), SAID_SO, 0)
        tables.aside_seen[i] = flag(bidder)
        view.seat[i] = leader_after(bidder, public)


@stage
def _score(tables: Record, public: Record) -> None:
    """Leaves in the view's notes what each side took, and then what each scored."""
    view = tables.turn
    for i in range(vectorised(in_use(view))):
        bid = view.high[i]
        bidders = view.bidder[i] & 1
        last = view.winner[i] & 1
        owner = choose(public.nest_to == TO_LAST_TRICK, last, choose(public.nest_to == TO_BIDDER, bidders, -1))
        is_moon = tables.is_moon[i] != 0
        at_stake = choose(is_moon, public.moon_points, bid)
        contract_made = 1
        for side in range(2):
            cards = choose(side == 0, view.taken[i], view.played[i] ^ view.taken[i])
            tricks = byte(view.tricks[i], side) + byte(view.tricks[i], side + 2)
            taken = points_in(cards | choose(owner == side, tables.aside[i], 0), public)
            taken += choose(last == side, public.last_trick_bonus, 0)
            taken += choose(2 * tricks > public.cards, public.most_tricks_bonus, 0)
            may_sweep = (public.all_points_score != 0) & ((side == bidders) | (public.either_sweeps != 0))
            earned = choose(may_sweep & (taken == public.points), public.all_points_score, taken)
            is_made = choose(is_moon & (public.moon_tricks != 0), tricks - public.cards, taken - bid) >= 0
            as_bidders = choose(is_made, choose(is_moon, at_stake, earned), minus(at_stake))
            contract_made = choose(side == bidders, int(is_made), contract_made)
            view.notes[side, i] = choose(bid > 0, taken, 0)
            view.notes[2 + side, i] = choose(bid > 0, choose(side == bidders, as_bidders, earned), 0)
        tables.is_made[i] = contract_made
