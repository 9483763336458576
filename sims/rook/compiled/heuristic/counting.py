"""How the `heuristic` player counts a hand with one colour as trumps, in 256ths of a point."""

from collections.abc import Mapping
from typing import Any

from ....engine.bits import EACH_SUIT, SUIT, choose, count, times, without_bottoms
from ....engine.compiler.jit import Record, inline
from ....engine.heuristics import ONE, whole
from ....engine.lanes import record
from ..terms import TO_NOBODY, Terms

# The game in whose points the parameters are given.
USUAL_POINTS = 120
USUAL_CARDS = 9
USUAL_NEST = 5
_BONUS_EDGE = 0.35  # how much surer the bidders are of the bonus for most tricks than of a counter
_WITH_TRUMPS_FIRST = 0.8  # of the nest's help
_USUALLY_BURIED = 2  # counters

_VALUES = (
    *("trump_length", "long_trumps", "top_trump", "top_pair", "high_trumps", "rook"),
    *("side_tops", "side_seconds", "voids"),
)
WEIGHTS = record([*_VALUES, "flat", "trump_counters", "best", "next_best", "first", "second", "next_two"])


def scale(terms: Terms) -> float:
    """From a parameter's points to those of these rules, in 256ths."""
    return ONE * terms.points / USUAL_POINTS


def flat_hand(terms: Terms, style: Mapping[str, float]) -> float:
    """The count of a hand with no length, shortness or top card."""
    points = style["base"] + style["no_top_rook"] * (not _has_top_rook(terms))
    nest_help = style["nest_help"] * (_WITH_TRUMPS_FIRST if terms.trumps_first else 1)
    points += nest_help * (terms.nest / terms.cards / (USUAL_NEST / USUAL_CARDS)) ** 0.5
    if terms.nest_to != TO_NOBODY and terms.nest > 0:
        points += style["safe_burial"] * min(terms.most_buried / min(_USUALLY_BURIED, terms.nest), 1)
    return float(scale(terms) * points + ONE * _BONUS_EDGE * terms.most_tricks_bonus)


def weights_for(terms: Terms, style: Mapping[str, float]) -> dict[str, Any]:
    trumps = _from_the_top(terms.deck)
    sides = _from_the_top(terms.deck & ~terms.rook)
    # One card matters less in a longer hand.
    values = {name: style[name] * scale(terms) * (USUAL_CARDS / terms.cards) ** 0.75 for name in _VALUES}
    values["rook"] *= _has_top_rook(terms)
    return {
        **{name: whole(value) for name, value in values.items()},
        "flat": whole(flat_hand(terms, style) - values["trump_length"] * terms.cards / 4),
        "trump_counters": whole(ONE * style["trump_counters"]),
        "best": trumps[0],
        "next_best": trumps[1],
        "next_two": trumps[2] | trumps[3],
        "first": sides[0],
        "second": sides[1],
    }


def _has_top_rook(terms: Terms) -> bool:
    return bool(terms.rook & _from_the_top(terms.deck)[0])


def _from_the_top(cards: int) -> list[int]:
    """Each rank that any colour has, in every colour. Nothing stands for ranks that a tiny deck lacks."""
    return [EACH_SUIT << rank for rank in reversed(range(SUIT.bit_length())) if cards & EACH_SUIT << rank] + [0] * 4


@inline
def worth(hand: int, trumps: int, trump_points: int, public: Record, weights: Record) -> int:
    """The Rook must be in the trumps' field."""
    own = hand & trumps
    sides = hand & ~trumps
    total = weights.flat + times(count(own), weights.trump_length) + times(trump_points, weights.trump_counters)
    total += choose(own & public.rook != 0, weights.rook, 0) + choose(own & weights.best != 0, weights.top_trump, 0)
    high = choose(own & weights.next_best != 0, 2, 0) + count(own & weights.next_two)
    total += times(high, weights.high_trumps) >> 1
    total += choose(count(own & (weights.best | weights.next_best)) == 2, weights.top_pair, 0)
    total += times(max(count(own) - public.cards // 2, 0), weights.long_trumps)
    total += times(count(sides & weights.first), weights.side_tops)
    total += times(count(sides & weights.second), weights.side_seconds)
    missing = 6 - count(sides ^ without_bottoms(without_bottoms(sides)))  # of two cards in each side colour
    return int(total + (times(missing, weights.voids) >> 1))
