"""A hand of Rook in lanes: the auction, the nest and the score, around the tricks that all games share.

Auctions differ in length, so a lane whose auction is over sits idle, with nothing legal, until all are. A hand that is
thrown in goes through the tricks with no cards.
"""

import numpy as np

from ...engine.batch import Batch, copy, fill, lane_starts, start_hands
from ...engine.bits import SUIT_BITS, byte, choose, count, flag
from ...engine.compiler.jit import Ints, Record, inline, kernel, stage, vectorised
from ...engine.deal import hand_among_four, stock_of
from ...engine.lanes import anywhere, in_use, row, state_record
from ...engine.seats import BID, WEIGH_BID, decide
from ...engine.tricks import play_tricks
from ..rules import MOST_BIDS, SEATS
from .cards import discards_made, points_in, trumps_named, with_rook_in
from .terms import DEALERS_LEFT, NEST, TO_BIDDER, TO_LAST_TRICK, VALUE_BITS, Terms

EXCHANGE = WEIGH_BID + 1  # the players' extra stage
PASSES = 0  # as an answer; during the auction, `legal` is the lowest bid that may be made
# The winning bid or 0, its seat, the exchange, and for each side the points taken and the score.
OUTCOME = WINNING_BID, BIDDER, EXCHANGED, TAKEN, _, SCORE, _ = range(7)

STATE = state_record(
    view_rows=["high", "bidder", "bids", "passed"],  # `bids` has each seat's last, in 16 bits; `passed` a flag for each
    terms=[name for name in Terms._fields if name != "value_bits"],
    hidden_rows=[],
    calls=row(MOST_BIDS + SEATS, kind=np.int16),  # the answer at each step of the auction
    value_bits=(np.int64, VALUE_BITS),
)
# They number the decisions, past those of the cards.
_EXCHANGE_DECISION = 32
FIRST_CALL = 33


@kernel
def play_hands(states: Record, batch: Batch, lineup: Ints) -> None:
    tables = states[0].tables
    public = states[0].public
    view = tables.turn
    for first in lane_starts(batch):
        start_hands(tables, public, batch, first)
        if len(batch.hands) == 0:
            _set_nest_aside(tables, public)
        for step in range(min(public.exchange_step, batch.last_step + 1)):
            public.decision = FIRST_CALL + step
            if not anywhere(_observe_auction(tables, public) > 0):
                break
            decide(tables, public, batch, lineup, BID, step)
            if public.keeps_plays:
                _note_call(view, public.calls[step])
            _apply_call(view, public)
        if batch.last_step < public.exchange_step:
            continue
        public.decision = _EXCHANGE_DECISION
        _observe_nest(tables)
        decide(tables, public, batch, lineup, EXCHANGE, public.exchange_step)
        copy(view.action, batch.outcome[EXCHANGED, first:], view.count)
        _apply_exchange(tables, public)
        play_tricks(tables, public, batch, lineup, public.exchange_step + 1)
        _score(tables, public)
        copy(view.high, batch.outcome[WINNING_BID, first:], view.count)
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
        is_over = (count(view.passed[i]) + (high > 0) == SEATS) | (high == public.maximum)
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
def _observe_nest(tables: Record) -> None:
    view = tables.turn
    for i in range(vectorised(in_use(view))):
        view.seat[i] = view.bidder[i]
        view.hand[i] = hand_among_four(tables.deal, i, view.bidder[i], 0) | tables.deal.hands[NEST, i]
        view.legal[i] = choose(view.high[i] > 0, view.hand[i], 0)


@stage
def _apply_exchange(tables: Record, public: Record) -> None:
    view = tables.turn
    hands = tables.deal.hands
    for i in range(vectorised(in_use(view))):
        bidder = view.bidder[i]
        discards = discards_made(view.action[i])
        view.trumps[i] = trumps = trumps_named(view.action[i])
        for seat in range(SEATS):
            hand = choose(seat == bidder, view.hand[i] & ~discards, hands[seat, i])
            hands[seat, i] = choose(view.high[i] > 0, with_rook_in(trumps, hand, public), 0)
        tables.aside[i] = with_rook_in(trumps, discards, public)
        tables.aside_seen[i] = flag(bidder)
        view.seat[i] = choose(public.first_lead == DEALERS_LEFT, 0, (bidder + public.first_lead) % SEATS)


@stage
def _score(tables: Record, public: Record) -> None:
    """Leaves in the view's notes what each side took, and then what each scored."""
    view = tables.turn
    for i in range(vectorised(in_use(view))):
        bid = view.high[i]
        bidders = view.bidder[i] & 1
        last = view.winner[i] & 1
        owner = choose(public.nest_to == TO_LAST_TRICK, last, choose(public.nest_to == TO_BIDDER, bidders, -1))
        for side in range(2):
            cards = choose(side == 0, view.taken[i], view.played[i] ^ view.taken[i])
            tricks = byte(view.tricks[i], side) + byte(view.tricks[i], side + 2)
            taken = points_in(cards | choose(owner == side, tables.aside[i], 0), public)
            taken += choose(last == side, public.last_trick_bonus, 0)
            taken += choose(2 * tricks > public.cards, public.most_tricks_bonus, 0)
            made = choose((taken == public.points) & (public.all_points_score != 0), public.all_points_score, taken)
            view.notes[side, i] = choose(bid > 0, taken, 0)
            view.notes[2 + side, i] = choose(
                bid > 0, choose(side != bidders, taken, choose(taken < bid, -bid, made)), 0
            )
