"""What a card suggests of its player's hand, without proving it.

Each seat's byte has two kinds of sign for each colour. Four bytes further on come the colours that the seat has played,
and the number of trumps.
"""

from ...engine.bits import add_bits, byte, choose, shift_down, suits_in
from ...engine.compiler.jit import Ints, Record, inline, stage, vectorised
from ...engine.lanes import in_use
from ...engine.tricks import beating, suit_flag
from ..rules import SEATS

# On a trick that an opponent had, it did not take the lead with the colour, or it gave up a counter of the colour.
WEAK, SHORT = range(2)


@stage
def read_signs(view: Record, public: Record, signs: Ints) -> None:
    for i in range(vectorised(in_use(view))):
        card = view.action[i]
        seat = view.seat[i]
        trumps = view.trumps[i]
        own = suits_in(card)
        winners = beating(view.best[i], trumps)
        yields = (public.place > 0) & (view.winner[i] != seat ^ 2) & (card & winners == 0)
        colour = choose(card & view.led[i] != 0, view.led[i], trumps)  # with which it might have taken the lead
        weak = choose(yields & (colour & winners != 0), suit_flag(colour, seat), 0)
        short = choose(yields & (card & public.counters != 0), suit_flag(own, seat), 0)
        trumped = choose(card & trumps != 0, 16 << (seat + SEATS << 3), 0)
        signs[i] = add_bits(signs[i], trumped) | weak << 4 * WEAK | short << 4 * SHORT | suit_flag(own, seat + SEATS)


@inline
def has_played(signs: int, seat: int, colour: int) -> bool:
    return signs & suit_flag(colour, seat + SEATS) != 0


@inline
def trumps_played(signs: int, seat: int) -> int:
    return shift_down(byte(signs, seat + SEATS), 4)
