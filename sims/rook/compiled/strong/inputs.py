"""What all three of `strong`'s networks are told about the rules, the standings and the hand."""

from typing import Any

from ....engine.bits import SUIT, byte, choose, count, times, top
from ....engine.compiler.jit import Record, inline, stage
from ....engine.lanes import record
from ....learned.inputs import Inputs, about_suit, fading, height, some, suits_in_order, within
from ....learned.layers import ONE
from ..cards import leader_after, points_in
from ..hand import last_bid
from ..terms import TO_BIDDER, TO_LAST_TRICK, Terms

RULES = record(["per_point", "rook_height", "jump"])
OURS, THEIRS = -2, -1  # rows of the notes, for the standings


def rules_for(terms: Terms) -> dict[str, Any]:
    ranks = (terms.deck | terms.rook) & SUIT
    rook = terms.rook & ~terms.extra & SUIT
    return {
        "per_point": (ONE << 16) // terms.points,
        "rook_height": ONE * (ranks & 2 * rook - 1).bit_count() // ranks.bit_count() * bool(rook),
        "jump": terms.step * max(round(terms.points / 32 / terms.step), 1),
    }


@inline
def share(points: int, rules: Record) -> int:
    """Points as a share of those in play."""
    return within(times(points, rules.per_point) >> 16, -4 * ONE, 4 * ONE)


@inline
def about_rules(public: Record, rules: Record) -> Inputs:
    return (
        (public.rook != 0, rules.rook_height, public.wild != 0, some(public.cards - 9), some(public.nest - 4)),
        (public.nest_to == TO_LAST_TRICK, public.nest_to == TO_BIDDER, public.bury_counters != 0),
        (4 * share(public.last_trick_bonus, rules), 4 * share(public.most_tricks_bonus, rules)),
        (share(max(public.all_points_score - public.points, 0), rules), share(public.minimum, rules)),
    )


@stage
def look_up_standings(view: Record, public: Record) -> None:
    for lane in range(view.count):
        side = view.seat[lane] & 1
        column = view.lane[lane]
        view.notes[OURS, lane] = public.standings[side, column]
        view.notes[THEIRS, lane] = public.standings[1 - side, column]


@inline
def about_standings(view: Record, public: Record, rules: Record, i: int) -> Inputs:
    ours, theirs = view.notes[OURS, i], view.notes[THEIRS, i]
    we_need, they_need = share(public.target - ours, rules), share(public.target - theirs, rules)
    return (
        (we_need >> 1, they_need >> 1, share(ours - theirs, rules) >> 1),
        (within(ONE - we_need, 0, 2 * ONE), within(ONE - they_need, 0, 2 * ONE)),
        share(max(public.floor + public.points - ours, 0), rules),
    )


@inline
def about_ending(view: Record, public: Record, rules: Record, i: int) -> Inputs:
    """How else the game may end, and how near each side is, on a finer scale."""
    ours = view.notes[OURS, i]
    theirs = view.notes[THEIRS, i]
    finality = choose(public.counts_hands != 0, fading(public.hands_left), 0)
    return (
        (
            public.must_go_out != 0,
            finality,
            times(finality, within(share(ours - theirs, rules), -2 * ONE, 2 * ONE)) >> 8,
        ),
        (_nearness(public.target - ours, rules), _nearness(public.target - theirs, rules)),
        within(4 * share(ours - theirs, rules), -ONE, ONE),
    )


@inline
def _nearness(points: int, rules: Record) -> int:
    return within(ONE - 3 * share(points, rules), 0, ONE)


@inline
def about_trumps(held: int, rivals: int, public: Record) -> Inputs:
    """More of the colour that is, or may be, trumps."""
    lower = held
    for _ in range(3):
        lower ^= top(lower)
    return (
        (height(top(lower), rivals), some(within(count(held) - count(rivals), -8, 8)) >> 1),
        (held & public.extra != 0, rivals & public.extra != 0),
    )


@inline
def about_calls(view: Record, public: Record, rules: Record, i: int) -> Inputs:
    """The high bid, and how far each other seat went, from the left."""
    seat = view.seat[i]
    return (
        4 * share(max(view.high[i] - public.points // 2, 0), rules),
        _about_caller(view, public, rules, i, seat + 1 & 3),
        _about_caller(view, public, rules, i, seat ^ 2),
        _about_caller(view, public, rules, i, seat + 3 & 3),
    )


@inline
def _about_caller(view: Record, public: Record, rules: Record, i: int, seat: int) -> Inputs:
    bid = last_bid(view.bids[i], seat)
    return bid > 0, 4 * share(max(bid - public.points // 2, 0), rules)


@inline
def about_first_lead(view: Record, public: Record, i: int) -> Inputs:
    """Who leads first if this seat buys the hand: itself, its left or its partner."""
    after = leader_after(view.seat[i], public) - view.seat[i] & 3
    return after == 0, after == 1, after == 2


@inline
def about_hand(hand: int, trumps: int, unseen: int, public: Record, rules: Record) -> Inputs:
    a, b, c, d = suits_in_order(hand, trumps)
    return (
        (_about_colour(hand & a, unseen & a, public, rules), _about_colour(hand & b, unseen & b, public, rules)),
        (_about_colour(hand & c, unseen & c, public, rules), _about_colour(hand & d, unseen & d, public, rules)),
        (hand & public.rook != 0, unseen & public.rook != 0, some(count(hand & public.counters))),
    )


@inline
def _about_colour(held: int, rivals: int, public: Record, rules: Record) -> Inputs:
    return about_suit(held, rivals), 4 * share(points_in(held, public), rules), some(count(rivals & public.counters))


@inline
def has_passed(view: Record, i: int, seat: int) -> bool:
    return byte(view.passed[i], seat & 3) != 0
