"""How the `heuristic` player uses the nest: for each colour as trumps it finds its discards, and counts what is left.

It keeps trumps and sure winners, and empties the shortest side colours that the discards left can make void. Where it
may, it names no trumps with a hand of sure winners and no long colour.
"""

from collections.abc import Mapping
from typing import Any

from ....engine.bits import SUITS, bottoms, choose, count, lowest, otherwise, over_all, suits_in
from ....engine.compiler.jit import Record, inline, stage, vectorised
from ....engine.heuristics import whole
from ....engine.lanes import in_use, record
from ....learned.inputs import suits_in_order
from ..cards import colour, discardable, exchange_of, is_named, points_in, with_rook_in
from ..terms import TO_NOBODY, Terms
from .counting import worth

WEIGHTS = record(["buried_first", "keep_guards", "void_first"])

_KEPT, _BEST, _WHOLE = range(3)  # rows of the view's notes
_CANNOT_CLEAR = 16  # lengths are in quarters of a card
_NONE = 1 << 30


def weights_for(terms: Terms, style: Mapping[str, float]) -> dict[str, Any]:
    buries = style["bury"] >= 0.5 and terms.nest_to != TO_NOBODY
    return {
        "buried_first": terms.counters if buries else ~terms.counters,
        **{name: whole(4 * style[name]) for name in ("keep_guards", "void_first")},
    }


@stage
def exchange(view: Record, public: Record, weights: Record, counting: Record) -> None:
    lanes = vectorised(in_use(view))
    kept = view.notes[_KEPT]
    best = view.notes[_BEST]
    whole = view.notes[_WHOLE]
    is_fixed = is_named(public)
    for number in range(SUITS + public.no_trumps):
        trumps = colour(number) if number < SUITS else public.lone
        for i in range(lanes):
            kept[i] = whole[i] = with_rook_in(trumps, view.hand[i], public)
        for left in range(public.discarding, 0, -1):
            for i in range(lanes):
                kept[i] ^= discard(kept[i], whole[i], left, trumps, public, weights, counting.second)
        if number == SUITS:
            for i in range(lanes):
                best[i] = choose(_needs_no_trumps(kept[i], whole[i], public), -_NONE, _NONE)
        for i in range(lanes):
            value = worth(kept[i], trumps, points_in(kept[i] & trumps, public), public, counting)
            better = (is_fixed & (trumps == view.trumps[i])) | (not is_fixed) & ((number == 0) | (value > best[i]))
            view.action[i] = choose(better, exchange_of(whole[i] ^ kept[i], trumps, public), view.action[i])
            best[i] = choose(better, value, best[i])


@inline
def _needs_no_trumps(kept: int, whole: int, public: Record) -> bool:
    """Every card is a winner unless it is ruffed, and no colour is long enough to draw trumps with."""
    numbered = kept & ~public.rook
    losers = numbered & ~over_all(public.deck & ~public.rook & ~whole)
    longest = count(numbered & suits_in_order(numbered, 0)[0])
    has_every_colour = count(bottoms(numbered)) == SUITS
    return bool((losers == 0) & has_every_colour & (longest <= public.cards // 3))


@inline
def discard(kept: int, whole: int, left: int, trumps: int, public: Record, weights: Record, seconds: int) -> int:
    allowed = discardable(kept, whole, trumps, public)
    losers = kept & ~trumps & ~over_all(public.deck & ~public.rook & ~whole)
    guarding = suits_in(losers & seconds)
    with_winner = suits_in(kept & ~losers)
    stuck = suits_in(losers & ~allowed)
    shortest = 0
    least = _NONE
    for number in range(SUITS):
        cards = losers & allowed & colour(number)
        length = 4 * count(cards) + choose(cards & guarding != 0, weights.keep_guards, 0)
        length += choose(cards & with_winner != 0, weights.void_first, 0)
        length += choose((cards & stuck != 0) | (count(cards) > left), _CANNOT_CLEAR, 0)
        shorter = (cards != 0) & (length < least)
        shortest = choose(shorter, cards, shortest)
        least = choose(shorter, length, least)
    spare = otherwise(allowed & ~trumps, otherwise(allowed & ~public.counters, allowed))
    return lowest(otherwise(shortest & weights.buried_first, otherwise(shortest, spare)))
