"""How near a hand is to taking every trick."""

from ...engine.bits import (
    GUARDS,
    SUITS,
    count,
    count_by_suit,
    over_all,
    shift_down,
    subtract_bits,
)
from ...engine.compiler.jit import Record, inline, stage
from .cards import colour, deck_with, with_rook_in


@stage
def losers_before_nest(view: Record, public: Record, lane: int) -> int:
    """With the best trumps. Each top trump that is lacking, to draw those of one opponent, counts twice."""
    fewest = 2 * public.cards
    for number in range(SUITS):
        trumps = colour(number)
        hand = with_rook_in(trumps, view.hand[lane] | view.shown[lane], public)
        unseen = deck_with(trumps, public) & ~hand
        winners = hand & over_all(unseen)
        lacking = max((count(unseen & trumps) + 3 >> 1) - count(winners & trumps), 0)
        sides = count(hand & ~trumps & ~winners) - (view.shown[lane] != 0)
        fewest = min(fewest, max(sides, 0) + 2 * lacking)
    return int(fewest)


@inline
def running_colours(hand: int, unseen: int) -> int:
    """Every card of the colours in which the hand's top cards are enough to draw all the others."""
    enough = subtract_bits(count_by_suit(hand & over_all(unseen)) | GUARDS, count_by_suit(unseen)) & GUARDS
    return subtract_bits(enough, shift_down(enough, 15))


@inline
def possible_losers(hand: int, unseen: int) -> int:
    """The cards that may lose a trick, if trumps are drawn and each colour is then led from the top."""
    return hand & ~over_all(unseen) & ~running_colours(hand, unseen)


@inline
def can_claim(hand: int, unseen: int, trumps: int) -> bool:
    """Whether a hand that is on lead takes every trick, however the cards lie."""
    return (possible_losers(hand, unseen) == 0) & (unseen & trumps & ~running_colours(hand, unseen) == 0)
