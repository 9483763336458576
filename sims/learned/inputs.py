"""What the networks of every game are told about cards. An input is a truth, or a number of 256ths.

A weights file depends on the order and the meaning of every input, here and in each game's `strong` modules. New ones
go at the end of a network's inputs, under a new format.
"""

from typing import Any

from ..engine import bits
from ..engine.bits import SUIT, SUIT_BITS, above, bottom, byte, choose, count, shift_down, suits_in, top
from ..engine.compiler.jit import Record, inline
from ..engine.tricks import beating

Inputs = tuple[Any, ...]

_FADING = 0x08_12_20_34_4E_74_AC_FF  # a byte for each count from 0 to 7


@inline
def some(number: int) -> int:
    """A count, of which four make one."""
    return number << 6


@inline
def within(number: int, least: int, most: int) -> int:
    return min(max(number, least), most)


@inline
def fading(number: int) -> int:
    """One for none, and a third less for each more."""
    return byte(_FADING, min(number, 7))


@inline
def decay(amount: int) -> int:
    """Near enough `e` to the power of minus the amount: the chance of none, where so many are expected."""
    root = max(4096 - 2 * amount, 0)
    for _ in range(3):
        root = bits.times(root, root) >> 12
    return root >> 4


@inline
def signed_byte(numbers: int, place: int) -> int:
    return (byte(numbers, place) ^ 0x80) - 0x80


@inline
def height(card: int, rivals: int) -> int:
    """How near a card is to the top of its suit's unseen cards. Nothing for no card."""
    return choose(card == 0, 0, fading(count(rivals & above(card))))


@inline
def depth(card: int, rivals: int) -> int:
    return choose(card == 0, 0, fading(count(rivals & ~bits.minus(card))))


@inline
def distinct(legal: int, plain: int, live: int) -> int:
    """The legal cards, less each `plain` one that has another next below it among the `live` cards."""
    dead = bits.ALL_CARDS & ~live
    return legal & ~(bits.add_bits((legal & plain) << 1, dead) & ~dead & plain)


@inline
def standing_for(card: int, options: int) -> int:
    """The one of the `distinct` cards that stands for this card."""
    return top(options & suits_in(card) & ~above(card))


@inline
def suits_in_order(hand: int, trumps: int) -> tuple[int, int, int, int]:
    """Every card of each suit: trumps first, then from the longest holding down, so that no suit's name matters."""
    a = _key(hand, trumps, 0)
    b = _key(hand, trumps, 1)
    c = _key(hand, trumps, 2)
    d = _key(hand, trumps, 3)
    a, b, c, d = max(a, b), min(a, b), max(c, d), min(c, d)
    a, b, c, d = max(a, c), max(b, d), min(a, c), min(b, d)
    return SUIT << (a & 63), SUIT << (max(b, c) & 63), SUIT << (min(b, c) & 63), SUIT << (d & 63)


@inline
def _key(hand: int, trumps: int, suit: int) -> int:
    held = shift_down(hand, suit * SUIT_BITS) & SUIT
    return (shift_down(trumps, suit * SUIT_BITS) & 1) << 25 | count(held) << 21 | held << 6 | suit * SUIT_BITS


@inline
def about_suit(held: int, rivals: int) -> Inputs:
    """A holding, beside the unseen cards of its suit."""
    first = top(held)
    last = bottom(held)
    second = top(held ^ first)
    return (
        (some(count(held)), held == 0, some(count(rivals)) >> 1),
        (height(first, rivals), height(second, rivals), height(top(held ^ first ^ second), rivals)),
        (depth(last, rivals), depth(bottom(held ^ last), rivals)),
    )


@inline
def about_card(view: Record, i: int, unseen: int, dealt: int) -> Inputs:
    """The card in `view.action`. `dealt` is the share of the unseen cards that are in hands."""
    card, trumps = view.action[i], view.trumps[i]
    suit = suits_in(card)
    rest = view.hand[i] & suit ^ card
    rivals = unseen & suit
    over = count(rivals & above(card))
    under = count(rivals & card - 1)
    wins = (view.best[i] == 0) | (card & beating(view.best[i], trumps) != 0)
    return (
        (card & trumps != 0, wins, card & view.led[i] != 0, wins & (view.waiting[i] == 0), wins & (over == 0)),
        (some(over) >> 1, fading(over), over == 0, min(bits.times(over, dealt), 1024) >> 1),
        (some(under) >> 1, fading(under), under == 0, min(bits.times(under, dealt), 1024) >> 1),
        (some(count(rest & above(card))), some(count(rest & card - 1)), rest == 0, rivals == 0),
        (height(top(rest), rivals), depth(bottom(rest), rivals)),
        (height(bottom(rest & above(card)), rivals), depth(top(rest & card - 1), rivals)),
        choose(wins, fading(over), 0),
    )


@inline
def void_seats(voids: int, suit: int) -> int:
    """A flag for each seat that has failed to follow the suit."""
    return shift_down(voids, bits.suit_number(suit)) & bits.EACH_SEAT


@inline
def sign_seats(signs: int, kind: int, suit: int) -> int:
    """A flag for each seat that has given a sign in the suit. The two kinds are the halves of a seat's byte."""
    return void_seats(shift_down(signs, 4 * kind) & 0x0F * bits.EACH_SEAT, suit)


@inline
def has(flags: int, seat: int) -> bool:
    return byte(flags, seat) != 0
