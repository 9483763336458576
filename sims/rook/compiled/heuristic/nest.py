"""How the `heuristic` player uses the nest: for each colour as trumps it finds its discards, and counts what is left.

It keeps trumps and sure winners, and empties the shortest side colours that the discards left can make void.
"""

from collections.abc import Mapping
from typing import Any

from ....engine.bits import SUITS, choose, count, lowest, otherwise, over_all, suits_in
from ....engine.compiler.jit import Record, inline, stage, vectorised
from ....engine.heuristics import whole
from ....engine.lanes import in_use, record
from ..cards import colour, discardable, exchange_of, points_in, with_rook_in
from ..terms import TO_NOBODY, Terms
from .counting import worth

WEIGHTS = record(["buried_first", "keep_guards", "void_first"])

_KEPT, _BEST = range(2)  # rows of the view's notes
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
    for number in range(SUITS):
        trumps = colour(number)
        for i in range(lanes):
            kept[i] = with_rook_in(trumps, view.hand[i], public)
        for left in range(public.nest, 0, -1):
            for i in range(lanes):
                kept[i] ^= discard(kept[i], view.hand[i], left, trumps, public, weights, counting.second)
        for i in range(lanes):
            value = worth(kept[i], trumps, points_in(kept[i] & trumps, public), public, counting)
            move = exchange_of(with_rook_in(trumps, view.hand[i], public) ^ kept[i], trumps, public)
            better = (number == 0) | (value > best[i])
            view.action[i] = choose(better, move, view.action[i])
            best[i] = choose(better, value, best[i])


@inline
def discard(kept: int, seen: int, left: int, trumps: int, public: Record, weights: Record, seconds: int) -> int:
    allowed = discardable(kept, trumps, public)
    losers = kept & ~trumps & ~over_all(public.deck & ~public.rook & ~seen)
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
