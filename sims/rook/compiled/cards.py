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
from .terms import VALUE_BITS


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
def discardable(hand: int, trumps: int, public: Record) -> int:
    """The cards of which one may be put back next. The Rook must be in the trumps' field."""
    return choose(public.bury_counters != 0, hand, otherwise(hand & ~public.counters, otherwise(hand & trumps, hand)))


@inline
def exchange_of(discards: int, trumps: int, public: Record) -> int:
    """The move that puts back these cards and names these trumps."""
    return with_rook_in(colour(0), discards, public) | trumps << 1 & GUARDS


@inline
def trumps_named(move: int) -> int:
    return subtract_bits(move & GUARDS, shift_down(move & GUARDS, SUIT_BITS - 1))


@inline
def discards_made(move: int) -> int:
    return move & ALL_CARDS
