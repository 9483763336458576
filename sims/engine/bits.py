"""Sets of cards and rows of small numbers, each in one int64. Nothing here branches, so loops around it vectorise.

A set of cards has a 16-bit field for each suit. A higher bit is a higher rank, and the field's top bit stays clear:

    bit  63 62 ... 48   47 46 ... 32   31 30 ... 16   15 14 ... 0
          0  suit 3      0  suit 2      0  suit 1      0  suit 0

A single card is a set of one. Numbers that each seat has, such as bids, take one byte a seat, seat 0 lowest.
"""

from typing import Any

import numpy as np
from llvmlite import ir
from numba import types

from .compiler.jit import Ints, inline, intrinsic

SUITS = 4
SUIT_BITS = 16
SUIT = 0x7FFF
EACH_SUIT = 0x0001_0001_0001_0001
ALL_CARDS = SUIT * EACH_SUIT
GUARDS = ~ALL_CARDS
_SUIT_NUMBERS = 0x0003_0002_0001_0000

MOST_SEATS = 8
EACH_SEAT = 0x0101_0101_0101_0101
SEAT_GUARDS = ~(0x7F * EACH_SEAT)

_INT = types.int64


@intrinsic
def choose(_: Any, test: Any, yes: Any, no: Any) -> tuple[Any, Any]:
    """`yes if test else no`, with both already computed."""
    return _INT(types.boolean, _INT, _INT), lambda context, builder, signature, args: builder.select(*args)


@intrinsic
def count(_: Any, bits: Any) -> tuple[Any, Any]:
    return _INT(_INT), lambda context, builder, signature, args: builder.ctpop(*args)


@intrinsic
def shift_down(_: Any, bits: Any, places: Any) -> tuple[Any, Any]:
    """`bits >> places` that fills with zeros, which is the only kind that AVX2 has."""
    return _INT(_INT, _INT), lambda context, builder, signature, args: builder.lshr(*args)


@intrinsic
def add_bits(_: Any, left: Any, right: Any) -> tuple[Any, Any]:
    """A sum that may carry into the top bit or past it. With `+`, `-` and `*`, Numba promises LLVM that none does."""
    return _INT(_INT, _INT), lambda context, builder, signature, args: builder.add(*args)


@intrinsic
def subtract_bits(_: Any, left: Any, right: Any) -> tuple[Any, Any]:
    return _INT(_INT, _INT), lambda context, builder, signature, args: builder.sub(*args)


@intrinsic
def multiply_bits(_: Any, left: Any, right: Any) -> tuple[Any, Any]:
    return _INT(_INT, _INT), lambda context, builder, signature, args: builder.mul(*args)


@intrinsic
def times(_: Any, left: Any, right: Any) -> tuple[Any, Any]:
    """The product of two numbers that each fit 32 bits: one vector instruction, where `*` can take seven."""

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return builder.mul(*(builder.sext(builder.trunc(arg, ir.IntType(32)), arg.type) for arg in args))

    return _INT(_INT, _INT), emit


@intrinsic
def mirror(_: Any, cards: Any) -> tuple[Any, Any]:
    """The set with ranks and suits in reverse order. Subtraction finds low cards; in the mirror it finds high ones."""

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return builder.lshr(builder.bitreverse(*args), args[0].type(1))

    return _INT(_INT), emit


@intrinsic
def top(_: Any, cards: Any) -> tuple[Any, Any]:
    """The highest card of a set within one suit, or nothing from an empty set."""

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        word = args[0].type
        if "+avx512cd" in context.codegen().magic_tuple()[2]:
            zeros = builder.ctlz(builder.or_(args[0], word(1)), ir.IntType(1)(1))
            return builder.and_(args[0], builder.lshr(word(-(1 << 63)), zeros))
        # Other vectors cannot count leading zeros, and smearing the bits down is far quicker than LLVM's stand-in.
        below = builder.lshr(args[0], word(1))
        for places in (1, 2, 4, 8):
            below = builder.or_(below, builder.lshr(below, word(places)))
        return builder.and_(args[0], builder.not_(below))

    return _INT(_INT), emit


@intrinsic
def minus(_: Any, bits: Any) -> tuple[Any, Any]:
    """`-bits`, taken from a zero that the compiler cannot see.

    Beside a test for zero, LLVM turns a plain negation into a subtraction with carry, which has no vector form.
    """

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        module = builder.module
        word = args[0].type
        if (zero := module.globals.get("tricklab_zero")) is None:
            zero = ir.GlobalVariable(module, word, "tricklab_zero")
            zero.linkage = "weak"
            zero.initializer = word(0)
        loaded = builder.load(zero)
        loaded.set_metadata("invariant.load", module.add_metadata([]))
        return builder.sub(loaded, args[0])

    return _INT(_INT), emit


@inline
def bottom(cards: int) -> int:
    return cards & minus(cards)


@inline
def otherwise(cards: int, fallback: int) -> int:
    return choose(cards == 0, fallback, cards)


@inline
def place_of(card: int) -> int:
    """The number of a single card's bit."""
    return count(card - 1)


