"""What the `heuristic` player makes of its position before it looks at any one card, and how it grades counters."""

from collections.abc import Mapping
from typing import Any, NamedTuple

import numpy as np

from ....engine import bits
from ....engine.bits import choose, count, flag, otherwise
from ....engine.compiler.jit import Record, inline
from ....engine.lanes import record
from ....engine.people import remembered
from ..cards import deck_with
from ..terms import TO_LAST_TRICK, Terms

_GRADES = 3  # of counter: any, those worth more than the least, and those worth more again

WEIGHTS = record(["remembered", "last_trick"], grades=(np.int64, _GRADES))


def weights_for(terms: Terms, style: Mapping[str, float]) -> dict[str, Any]:
    every = [bits.EACH_SUIT << rank for rank in range(bits.SUIT.bit_length()) if terms.deck & bits.EACH_SUIT << rank]
    ranks = len(every)
    values = [sum(bool(cards & rank) << bit for bit, cards in enumerate(terms.value_bits)) for rank in every]
    steps = sorted({0, *values}) + [max(values)] * _GRADES
    last_trick_pays = terms.last_trick_bonus or (terms.nest_to == TO_LAST_TRICK and terms.most_buried)
    return {
        "remembered": ((1 << ranks) - (1 << max(ranks - round(style["memory"]), 0))) * bits.EACH_SUIT,
        "last_trick": round(style["last_trick"]) * bool(last_trick_pays),
        "grades": [sum(1 << r for r in range(ranks) if values[r] > step) * bits.EACH_SUIT for step in steps[:_GRADES]],
    }


class Outlook(NamedTuple):
    unseen: int
    boss: int  # the ranks that no unseen card of the colour beats
    runners_up: int  # its cards that only one beats
    defends: bool
    foes: int  # a flag for each opponent yet to play to the trick
    armed: int  # and for those of them who may hold a trump
    saved: int  # the trump that is kept for the last trick


@inline
def look(view: Record, public: Record, weights: Record, i: int) -> Outlook:
    hand = view.hand[i]
    trumps = view.trumps[i]
    seat = view.seat[i]
    gone = view.aside[i] | view.trick[i] | remembered(view, i) & weights.remembered
    unseen = deck_with(trumps, public) & ~(hand | gone)
    foes = view.waiting[i] & ~flag(seat ^ 2)
    armed = choose(unseen & trumps != 0, foes & ~bits.shift_down(view.voids[i], bits.suit_number(trumps)), 0)
    boss = bits.over_all(unseen)
    runners_up = hand & bits.over_all(unseen ^ bits.tops(unseen)) & ~boss
    saved = choose((public.left <= weights.last_trick) & (count(hand & trumps) == 1), hand & trumps, 0)
    return Outlook(unseen, boss, runners_up, (seat ^ view.bidder[i]) & 1 != 0, foes, armed, saved)


@inline
def preferring(cards: int, wish: int) -> int:
    return otherwise(cards & wish, cards)


@inline
def richest(cards: int, weights: Record) -> int:
    """The most valuable counters among the cards, if there are any."""
    return otherwise(cards & weights.grades[2], otherwise(cards & weights.grades[1], cards & weights.grades[0]))


@inline
def poorest(cards: int, weights: Record) -> int:
    cheap = otherwise(cards & ~weights.grades[0], cards & ~weights.grades[1])
    return otherwise(cheap, otherwise(cards & ~weights.grades[2], cards))
