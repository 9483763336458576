"""What both of `strong`'s networks are told about the hand and the score table."""

from ....engine import bits
from ....engine.bits import count
from ....engine.compiler.jit import inline
from ....learned.inputs import Inputs, about_suit, some, suits_in_order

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