@inline
def suit_number(cards: int) -> int:
    """0 to 3 for cards of one suit, and 4 for none."""
    return count((cards - 1) & ~cards) >> 4


@inline
def suits_in(cards: int) -> int:
    """Every card of every suit in which the set has one."""
    present = add_bits(cards, ALL_CARDS) & GUARDS
    return subtract_bits(present, shift_down(present, 15))


@inline
def _borrowed(cards: int) -> int:
    """One less in every suit, which clears its lowest card and sets the ranks below."""
    return subtract_bits(cards | GUARDS, EACH_SUIT)


@inline
def bottoms(cards: int) -> int:
    """The lowest card of each suit."""
    return cards & ~_borrowed(cards)


@inline
def without_bottoms(cards: int) -> int:
    return cards & _borrowed(cards)


@inline
def under_all(cards: int) -> int:
    """In each suit, the ranks below every card of the set."""
    return _borrowed(cards) & ~cards & ALL_CARDS


@inline
def tops(cards: int) -> int:
    """The highest card of each suit."""
    return mirror(bottoms(mirror(cards)))


@inline
def over_all(cards: int) -> int:
    """In each suit, the ranks above every card of the set."""
    return mirror(under_all(mirror(cards)))


@inline
def above(card: int) -> int:
    """Every bit above a card's. Within its suit these are the cards that beat it."""
    return minus(card << 1)


@inline
def ranks_of(cards: int) -> int:
    """All four suits laid over suit 0."""
    halves = cards | shift_down(cards, 32)
    return (halves | shift_down(halves, 16)) & SUIT


@inline
def all_suits(ranks: int) -> int:
    halves = ranks | ranks << 16
    return halves | halves << 32


@inline
def lowest(cards: int) -> int:
    return bottom(cards & all_suits(bottom(ranks_of(cards))))


@inline
def extreme(cards: int, is_high: bool) -> int:
    """A card of the highest rank in the set, whatever its suit, or else of the lowest."""
    ranks = ranks_of(cards)
    return bottom(cards & all_suits(choose(is_high, top(ranks), bottom(ranks))))


@inline
def count_by_suit(cards: int) -> int:
    """Each suit's count, in its own field."""
    pairs = cards - (shift_down(cards, 1) & 0x5555 * EACH_SUIT)
    fours = (pairs & 0x3333 * EACH_SUIT) + (shift_down(pairs, 2) & 0x3333 * EACH_SUIT)
    eights = fours + shift_down(fours, 4) & 0x0F0F * EACH_SUIT
    return eights + shift_down(eights, 8) & 0xFF * EACH_SUIT


@inline
def best_suit(scores: int, others: int) -> tuple[int, bool]:
    """Every card of the suit with the greatest score in either word, and whether that is in the second.

    Each word has a score below 4,096 in each suit's field.
    """
    first = scores << 3 | _SUIT_NUMBERS
    second = others << 3 | _SUIT_NUMBERS | 4 * EACH_SUIT
    ahead = subtract_bits(first | GUARDS, second) & GUARDS
    greater = second ^ (first ^ second) & subtract_bits(ahead, shift_down(ahead, 15))
    best = max(max(greater & SUIT, greater >> 16 & SUIT), max(greater >> 32 & SUIT, shift_down(greater, 48)))
    return SUIT << (best & 3) * SUIT_BITS, best & 4 != 0


@inline
def nth(bits: int, index: int) -> int:
    """The set bit that has `index` set bits below it."""
    span = 0  # grows to the longest run of low bits that holds no more than `index` set ones
    for power in range(5, -1, -1):
        wider = span + (1 << power)
        span = choose(count(bits & ~(-1 << wider)) <= index, wider, span)
    return 1 << span


@inline
def byte(numbers: int, seat: int) -> int:
    return shift_down(numbers, seat << 3) & 0xFF


@inline
def flag(seat: int) -> int:
    """A one in the seat's byte."""
    return 1 << (seat << 3)


@inline
def exceeds(numbers: int, others: int) -> int:
    """A one in the byte of each seat whose number is greater than the other. Numbers must be below 128."""
    return shift_down(subtract_bits(numbers | SEAT_GUARDS, others + EACH_SEAT) & SEAT_GUARDS, 7)


@inline
def excess(numbers: int, others: int) -> int:
    """For each seat, by how much its number is greater than the other, if it is."""
    return subtract_bits(numbers | SEAT_GUARDS, others) & exceeds(numbers, others) * 0x7F


@inline
def running_total(numbers: int) -> int:
    """For each seat, the sum of its number and those before it."""
    return multiply_bits(numbers, EACH_SEAT)


@inline
def total(numbers: int) -> int:
    """The sum over the seats, which must be below 256."""
    return shift_down(running_total(numbers), 56)


def each_seat(numbers: Ints, seats: int) -> Ints:
    """For NumPy: from an array with a byte a seat, to one with a row a seat."""
    return np.moveaxis(numbers[..., None] >> 8 * np.arange(seats) & 0xFF, -1, 0)
