"""What the `heuristic` player makes of its position before it looks at any one card.

It judges how many tricks it has to spare: what its hand is still worth, and what the table will force on it or fight
it for, less what it needs.
"""

from collections.abc import Mapping
from typing import Any, NamedTuple

import numpy as np

from ....engine import bits
from ....engine.bits import byte, choose, count, mirror, times
from ....engine.compiler.jit import Record, inline
from ....engine.heuristics import ONE, whole
from ....engine.lanes import record
from ....engine.people import remembered
from ...rules import MOST_CARDS
from ...scoring import ScoreTable
from ..terms import Terms
from .counting import RANKS, outranks

# What to do after taking too many: whatever scores, or else whatever hurts most.
_DUCK = -1
_SPOIL = 0
_GRAB = 1
_SIDE, _TRUMP = range(2)
_BOSS, _HIGH, _ANY = range(3)
_CARDS_OVER = np.array([0, 1.5, 6])  # how many unseen cards usually beat a boss, a high card and any other

WEIGHTS = record(
    ["remembered", "when_set", "table_pressure"],
    # By the cards left in the hand:
    gains=(np.int64, (MOST_CARDS + 1, 2, len(_CARDS_OVER))),  # what each class of card is worth more than the next
    exit_cards=(np.int64, MOST_CARDS + 1),
)


def weights_for(terms: Terms, payoffs: ScoreTable, style: Mapping[str, float]) -> dict[str, Any]:
    worth = np.zeros(WEIGHTS["gains"].shape)
    exits = np.zeros(MOST_CARDS + 1)
    for left in range(1, terms.cards + 1):
        unseen = terms.in_play - left - terms.players * (terms.cards - left)
        gets_led = 1 - 0.75**left
        wins = outranks(
            _CARDS_OVER, style["side_depth" if terms.trumps else "no_trump_depth"], left, unseen, terms.players
        )
        worth[left, _SIDE] = wins * gets_led * style["side_winners"] * (1 if terms.trumps else 1.5)
        worth[left, _TRUMP] = (wins + (1 - wins) * style["trump_floor"]) * style["trump_winners"]
        exits[left] = gets_led * style["exit_cards"]
    return {
        "remembered": ((1 << RANKS) - (1 << RANKS - round(style["memory"]))) * bits.EACH_SUIT,
        "when_set": np.sign(sum(row[-1] - row[bid + 1] for bid, row in enumerate(payoffs[:-1]))),
        # At a larger table, more hands share the tricks that are left over.
        "table_pressure": whole(ONE * style["table_pressure"] * (4 / terms.players) ** 0.5),
        "gains": -np.diff(whole(ONE * worth), append=0),
        "exit_cards": whole(ONE * exits),
    }


class Outlook(NamedTuple):
    unseen: int
    boss: int  # the ranks that no unseen card of the suit beats
    high: int  # those that at most two beat
    low: int  # those that beat at most one
    need: int
    needs_all: bool
    has_enough: bool  # it needs no trick beyond its unbeatable trumps
    spare: int
    hungry: int  # a flag for each later seat that wants tricks


@inline
def look(view: Record, public: Record, weights: Record, i: int) -> Outlook:
    hand = view.hand[i]
    bids = view.bids[i]
    tricks = view.tricks[i]
    left = public.left
    unseen = public.deck & ~(hand | view.aside[i] | view.trick[i] | remembered(view, i) & weights.remembered)
    boss = bits.over_all(unseen)
    high = mirror(bits.under_all(bits.without_bottoms(bits.without_bottoms(mirror(unseen)))))
    low = bits.under_all(bits.without_bottoms(unseen)) & ~boss
    trumps = hand & view.trumps[i]
    sides = hand & ~view.trumps[i]
    gains = weights.gains
    worth = times(count(sides & boss), gains[left, _SIDE, _BOSS]) + times(
        count(trumps & boss), gains[left, _TRUMP, _BOSS]
    )
    worth += times(count(sides & high), gains[left, _SIDE, _HIGH]) + times(
        count(trumps & high), gains[left, _TRUMP, _HIGH]
    )
    worth += left * gains[left, _SIDE, _ANY] + times(
        count(trumps), gains[left, _TRUMP, _ANY] - gains[left, _SIDE, _ANY]
    )
    worth -= times(count(sides & low), weights.exit_cards[left])

    short = bits.exceeds(bids, tricks)
    unwanted = left - bits.total(bits.excess(bids, tricks))
    need = byte(bids, view.seat[i]) - byte(tricks, view.seat[i])
    worth += times(unwanted + max(need, 0), weights.table_pressure)
    grabs = (weights.when_set == _GRAB) | (weights.when_set == _SPOIL) & (unwanted <= 0)
    need = choose(need < 0, choose(grabs, left, 0), need)
    spare = worth - need * ONE
    has_enough = (need <= count(trumps & boss)) & (need < left)
    return Outlook(unseen, boss, high, low, need, need >= left, has_enough, spare, short & view.waiting[i])


@inline
def wants_trick(outlook: Outlook, margin: int) -> bool:
    return outlook.needs_all | (not outlook.has_enough) & (outlook.spare < margin)
