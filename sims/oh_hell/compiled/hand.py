"""A hand of Oh Hell in lanes: the turn-up and the bidding, then the tricks that all games share.

The steps of a hand are the bids in seat order, then the cards in the order played.
"""

from ...engine.batch import TURNED, Batch, copy, lane_starts, start_hands
from ...engine.bits import EACH_SEAT, bottom, byte, choose, place_of, suits_in, total
from ...engine.compiler.jit import Ints, Record, kernel, stage, vectorised
from ...engine.deal import stock_of
from ...engine.draws import TURN_UP, any_of, draw
from ...engine.lanes import in_use, state_record
from ...engine.seats import BID, decide
from ...engine.tricks import play_tricks
from .terms import HIGHEST_BIDDER, TURN_ONE, Terms

STATE = state_record(view_rows=["bids"], terms=Terms._fields, hidden_rows=["bids"])
OUTCOME = BIDS, TRICKS = range(2)  # each a byte a seat
_FIRST_BID = 32  # numbers the decision, past those of the cards


@kernel
def play_hands(states: Record, batch: Batch, lineup: Ints) -> None:
    tables = states[0].tables
    public = states[0].public
    view = tables.turn
    players = public.players
    for first in lane_starts(batch):
        start_hands(tables, public, batch, first)
        _name_trumps(tables, public)
        if len(batch.log):
            copy(tables.aside, batch.log[TURNED, first:], view.count)
        public.decision = _FIRST_BID
        for seat in range(min(players, batch.last_step + 1)):
            _observe(tables, public, seat)
            decide(tables, public, batch, lineup, BID, seat)
            _apply(tables, seat)
        _find_leader(tables, public)
        play_tricks(tables, public, batch, lineup, players)
        copy(view.bids, batch.outcome[BIDS, first:], view.count)
        copy(view.tricks, batch.outcome[TRICKS, first:], view.count)


def bid_least(view: Record, public: Record, weights: Record) -> None:
    """A player's stage: zero, or one where the hook bars that."""
    for i in range(vectorised(in_use(view))):
        view.action[i] = place_of(bottom(view.legal[i]))


@stage
def _name_trumps(tables: Record, public: Record) -> None:
    view = tables.turn
    deal = tables.deal
    turn_one = public.trumps == TURN_ONE
    for i in range(vectorised(in_use(view))):
        turned = any_of(stock_of(deal, i, public.deck), draw(deal.key[i], TURN_UP))
        view.aside[i] = tables.aside[i] = choose(turn_one, turned, public.turn_up)
        view.trumps[i] = choose(turn_one, suits_in(turned), public.trumps)
        tables.aside_seen[i] = EACH_SEAT
        tables.bids[i] = 0


@stage
def _observe(tables: Record, public: Record, seat: int) -> None:
    view = tables.turn
    hooked = (public.hooked != 0) & (seat == public.players - 1)
    for i in range(vectorised(in_use(view))):
        view.seat[i] = seat
        view.hand[i] = tables.deal.hands[seat, i]
        view.bids[i] = choose(public.sealed != 0, 0, tables.bids[i])
        unclaimed = public.cards - total(tables.bids[i])
        view.legal[i] = (2 << public.cards) - 1 ^ choose(hooked & (unclaimed >= 0), 1 << (unclaimed & 63), 0)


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
