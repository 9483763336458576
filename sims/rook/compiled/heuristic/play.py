"""How the `heuristic` player plays a card.

The bidders draw trumps, and both sides cash their sure winners. Counters go on tricks that partner has safe, and are
kept off the others. A last trump is saved for the last trick when that carries the nest or a bonus.
"""

from collections.abc import Mapping
from typing import Any, NamedTuple

import numpy as np

from ....engine import bits
from ....engine.bits import above, choose, count, flag, lowest, otherwise, suits_in, top
from ....engine.compiler.jit import Record, inline, stage, vectorised
from ....engine.heuristics import ONE, whole
from ....engine.lanes import in_use, record
from ....engine.seats import CERTAIN
from ....engine.tricks import beating, voids_of
from ..cards import deck_with, points_in
from ..terms import TO_LAST_TRICK, Terms
from .counting import USUAL_CARDS, scale

_GRADES = 3  # of counter: any, those worth more than the least, and those worth more again
_COUNTS = ("draw_length", "spare_trumps", "feed_risk", "gamble", "cashes_first")

WEIGHTS = record(
    ["remembered", "slips", "ruff_fear", "ruff_price", "rook_price", "last_trick", *_COUNTS],
    grades=(np.int64, _GRADES),
)


def weights_for(terms: Terms, style: Mapping[str, float]) -> dict[str, Any]:
    every = [bits.EACH_SUIT << rank for rank in range(bits.SUIT.bit_length()) if terms.deck & bits.EACH_SUIT << rank]
    ranks = len(every)
    values = [sum(bool(cards & rank) << bit for bit, cards in enumerate(terms.value_bits)) for rank in every]
    steps = sorted({0, *values}) + [max(values)] * _GRADES
    last_trick_pays = terms.last_trick_bonus or (terms.nest_to == TO_LAST_TRICK and terms.most_buried)
    return {
        "remembered": ((1 << ranks) - (1 << max(ranks - round(style["memory"]), 0))) * bits.EACH_SUIT,
        "slips": whole(CERTAIN * style["slips"]),
        **{name: round(style[name]) for name in _COUNTS},
        "ruff_fear": round(style["ruff_fear"] * (terms.cards / USUAL_CARDS) ** 0.5),
        **{name: whole(style[name] * scale(terms) / ONE) for name in ("ruff_price", "rook_price")},
        "last_trick": round(style["last_trick"]) * bool(last_trick_pays),
        "grades": [sum(1 << r for r in range(ranks) if values[r] > step) * bits.EACH_SUIT for step in steps[:_GRADES]],
    }


class Outlook(NamedTuple):
    """What a seat makes of its position, before it looks at any one card."""

    unseen: int
    boss: int  # the ranks that no unseen card of the colour beats
    runners_up: int  # its cards that only one beats
    defends: bool
    foes: int  # a flag for each opponent yet to play to the trick
    armed: int  # and for those of them who may hold a trump
    saved: int  # the trump that is kept for the last trick


@stage
def play(view: Record, public: Record, weights: Record) -> None:
    if public.place == 0:
        for i in range(vectorised(in_use(view))):
            view.action[i] = _lead(view, public, weights, i, _look(view, public, weights, i))
    else:
        for i in range(vectorised(in_use(view))):
            view.action[i] = _follow(view, public, weights, i, _look(view, public, weights, i))


@inline
def _look(view: Record, public: Record, weights: Record, i: int) -> Outlook:
    hand = view.hand[i]
    trumps = view.trumps[i]
    seat = view.seat[i]
    gone = view.aside[i] | view.trick[i] | view.played[i] & weights.remembered
    unseen = deck_with(trumps, public) & ~(hand | gone)
    foes = view.waiting[i] & ~flag(seat ^ 2)
    armed = choose(unseen & trumps != 0, foes & ~bits.shift_down(view.voids[i], bits.suit_number(trumps)), 0)
    boss = bits.over_all(unseen)
    runners_up = hand & bits.over_all(unseen ^ bits.tops(unseen)) & ~boss
    saved = choose((public.left <= weights.last_trick) & (count(hand & trumps) == 1), hand & trumps, 0)
    return Outlook(unseen, boss, runners_up, (seat ^ view.bidder[i]) & 1 != 0, foes, armed, saved)


@inline
def _lead(view: Record, public: Record, weights: Record, i: int, outlook: Outlook) -> int:
    hand = view.hand[i]
    seat = view.seat[i]
    voids = view.voids[i]
    boss = outlook.boss
    armed = outlook.armed != 0
    trumps = hand & view.trumps[i] & ~outlook.saved
    sides = hand & ~view.trumps[i]

    # Without the best trump, the bidder drives it out and keeps its counters; its partner leads any trump it has.
    plain = trumps & ~public.counters
    drive = choose(count(trumps) < weights.draw_length, 0, bits.bottom(_preferring(plain, outlook.runners_up)))
    to_draw = otherwise(trumps & boss, choose(seat == view.bidder[i], drive, otherwise(plain, trumps)))
    to_run = choose(count(trumps) > weights.spare_trumps + count(sides & ~boss), trumps, 0)

    # Making the bidder ruff wears down the trumps that would take the last trick.
    to_force = choose(armed, sides & voids_of(voids, flag(view.bidder[i])), 0)
    to_force = _preferring(_preferring(to_force, boss), public.counters)

    established = voids_of(voids, flag(seat ^ 1)) & voids_of(voids, flag(seat ^ 3))
    to_cash = sides & choose(armed, boss & ~voids_of(voids, outlook.armed), boss | established)
    to_cash = choose(outlook.defends & (view.played[i] == 0) & (weights.cashes_first == 0), 0, to_cash)

    exits = _poorest(otherwise(sides & ~boss, otherwise(sides, hand)), weights)
    exits = _preferring(_preferring(exits, ~suits_in(hand & boss)), suits_in(outlook.runners_up) & ~outlook.runners_up)
    attack = choose(outlook.defends, to_force, choose(armed, to_draw, to_run))
    high = otherwise(attack, to_cash)
    return bits.extreme(otherwise(high, exits), high != 0)


