"""The chance of the trick in the forehead hand, from the cards that a seat can see and the bids that it has heard.

Each earlier bidder is taken to have bid by the cards that it could see, of which this seat's own is one. So a bid of
zero from someone who sees nothing else to fear says that the own card is good.
"""

from ...engine.bits import (
    ALL_CARDS,
    SUIT,
    SUIT_BITS,
    SUITS,
    bottom,
    byte,
    choose,
    count,
    otherwise,
    over_all,
    place_of,
    suits_in,
    top,
)
from ...engine.compiler.jit import Record, inline, stage
from ...engine.heuristics import ONE
from ...engine.tricks import beating
from .hand import card_shown
from .terms import HIGHEST_BIDDER

_AS_EXPECTED = 8  # how much likelier the expected bid is than the other


@stage
def chance_of_trick(view: Record, public: Record, lane: int, heeds_bids: bool) -> int:
    """In 256ths."""
    seat = view.seat[lane]
    shown = view.shown[lane]
    heard = choose(heeds_bids & (public.sealed == 0), seat, 0)
    unseen = public.deck & ~(_all_shown(shown, public) | view.aside[lane])
    wins = 0
    every = 1
    while unseen:
        own = bottom(unseen)
        unseen ^= own
        weight = 1 << 8
        for earlier in range(heard):
            theirs = (shown | place_of(own) + 1 << (seat << 3)) & ~(0xFF << (earlier << 3))
            possible = public.deck & ~(_all_shown(theirs, public) | view.aside[lane])
            expects_one = _share_winning(view, public, lane, earlier, theirs, possible) > public.break_even
            weight *= choose(expects_one == (byte(view.bids[lane], earlier) == 1), _AS_EXPECTED, 1)
        wins += weight * _share_winning(view, public, lane, seat, shown, own)
        every += weight
    return (wins + every // 2) // every


@inline
def _all_shown(shown: int, public: Record) -> int:
    cards = 0
    for seat in range(public.players):
        cards |= card_shown(shown, seat)
    return cards


@stage
def _share_winning(view: Record, public: Record, lane: int, seat: int, shown: int, possible: int) -> int:
    """Of the cards that a seat may have, beside those shown, if it bids one. In 256ths."""
    leader = public.first_lead
    if leader == HIGHEST_BIDDER:
        leader = seat
        for earlier in range(seat - 1, -1, -1):
            leader = choose(byte(view.bids[lane], earlier) == 1, earlier, leader)
    others = _all_shown(shown, public)
    led = suits_in(card_shown(shown, leader))
    suits = choose(public.turned_late != 0, SUITS, 1)
    winning = 0
    for suit in range(suits):
        trumps = choose(public.turned_late != 0, SUIT << suit * SUIT_BITS, view.trumps[lane])
        on_lead = over_all(others) & choose(others & trumps != 0, trumps, ALL_CARDS)
        following = beating(top(otherwise(others & trumps, others & led)), trumps)
        winning += count(possible & choose(leader == seat, on_lead, following))
    return ONE * winning // max(suits * count(possible), 1)
