"""Oh Hell's part in a user's compiled player."""

import numpy as np

from ...engine.bits import SUIT_BITS, SUITS, byte, choose
from ...engine.compiler.jit import Record, stage
from ...own.seating import OwnSeating
from ...own.stages import LEFT, deciding
from ...own.view import NOBODY, WHOLE_NUMBER, show_aside
from .. import cards
from ..players import ROSTER
from ..rules import OhHell
from ..scoring import THOUSANDTHS
from .hand import card_shown
from .terms import BITS

_LOWEST_RANK = 2
_NAMES = {place: card for card, place in BITS.items()}


@stage
def _show_bidding(view: Record, public: Record, lane: int, deck: Record, seen: Record, is_bidding: bool) -> None:
    heard = choose(is_bidding, choose(public.sealed != 0, 0, seen.seat), public.players)
    seen.high_bid = 0
    seen.bidder = NOBODY
    seen.in_shown = 0
    show_aside(view, lane, deck, seen, view.aside[lane], NOBODY)
    for seat in range(public.players):
        seen.bids[seat] = choose(seat < heard, byte(view.bids[lane], seat), NOBODY)
        if seen.bids[seat] > seen.high_bid:
            seen.high_bid = seen.bids[seat]
            seen.bidder = seat
        if view.shown[lane]:
            show_aside(view, lane, deck, seen, card_shown(view.shown[lane], seat), seat)
    for bid in range(choose(is_bidding, public.cards + 1, 0)):
        seen.legal_bids[seen.in_legal_bids] = bid
        seen.in_legal_bids += view.legal[lane] >> bid & 1


@stage
def _bid_chosen(public: Record, seen: Record) -> int:
    """An estimate of the tricks gives the nearest legal bid, and of two the higher."""
    nearest = LEFT
    gap = np.inf
    for place in range(seen.in_legal_bids):
        bid = seen.legal_bids[place]
        if abs(bid - seen.answer) <= gap:
            nearest = bid
            gap = abs(bid - seen.answer)
    return LEFT if gap == np.inf or (seen.answer_kind == WHOLE_NUMBER and gap) else nearest


_STAGES = deciding(_show_bidding, _bid_chosen, ROSTER.decisions.index("bid"), ROSTER.decisions.index("play"))


def seating(rules: OhHell) -> OwnSeating:
    ranks = np.tile(np.arange(SUIT_BITS) + _LOWEST_RANK, SUITS)
    deck = {"ranks": ranks, "points_a_unit": rules.scoring.sign / THOUSANDTHS}
    return OwnSeating(_STAGES, deck, list(cards.SUITS), lambda place: _NAMES.get(place, "no card"))