@inline
def _follow(view: Record, public: Record, weights: Record, i: int, outlook: Outlook) -> int:
    legal = view.legal[i]
    trumps = view.trumps[i]
    led = view.led[i]
    best = view.best[i]
    boss = outlook.boss
    safe, may_ruff = _safe_cards(view, weights, i, outlook)
    over = count(outlook.unseen & suits_in(best) & above(best))
    likely_holds = (not may_ruff) & (over <= weights.feed_risk)
    partner_has_it = (view.winner[i] == view.seat[i] ^ 2) & ((best & safe != 0) | likely_holds)

    following = otherwise(legal & led, otherwise(legal & ~trumps, legal))
    counters = following & public.counters
    has_idle = following & ~(public.counters | boss | trumps & ~led) != 0
    # The bidders can cash their top counters later. A defender may never have the lead again.
    to_feed = _richest(
        otherwise(counters & ~boss, choose(outlook.defends | (not has_idle), counters & ~trumps, 0)), weights
    )
    to_starve = _preferring(_poorest(_preferring(following, ~(boss & trumps)), weights), ~boss)
    to_starve = _preferring(to_starve, ~suits_in(outlook.runners_up))
    to_starve = _preferring(to_starve, ~suits_in(bits.without_bottoms(view.hand[i])))

    points = points_in(view.trick[i], public)
    winners = (
        legal & beating(best, trumps) & ~choose(has_idle, _too_dear(view, public, weights, i, outlook, points, over), 0)
    )
    holding = _preferring(winners & safe, led)
    to_hold = otherwise(_richest(holding & ~boss, weights), _preferring(holding, ~(public.wild & ~led)))
    # Unsure of the trick: ruff, or play high as the side's last chance, but risk no counter.
    to_try = choose((public.place == 1) & (winners & led != 0) & (points == 0), 0, winners & ~public.counters)
    to_try = otherwise(top(to_try & led), to_try)

    # A defender's counters mostly fall to the bidder in the end, so a fair chance of saving one is worth taking.
    gambles = outlook.defends & (public.place == 1) & (over >= weights.gamble)
    to_gamble = choose(gambles, choose(legal & led & trumps != 0, legal & led, to_feed & ~boss), 0)
    contest = otherwise(choose(points == 0, to_gamble, 0), otherwise(to_hold, otherwise(to_gamble, to_try)))
    return lowest(otherwise(choose(partner_has_it, to_feed, contest), to_starve))


@inline
def _safe_cards(view: Record, weights: Record, i: int, outlook: Outlook) -> tuple[int, bool]:
    """The cards that would hold the trick against the opponents still to play, and whether one of them may ruff."""
    trumps = view.trumps[i]
    led = view.led[i]
    armed = outlook.armed != 0
    shown_void = bits.shift_down(view.voids[i], bits.suit_number(led))
    looks_void = (outlook.armed & shown_void != 0) | (count(outlook.unseen & led) < weights.ruff_fear)
    may_ruff = armed & (led != trumps) & looks_void
    safe_trumps = choose(armed & (may_ruff | (led == trumps)), outlook.boss, -1) & trumps
    safe_sides = choose(may_ruff, 0, choose(outlook.foes & ~shown_void != 0, outlook.boss, -1)) & ~trumps
    return safe_trumps | safe_sides, may_ruff


@inline
def _too_dear(view: Record, public: Record, weights: Record, i: int, outlook: Outlook, points: int, over: int) -> int:
    """The winners that a trick with so few points is not worth."""
    trumps, led = view.trumps[i], view.led[i]
    price = choose(view.legal[i] & led != 0, weights.rook_price, weights.ruff_price)
    holds_up = outlook.defends & (points == 0) & ((view.waiting[i] == 0) | (public.place == 1) & (over > 0))
    dear = choose(points < price, trumps & ~led, 0) | choose(points < weights.rook_price, outlook.saved, 0)
    return dear | choose(holds_up, outlook.boss & (trumps | ~public.counters), 0)


@inline
def _preferring(cards: int, wish: int) -> int:
    return otherwise(cards & wish, cards)


@inline
def _richest(cards: int, weights: Record) -> int:
    """The most valuable counters among the cards, if there are any."""
    return otherwise(cards & weights.grades[2], otherwise(cards & weights.grades[1], cards & weights.grades[0]))


@inline
def _poorest(cards: int, weights: Record) -> int:
    cheap = otherwise(cards & ~weights.grades[0], cards & ~weights.grades[1])
    return otherwise(cheap, otherwise(cards & ~weights.grades[2], cards))
