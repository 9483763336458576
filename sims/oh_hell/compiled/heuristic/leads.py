"""How the `heuristic` player leads: it gives points to the lowest and the highest card of each suit.

All four suits are scored at once, each in its own field of a word, in quarters of a point. With no points for anything,
it goes by a simple rule instead.
"""

from collections.abc import Mapping
from typing import Any

from ....engine import bits
from ....engine.bits import (
    EACH_SUIT,
    best_suit,
    bottom,
    choose,
    count_by_suit,
    extreme,
    multiply_bits,
    otherwise,
    suits_in,
    times,
    top,
    without_bottoms,
)
from ....engine.compiler.jit import Record, inline
from ....engine.heuristics import ONE, whole
from ....engine.lanes import record
from ....engine.tricks import voids_of
from .outlook import Outlook, wants_trick

_POINTS = (
    *("lead_losers", "lead_winners", "lead_untrumped", "lead_short", "lead_singleton", "lead_unload", "lead_under"),
    *("lead_run", "lead_lone_trump", "keep_winners", "keep_late_trumps", "keep_exit", "void_fear"),
)
WEIGHTS = record(["gives_points", "cash_margin", "draw_shortfall", *_POINTS])

_POINT = 4
_START = 2048 * EACH_SUIT  # no score falls below zero, or reaches twice this
_USUAL_LEFT = 5  # cards, with which shortness counts as its parameters say
_LATE = 4  # cards left
_MOST_SPARE = ONE * 3 // 2
_RICH = ONE * 4 // 5  # tricks to spare


def weights_for(style: Mapping[str, float]) -> dict[str, Any]:
    return {
        "gives_points": any(style[name] for name in _POINTS),
        **{name: whole(ONE * style[name]) for name in ("cash_margin", "draw_shortfall")},
        **{name: whole(ONE * style[name]) for name in _POINTS},
    }


@inline
def by_points(view: Record, public: Record, weights: Record, i: int, outlook: Outlook) -> int:
    legal = view.legal[i]
    trumps = view.trumps[i]
    unseen = outlook.unseen
    enough = outlook.has_enough
    has_trump = view.hand[i] & trumps != 0
    spare = min(max(outlook.spare, -_MOST_SPARE), _MOST_SPARE)
    several = suits_in(without_bottoms(legal))

    # For each unseen card of the suit above the card, and for each below it.
    above = choose(enough, weights.lead_losers, choose(has_trump, 0, -weights.lead_untrumped))
    above -= choose(unseen & trumps == 0, weights.lead_winners, 0)
    below = times(choose(enough, 0, spare) + choose(outlook.need == 1, ONE // 2, 0), weights.lead_unload) >> 8
    out = count_by_suit(unseen)
    under_lowest = count_by_suit(unseen & bits.under_all(legal))
    under_highest = out - count_by_suit(unseen & bits.over_all(legal))

    early = public.left * ONE // _USUAL_LEFT
    suit = _START + _each(out, above) - _each(count_by_suit(legal), times(weights.lead_short, early) >> 8)
    suit += _if_in(~several, times(weights.lead_singleton, early) >> 8)
    suit += _if_in(choose(outlook.need == 0, trumps & ~several, 0), weights.lead_lone_trump)
    suit -= _if_in(choose(has_trump, suits_in(legal & outlook.boss), 0), weights.keep_winners)
    suit -= _if_in(choose(public.left <= _LATE, trumps, 0), weights.keep_late_trumps)
    is_rich = enough | (outlook.spare > _RICH)
    suit -= _if_in(choose(is_rich, voids_of(view.voids[i], view.waiting[i]), 0), weights.void_fear)

    # A hand that is far short of tricks wants a card that wins, and a high trump most of all.
    to_run = choose(outlook.needs_all | (outlook.spare < -weights.draw_shortfall), legal, 0)
    last_exits = suits_in(legal & outlook.low) & several & ~suits_in(without_bottoms(legal) & outlook.low)
    lowest = suit + _each(under_lowest, below - above) + _each(EACH_SUIT, times(spare, weights.lead_under) >> 8)
    lowest += _run_points(bits.bottoms(to_run), trumps, outlook, weights.lead_run) - _if_in(
        last_exits, weights.keep_exit
    )
    highest = suit + _each(under_highest, below - above) + _run_points(to_run, trumps, outlook, weights.lead_run)
    held_back = choose(outlook.spare >= weights.cash_margin, suits_in(legal & outlook.boss), 0)
    cards, is_high = best_suit(lowest & suits_in(legal), highest & several & ~held_back)
    return choose(is_high, top(legal & cards), bottom(legal & cards))


@inline
def _run_points(cards: int, trumps: int, outlook: Outlook, points: int) -> int:
    return _if_in(suits_in(cards & outlook.boss), points) + _if_in(suits_in(cards & trumps & outlook.high), 2 * points)


@inline
def _each(counts: int, points: int) -> int:
    """Points are given in 256ths."""
    return multiply_bits(counts, times(points, _POINT) + ONE // 2 >> 8)


@inline
def _if_in(suits: int, points: int) -> int:
    return suits & bits.ALL_CARDS & bits.all_suits(times(points, _POINT) >> 8)


@inline
def by_rule(view: Record, weights: Record, i: int, outlook: Outlook) -> int:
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
    cashes = wants_trick(outlook, weights.cash_margin) & (to_win != 0)
    return extreme(choose(cashes, to_win, to_lose), cashes)
