"""How the `heuristic` player plays a card.

It judges how many tricks it has to spare: what its hand is still worth, and what the table will force on it or fight
it for, less what it needs. Short of tricks, it wins cheaply and keeps its high cards. With enough, it ducks and gets
rid of them.
"""

from collections.abc import Mapping
from typing import Any, NamedTuple

import numpy as np

from ....engine import bits
from ....engine.bits import bottom, byte, choose, count, extreme, mirror, otherwise, suits_in, times, top
from ....engine.compiler.jit import Record, inline, stage, vectorised
from ....engine.heuristics import ONE, whole
from ....engine.lanes import in_use, record
from ....engine.seats import CERTAIN
from ....engine.tricks import beating, voids_of
from ...rules import MOST_CARDS
from ...scoring import ScoreTable
from ..terms import Terms
from .counting import RANKS, outranks

_MARGINS = ("duck_margin", "ruff_margin", "win_high_margin", "unload_margin", "cash_margin")
_SHORTFALLS = ("guard_shortfall", "draw_shortfall")
# What to do after taking too many: whatever scores, or else whatever hurts most.
_DUCK = -1
_SPOIL = 0
_GRAB = 1
_SIDE, _TRUMP = range(2)
_BOSS, _HIGH, _ANY = range(3)
_CARDS_OVER = np.array([0, 1.5, 6])  # how many unseen cards usually beat a boss, a high card and any other

WEIGHTS = record(
    ["remembered", "slips", "when_set", "table_pressure", *_MARGINS, *_SHORTFALLS],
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
        "slips": whole(CERTAIN * style["slips"]),
        "when_set": np.sign(sum(row[-1] - row[bid + 1] for bid, row in enumerate(payoffs[:-1]))),
        # At a larger table, more hands share the tricks that are left over.
        "table_pressure": whole(ONE * style["table_pressure"] * (4 / terms.players) ** 0.5),
        **{name: whole(ONE * style[name]) for name in _MARGINS + _SHORTFALLS},
        "gains": -np.diff(whole(ONE * worth), append=0),
        "exit_cards": whole(ONE * exits),
    }


class Outlook(NamedTuple):
    """What a seat makes of its position, before it looks at any one card."""

    unseen: int
    boss: int  # the ranks that no unseen card of the suit beats
    high: int  # those that at most two beat
    low: int  # those that beat at most one
    need: int
    needs_all: bool
    has_enough: bool  # it needs no trick beyond its unbeatable trumps
    spare: int
    hungry: int  # a flag for each later seat that wants tricks


@stage
def play(view: Record, public: Record, weights: Record) -> None:
    if public.place == 0:
        for i in range(vectorised(in_use(view))):
            view.action[i] = _lead(view, weights, i, _look(view, public, weights, i))
    else:
        for i in range(vectorised(in_use(view))):
            view.action[i] = _follow(view, weights, i, _look(view, public, weights, i))


@inline
def _look(view: Record, public: Record, weights: Record, i: int) -> Outlook:
    hand = view.hand[i]
    bids = view.bids[i]
    tricks = view.tricks[i]
    left = public.left
    unseen = public.deck & ~(hand | view.aside[i] | view.trick[i] | view.played[i] & weights.remembered)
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
def _wants_trick(outlook: Outlook, margin: int) -> bool:
    return outlook.needs_all | (not outlook.has_enough) & (outlook.spare < margin)


@inline
def _lead(view: Record, weights: Record, i: int, outlook: Outlook) -> int:
    legal = view.legal[i]
    unseen = outlook.unseen
    trumps = legal & view.trumps[i]
    sides = legal & ~view.trumps[i]
    may_ruff = outlook.hungry & ~bits.shift_down(view.voids[i], bits.suit_number(view.trumps[i]))
    ruffed = choose(unseen & view.trumps[i] != 0, voids_of(view.voids[i], may_ruff) | ~suits_in(unseen), 0)

    draws = outlook.needs_all | (outlook.spare < -weights.draw_shortfall)
    to_win = otherwise(choose(draws, trumps & outlook.boss, 0), sides & outlook.boss & ~ruffed)
    to_win = otherwise(to_win, otherwise(choose(draws, trumps & outlook.high, 0), sides & ~ruffed))
    to_win = otherwise(to_win, choose(outlook.needs_all, legal, 0))

    live = legal & ~outlook.boss
    to_lose = otherwise(live & bits.under_all(unseen), otherwise(sides & ruffed & suits_in(unseen), live & outlook.low))
    to_lose = otherwise(to_lose, otherwise(sides & ~outlook.high, otherwise(live, otherwise(sides, legal))))
    to_lose = otherwise(to_lose & sides, to_lose)
    cashes = _wants_trick(outlook, weights.cash_margin) & (to_win != 0)
    return extreme(choose(cashes, to_win, to_lose), cashes)


@inline
def _follow(view: Record, weights: Record, i: int, outlook: Outlook) -> int:
    trumps = view.trumps[i]
    spare = outlook.spare
    needs_all = outlook.needs_all
    winners = view.legal[i] & beating(view.best[i], trumps)
    losers = view.legal[i] ^ winners
    ruffs = winners & view.led[i] == 0

    # The cards to be rid of are trumps that cannot win now, then high cards with no low one beside them.
    exposed = otherwise(losers & ~suits_in(view.hand[i] & outlook.low), losers)
    spent = losers & trumps & ~choose(outlook.need > 0, outlook.boss, 0)
    plain = otherwise(losers & ~trumps, losers)
    dangerous = otherwise(spent, otherwise(exposed & ~trumps, plain))
    unloads = outlook.has_enough | (spare > weights.unload_margin) & (not needs_all)
    loser = extreme(choose(unloads, dangerous, plain), unloads)

    unchallenged = (outlook.hungry == 0) | ruffs
    strongest = top(winners)
    cheapest = bottom(choose(unchallenged, winners, otherwise(winners & outlook.boss, strongest)))
    wants_no_more = (outlook.need == 1) | outlook.has_enough | (spare > weights.win_high_margin)
    winner = choose(wants_no_more & (not needs_all), strongest, cheapest)
    doomed = (not unchallenged) & (winners & outlook.high == 0) & (spare < -weights.guard_shortfall) & (not needs_all)

    tries = _wants_trick(outlook, choose(ruffs, weights.ruff_margin, weights.duck_margin)) & (not doomed)
    # With no losing card and no wish to win: hope to be overtaken or, playing last, spend the highest.
    unwilling = choose(view.waiting[i] == 0, strongest, choose(outlook.need == 0, bottom(winners), winner))
    return otherwise(choose(tries, winner, 0), otherwise(loser, unwilling))
