"""How a game of Rook ends. Every array has the side as its first axis, and may hold many games."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from .rules import Rook

Truths = NDArray[np.bool]


class HandEnd(NamedTuple):
    scores: Any
    bidders: Any  # neither side, in a hand that was thrown in
    is_made: Any
    is_moon: Any


def ends_by_totals(rules: Rook) -> bool:
    """Whether a game is played to a target, and nothing but that and the floor ends it."""
    endings = rules.going_out, rules.winning_lead, rules.game_hands
    return rules.target != "none" and rules.moon != "game" and endings == ("anyone", "none", "none")


def is_won(rules: Rook, ours: Any, theirs: Any) -> Any:
    """Whether these totals win the game for our side, whatever the last hand was."""
    is_enough = rules.floor != "none" and theirs < rules.floor
    if rules.winning_lead != "none":
        is_enough = is_enough | (ours - theirs >= rules.winning_lead)
    if rules.target != "none" and rules.going_out == "anyone":
        is_enough = is_enough | (ours >= rules.target)
    return (ours > theirs) & is_enough


def settled(rules: Rook, totals: NDArray[np.int64], hand: HandEnd, is_last: Any) -> tuple[NDArray[np.int64], Truths]:
    """The totals, which include the hand, after any ceiling; and who has won. Both sides have, where a tie stands."""
    winners = np.asarray(is_won(rules, totals, totals[::-1]))
    if rules.moon == "game":
        winners = np.where(hand.is_moon, hand.bidders == hand.is_made, winners)
    if rules.going_out != "anyone":
        may_go_out = hand.bidders & hand.is_made
        if rules.going_out == "bidders-or-setters":
            may_go_out |= hand.bidders[::-1] & np.logical_not(hand.is_made)
        winners = np.where(winners.any(axis=0), winners, may_go_out & (totals >= int(rules.target)))
    if rules.ceiling != "none":
        totals = np.where(winners, totals, np.minimum(totals, rules.ceiling))
    if rules.game_hands != "none":
        is_stopped = is_last & hand.bidders.any(axis=0) & ~winners.any(axis=0)
        winners = np.where(is_stopped, totals >= totals[::-1], winners)
    return totals, winners
