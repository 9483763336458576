"""How the `heuristic` player bids: it counts a limit for the hand, and raises by a step while that allows.

It counts a face-up card as its own, and calls the moon with a hand that has next to no losers.
"""

from collections.abc import Mapping
from typing import Any

import numpy as np

from ....engine.batch import fill
from ....engine.bits import SUIT_BITS, SUITS, byte, choose, count, count_by_suit, shift_down, times
from ....engine.compiler.jit import Record, inline, stage, vectorised
from ....engine.heuristics import DEVIATION_SHARES, DEVIATIONS, ONE, deviation, deviations, whole
from ....engine.lanes import in_use, record
from ....engine.people import BOLDNESS, misjudge, trait
from ....engine.seats import CERTAIN
from ...rules import SEATS
from ..cards import colour, leader_after, points_in, with_rook_in
from ..hand import PASSES, last_bid
from ..terms import VALUE_BITS, Terms
from ..winners import losers_before_nest
from .counting import USUAL_CARDS, flat_hand, scale, worth

_POINTS = (
    *("optimism", "first_lead", "partner_bid", "partner_passed", "over_partner"),
    *("push", "defence", "save_game", "nearly_home", "misjudgement"),
)
WEIGHTS = record(
    [
        *_POINTS,
        *("least_count", "long_hand", "top_caution", "behind", "ahead", "face_up"),
        *("moon_losers", "last_hand", "per_point", "must_go_out"),
    ],
    deviations=(np.int64, DEVIATIONS),
    noise_deviations=(np.int64, DEVIATIONS),
)

_COUNT, _STRETCH = range(2)  # rows of the view's notes
_HUMAN_ERROR = 2  # points by which a count is taken to be off when a call is heard
_BEHIND_SHIFT = 12
_ANY_CARD = 0.35  # what one more card usually adds to a count, in trumps
_LAST_HAND = 0.25  # of the points by which it is behind, it bids so much higher in the last hand
_SHORT_HAND = 10
_GOING_OUT = 5  # points by which it stretches, near the target, where only a bid can win


def weights_for(terms: Terms, style: Mapping[str, float]) -> dict[str, Any]:
    return {
        **{name: whole(scale(terms) * style[name]) for name in _POINTS},
        "face_up": whole(scale(terms) * style["trump_length"] * _ANY_CARD) if terms.face_up else 0,
        "moon_losers": _moon_losers(terms),
        "last_hand": whole((1 << _BEHIND_SHIFT) * ONE * _LAST_HAND) if terms.counts_hands and style["behind"] else 0,
        "least_count": whole(flat_hand(terms, style) + scale(terms) * style["least_values"]),
        "long_hand": whole(scale(terms) * style["long_hands"] * max(terms.cards - USUAL_CARDS, 0) ** 0.5),
        "top_caution": whole(ONE * style["top_caution"]),
        **{
            name: whole(scale(terms) * style[name] * (1 << _BEHIND_SHIFT) / terms.usual_target)
            for name in ("behind", "ahead")
        },
        "per_point": whole(scale(terms)),
        "noise_deviations": deviations(0.5 * scale(terms)),
        "deviations": deviations(scale(terms) * np.hypot(_HUMAN_ERROR, 0.7 * style["misjudgement"])),
        "must_go_out": terms.must_go_out,
        **({"nearly_home": whole(-scale(terms) * _GOING_OUT), "ahead": 0} if terms.must_go_out else {}),
    }


