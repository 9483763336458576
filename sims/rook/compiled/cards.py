"""Rook's own operations on sets of cards, for the engine and the players alike."""

from ...engine.bits import (
    ALL_CARDS,
    GUARDS,
    SUIT,
    SUIT_BITS,
    all_suits,
    choose,
    count,
    otherwise,
    ranks_of,
    shift_down,
    subtract_bits,
)
from ...engine.compiler.jit import Record, inline
from ..rules import SEATS
from .terms import DEALER, VALUE_BITS


@inline
def colour(number: int) -> int:
    return SUIT << number * SUIT_BITS


@inline
def with_rook_in(trumps: int, cards: int, public: Record) -> int:
    """The cards, with the Rook moved to the field of `trumps` if it is among them."""
    return cards & ~int(public.rook) | all_suits(ranks_of(cards & public.rook)) & trumps


@inline
def points_in(cards: int, public: Record) -> int:
    points = 0
    for bit in range(VALUE_BITS):
        points += count(cards & public.value_bits[bit]) << bit
    return points


@inline
def discardable(kept: int, whole: int, trumps: int, public: Record) -> int:
    """The cards of which one may go next, from a hand that was `whole`. The Rook must be in the trumps' field."""
    plain = kept & ~public.counters
    has_room = count((whole ^ kept) & public.counters) < public.most_buried
    is_free = has_room | (public.last_resort != 0) & (plain & ~trumps == 0)
    by_force = choose(public.bury_counters != 0, kept, otherwise(kept & trumps, kept))
    return choose(is_free, kept, otherwise(plain, by_force))


@inline
def is_named(public: Record) -> bool:
    """Whether the bidder, who is now to put cards back, has named trumps already."""
    return bool((public.trumps_first != 0) & (public.discarding > 0))


@inline
def leader_after(bidder: int, public: Record) -> int:
    fixed = choose(public.first_lead == DEALER, SEATS - 1, 0)
    return choose(public.first_lead < 0, fixed, bidder + public.first_lead & SEATS - 1)


@inline
def deck_with(trumps: int, public: Record) -> int:
    return int(public.deck & ~public.rook | public.rook & trumps)


@inline
def exchange_of(discards: int, trumps: int, public: Record) -> int:
    """The move that puts back these cards and names these trumps."""
    return with_rook_in(colour(0), discards, public) | trumps << 1 & trumps << 2 & GUARDS


@inline
def trumps_named(move: int, public: Record) -> int:
    return otherwise(subtract_bits(move & GUARDS, shift_down(move & GUARDS, SUIT_BITS - 1)), public.lone)


@inline
def discards_made(move: int) -> int:
    return move & ALL_CARDS
