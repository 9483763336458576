"""A hand of Oh Hell in lanes: the turn-up and the bidding, then the tricks that all games share.

The steps of a hand are the bids in seat order, then the cards in the order played. The view's `shown` has a byte for
each seat: one more than the place of its card that can be seen, or zero.
"""

from ...engine.batch import TURNED, Batch, copy, fill, lane_starts, start_hands
from ...engine.bits import (
    EACH_SEAT,
    MOST_SEATS,
    SUIT,
    SUIT_BITS,
    SUITS,
    bottom,
    byte,
    choose,
    place_of,
    suits_in,
    total,
)
from ...engine.compiler.jit import Ints, Record, inline, kernel, stage, vectorised
from ...engine.deal import stock_of
from ...engine.draws import LAST_TRUMPS, TURN_UP, any_of, below, draw
from ...engine.lanes import in_use, row, state_record
from ...engine.seats import BID, decide
from ...engine.tricks import playing_tricks
from .signs import read_signs
from .standings import Horizon, read_standings
from .terms import BY_LOT, HIGHEST_BIDDER, NOBODY, TURN_ONE, Terms

STATE = state_record(
    view_rows=["bids"],
    terms=Terms._fields + Horizon._fields,
    hidden_rows=["bids", "turned", "trumps"],
    outlooks=row(MOST_SEATS),
)
OUTCOME = BIDS, TRICKS, TRUMPS = range(3)  # a byte a seat twice, and then the cards of the suit
_FIRST_BID = 32  # numbers the decision, past those of the cards
_play_tricks = playing_tricks(read_signs)


@kernel
def play_hands(states: Record, batch: Batch, lineup: Ints) -> None:
    tables = states[0].tables
    public = states[0].public
    view = tables.turn
    players = public.players
    for first in lane_starts(batch):
        start_hands(tables, public, batch, first)
        if public.has_networks:
            read_standings(view, public)
        _name_trumps(tables, public)
        if len(batch.log):
            copy(tables.turned, batch.log[TURNED, first:], view.count)
        if not public.turned_late:
            _show_trumps(tables, public)
        public.decision = _FIRST_BID
        for seat in range(min(players, batch.last_step + 1)):
            _observe(tables, public, seat)
            if public.forehead:
                _show_foreheads(tables, public, seat)
            decide(tables, public, batch, lineup, BID, seat)
            _apply(tables, seat)
        if public.turned_late or public.forehead:
            _show_trumps(tables, public)
        _find_leader(tables, public)
        _play_tricks(tables, public, batch, lineup, players)
        copy(view.bids, batch.outcome[BIDS, first:], view.count)
        copy(view.tricks, batch.outcome[TRICKS, first:], view.count)
        copy(view.trumps, batch.outcome[TRUMPS, first:], view.count)


def bid_least(view: Record, public: Record, weights: Record) -> None:
    """A player's stage: zero, or the least that the hook allows."""
    for i in range(vectorised(in_use(view))):
        view.action[i] = place_of(bottom(view.legal[i]))


@inline
def card_shown(shown: int, seat: int) -> int:
    return choose(byte(shown, seat) == 0, 0, 1 << (byte(shown, seat) - 1 & 63))


@stage
def _name_trumps(tables: Record, public: Record) -> None:
    deal = tables.deal
    lanes = vectorised(in_use(tables.turn))
    turn_one = public.trumps == TURN_ONE
    keeper = max(public.keeper, 0)
    for i in range(lanes):
        cards = choose(public.keeper == NOBODY, stock_of(deal, i, public.deck), deal.hands[keeper, i])
        turned = any_of(cards, draw(deal.key[i], TURN_UP))
        tables.turned[i] = choose(turn_one, turned, public.turn_up)
        tables.trumps[i] = choose(turn_one, suits_in(turned), public.trumps)
        tables.aside_seen[i] = EACH_SEAT
        tables.bids[i] = 0
    if turn_one and (public.plain_turn_ups or public.last_trumps):
        for i in range(lanes):
            # In the long run, each suit and no trumps are equally common.
            by_lot = below(draw(deal.key[i], LAST_TRUMPS), SUITS + 1)
            drawn = choose(by_lot == SUITS, 0, SUIT << (by_lot * SUIT_BITS & 63))
            plain = public.plain_turn_ups | choose(public.last_trumps == BY_LOT, drawn, public.last_trumps)
            tables.trumps[i] = choose(tables.turned[i] & plain != 0, 0, tables.trumps[i])


@stage
def _show_trumps(tables: Record, public: Record) -> None:
    view = tables.turn
    for i in range(vectorised(in_use(view))):
        view.trumps[i] = tables.trumps[i]
        view.aside[i] = tables.aside[i] = choose(public.keeper == NOBODY, tables.turned[i], 0)
        view.shown[i] = 0
    if public.keeper != NOBODY:
        for i in range(vectorised(in_use(view))):
            view.shown[i] = place_of(tables.turned[i]) + 1 << (public.keeper << 3)


@stage
def _observe(tables: Record, public: Record, seat: int) -> None:
    view = tables.turn
    hooked = (public.hooked != 0) & (seat == public.players - 1)
    for i in range(vectorised(in_use(view))):
        view.seat[i] = seat
        view.hand[i] = tables.deal.hands[seat, i]
        view.bids[i] = choose(public.sealed != 0, 0, tables.bids[i])
        unclaimed = public.cards - total(tables.bids[i])
        even = 1 << (unclaimed & 63)
        barred = choose(public.over_hook != 0, min(2 * even, 1 << public.cards) - 1, even)
        view.legal[i] = (2 << public.cards) - 1 ^ choose(hooked & (unclaimed >= 0), barred, 0)


@stage
def _show_foreheads(tables: Record, public: Record, seat: int) -> None:
    view = tables.turn
    fill(view.hand, 0)
    fill(view.shown, 0)
    for other in range(public.players):
        if other != seat:
            for i in range(vectorised(in_use(view))):
                view.shown[i] |= place_of(tables.deal.hands[other, i]) + 1 << (other << 3)


@stage
def _apply(tables: Record, seat: int) -> None:
    for i in range(vectorised(in_use(tables.turn))):
        tables.bids[i] |= tables.turn.action[i] << (seat << 3)


@stage
def _find_leader(tables: Record, public: Record) -> None:
    view = tables.turn
    for i in range(vectorised(in_use(view))):
        view.bids[i] = tables.bids[i]
        view.seat[i] = max(public.first_lead, 0)
    if public.first_lead == HIGHEST_BIDDER:
        for seat in range(1, public.players):
            for i in range(vectorised(in_use(view))):
                higher = byte(view.bids[i], seat) > byte(view.bids[i], view.seat[i])
                view.seat[i] = choose(higher, seat, view.seat[i])