def _moon_losers(terms: Terms) -> int:
    """With the nest to help, a short hand with one loser makes the moon nine times in ten, and with two seven times."""
    times = 3 if terms.moon_game else terms.moon_points // max(terms.points, terms.all_points_score)
    most = min(terms.nest // 2, 2 if terms.cards <= _SHORT_HAND else 1)
    return min(times - 1, most) if times >= 2 else -1


@stage
def call(view: Record, public: Record, weights: Record, counting: Record) -> None:
    _assess(view, public, weights, counting)
    misjudge(view, public, _COUNT, weights.misjudgement, weights.per_point)
    for i in range(vectorised(in_use(view))):
        limit = _limit(view, public, weights, i, 0)
        view.action[i] = choose(view.legal[i] * ONE <= limit, view.legal[i], PASSES)
    if public.top > public.maximum:
        for lane in range(view.count):
            bid = choose(view.action[lane] > public.maximum, PASSES, view.action[lane])
            view.action[lane] = choose(losers_before_nest(view, public, lane) <= weights.moon_losers, public.top, bid)


@stage
def weigh(view: Record, public: Record, weights: Record, counting: Record) -> None:
    """A bid says that the limit reaches it, and a pass that it falls short, given that it reached the seat's last."""
    _assess(view, public, weights, counting)
    lanes = vectorised(in_use(view))
    before = view.notes[-2]
    now = view.notes[-1]
    for i in range(lanes):
        before[i] = now[i] = 1
    for point in range(DEVIATIONS):
        for i in range(lanes):
            limit = _limit(view, public, weights, i, deviation(view, i, weights, point))
            last = last_bid(view.bids[i], view.seat[i])
            before[i] += choose((last == 0) | (last * ONE <= limit), DEVIATION_SHARES[point], 0)
            now[i] += choose(max(view.action[i], view.legal[i]) * ONE <= limit, DEVIATION_SHARES[point], 0)
    for lane in range(view.count):
        fitting = choose(view.action[lane] == PASSES, before[lane] - now[lane], now[lane])
        if view.action[lane] > public.maximum:
            view.action[lane] = max(CERTAIN >> min(2 * losers_before_nest(view, public, lane), 63), 1)
        else:
            view.action[lane] = max(CERTAIN * fitting // before[lane], 1)


@inline
def _limit(view: Record, public: Record, weights: Record, i: int, error: int) -> int:
    points = view.notes[_COUNT, i] + error
    worth_a_bid = points + weights.optimism >= weights.least_count
    points -= times(max(points - public.points * (ONE * 3 // 4), 0), weights.top_caution) >> 8
    return choose(worth_a_bid, min(points + view.notes[_STRETCH, i], public.points * ONE), 0)


@stage
def _assess(view: Record, public: Record, weights: Record, counting: Record) -> None:
    """Note the hand's count with its best trumps, and how far the auction and the score call for going beyond it."""
    lanes = vectorised(in_use(view))
    best = view.notes[_COUNT]
    ours = view.notes[-2]
    theirs = view.notes[-1]
    counters = view.notes[_STRETCH]
    rook = public.rook & ~public.extra
    rook_points = points_in(rook & colour(0), public)
    extra_points = points_in(public.extra & colour(0), public)
    fill(counters, 0)
    for bit in range(VALUE_BITS):
        cards = public.value_bits[bit] & ~public.rook
        if cards:
            for i in range(lanes):
                counters[i] += count_by_suit((view.hand[i] | view.shown[i]) & cards) << bit
    for number in range(SUITS):
        for i in range(lanes):
            held = shift_down(counters[i], number * SUIT_BITS) & 0xFFFF
            hand = view.hand[i] | view.shown[i]
            held += choose(hand & rook != 0, rook_points, 0) + choose(hand & public.extra != 0, extra_points, 0)
            points = worth(with_rook_in(colour(number), hand, public), colour(number), held, public, counting)
            best[i] = choose(number == 0, points, max(best[i], points))
    for lane in range(view.count):
        side = view.seat[lane] & 1
        column = view.lane[lane]
        ours[lane] = public.standings[side, column]
        theirs[lane] = public.standings[1 - side, column]
    for i in range(lanes):
        partner = view.seat[i] ^ 2
        leads = leader_after(view.seat[i], public) == view.seat[i]
        silent = choose(byte(view.passed[i], partner) != 0, -weights.partner_passed, 0)
        best[i] += choose(leads, weights.first_lead, 0) - weights.face_up
        best[i] += choose(last_bid(view.bids[i], partner) > 0, weights.partner_bid, silent)
        view.notes[_STRETCH, i] = _stretch(view, public, weights, i, ours[i], theirs[i], counting.first | public.rook)


@inline
def _stretch(view: Record, public: Record, weights: Record, i: int, ours: int, theirs: int, tops: int) -> int:
    partner = view.seat[i] ^ 2
    stretch = weights.optimism + trait(view, i, BOLDNESS, weights.per_point) - weights.long_hand

    behind = weights.behind + choose(public.hands_left == 0, weights.last_hand, 0)
    stretch += min(max(theirs - ours, 0), public.usual_target) * behind >> _BEHIND_SHIFT
    stretch -= min(max(ours - theirs, 0), public.usual_target) * weights.ahead >> _BEHIND_SHIFT
    is_nearly_home = (3 * (public.target - ours) <= public.points) & (ours > theirs)
    stretch -= choose(is_nearly_home, weights.nearly_home, 0)

    push = weights.push - times(count(view.hand[i] & tops), weights.defence)
    nearest = choose(weights.must_go_out != 0, max(ours, theirs), theirs)  # where only a bid can win, its own side too
    push += choose(nearest + public.points * 3 // 4 >= public.target, weights.save_game, 0)
    over_partner = weights.over_partner << (count(view.passed[i]) == SEATS - 2)  # twice, with both opponents out
    return int(stretch + choose(view.high[i] > 0, choose(view.bidder[i] == partner, -over_partner, push), 0))
