"""What both of `strong`'s networks are told about the hand, the score table and the standings."""

from ....engine import bits
from ....engine.bits import byte, choose, count
from ....engine.compiler.jit import inline
from ....learned.inputs import Inputs, about_suit, signed_byte, some, suits_in_order, within
from ....learned.layers import ONE
from ..standings import AFTER, BEFORE, CHANCE, FINALITY, LATER, LEAD, LEAD_UNIT, RIVALRY

MISSES = -2, -1, 1, 2


@inline
def about_hand(hand: int, trumps: int, unseen: int) -> Inputs:
    a, b, c, d = suits_in_order(hand, trumps)
    boss = bits.over_all(unseen)
    sides = hand & ~trumps
    high = bits.over_all(unseen ^ bits.tops(unseen))
    low = bits.under_all(bits.without_bottoms(unseen)) & ~boss
    return (
        (about_suit(hand & a, unseen & a), about_suit(hand & b, unseen & b)),
        (about_suit(hand & c, unseen & c), about_suit(hand & d, unseen & d)),
        (trumps != 0, some(count(hand & trumps & boss)), some(count(hand & trumps & high))),
        (some(count(sides & boss)), some(count(sides & high)), some(count(sides & low))),
    )


@inline
def cost_of(costs: int, miss: int) -> int:
    """The field for one of the MISSES, by its place among them."""
    return (bits.shift_down(costs, 16 * miss) & 0xFFFF ^ 0x8000) - 0x8000


@inline
def about_costs(costs: int) -> Inputs:
    return cost_of(costs, 0), cost_of(costs, 1), cost_of(costs, 2), cost_of(costs, 3)


@inline
def beyond_even(outlook: int, place: int, even: int) -> int:
    """How far one of the outlook's shares is from an even one. Nothing where nobody has scored."""
    return choose(outlook == 0, 0, byte(outlook, place) - even)


@inline
def lead_of(outlook: int) -> int:
    """Over the rival, in 256ths of a stake."""
    return signed_byte(outlook, LEAD) * (ONE // LEAD_UNIT)


@inline
def if_final(outlook: int, amount: int) -> int:
    """It fades as more of the game is to come."""
    finality = byte(outlook, FINALITY)
    return bits.times(bits.times(amount, finality) >> 8, finality) >> 8


@inline
def about_standings(outlook: int, fair: int, even: int) -> Inputs:
    """`fair` is one seat's share of all the seats, and `even` its share of the others."""
    lead = lead_of(outlook)
    return (
        (byte(outlook, FINALITY), beyond_even(outlook, CHANCE, fair), beyond_even(outlook, RIVALRY, even)),
        (beyond_even(outlook, AFTER, even), beyond_even(outlook, LATER, even), beyond_even(outlook, BEFORE, even)),
        (if_final(outlook, within(lead, -2 * ONE, 2 * ONE)), if_final(outlook, within(4 * lead, -ONE, ONE))),
    )
