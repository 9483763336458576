"""The score of a hand of Rook from the points taken, and that of a game from its hands."""

from collections.abc import Sequence

import numpy as np

from ..core.scorecard import Scorecard
from ..core.tricks import Tricks
from .endings import HandEnd, settled
from .play import MOON, Call
from .rules import Rook, moon_points, points_of

SIDES = (0, 1)
THROWN_IN = HandEnd(np.zeros(2, np.int64), np.zeros(2, bool), False, False)


def at_stake(rules: Rook, bid: Call) -> int:
    return moon_points(rules) if bid == MOON else int(bid)


def counters_taken(rules: Rook, tricks: Tricks, bidder: int | None) -> list[int]:
    """By side. The nest comes with the last trick: it is whatever was not played."""
    piles = [tricks.taken_by(side) + tricks.taken_by(side + 2) for side in SIDES]
    if len(tricks.winners) == rules.hand_size:
        nest = [card for card in rules.deck if card not in piles[0] + piles[1]]
        owner = {"last-trick": tricks.winners[-1], "bidder": bidder}.get(rules.nest_to)
        if owner is not None:
            piles[owner % 2] += nest
    return [points_of(rules, pile) for pile in piles]


def points_taken(rules: Rook, tricks: Tricks, bidder: int | None) -> list[int]:
    """With the bonuses, which also come with the last trick."""
    counters = counters_taken(rules, tricks, bidder)
    if len(tricks.winners) < rules.hand_size:
        return counters
    won = [sum(winner % 2 == side for winner in tricks.winners) for side in SIDES]
    return [
        counters[side]
        + rules.last_trick_bonus * (tricks.winners[-1] % 2 == side)
        + rules.most_tricks_bonus * (won[side] > won[1 - side])
        for side in SIDES
    ]


def end_of(rules: Rook, bidders: int, bid: Call, taken: Sequence[int], has_every_trick: bool) -> HandEnd:
    """From the bidding side, the points that each side took, and whether the bidders won every trick."""
    if bid != MOON:
        is_made = taken[bidders] >= int(bid)
    elif rules.moon_takes == "tricks":
        is_made = has_every_trick
    else:
        is_made = taken[bidders] == rules.points_in_play
    scores = list(taken)
    for side in SIDES if rules.all_points_to == "either-side" else [bidders]:
        if scores[side] == rules.points_in_play and rules.all_points_score != "none":
            scores[side] = rules.all_points_score
    if not is_made:
        scores[bidders] = -at_stake(rules, bid)
    elif bid == MOON:
        scores[bidders] = at_stake(rules, bid)
    return HandEnd(np.array(scores), np.array(SIDES) == bidders, is_made, bid == MOON)


class RookScorecard(Scorecard[HandEnd]):
    rules: Rook

    def __init__(self, rules: Rook, first_dealer: int) -> None:
        super().__init__(rules, len(SIDES), first_dealer)

    @property
    def hands_left(self) -> int | None:
        return None if self.rules.game_hands == "none" else self.rules.game_hands - 1 - self.hands

    def _hands_before(self, hands_left: int | None, cards: int | None) -> int:
        if hands_left is None or self.rules.game_hands == "none":
            return 0
        return self.rules.game_hands - 1 - hands_left

    def _settle(self, result: HandEnd) -> list[int]:
        order = self.sides_by_seat  # with two sides, the order is its own inverse
        hand = result._replace(scores=result.scores[order], bidders=result.bidders[order])
        self.hands += bool(hand.bidders.any())
        is_last = self.hands == self.rules.game_hands
        totals, winners = settled(self.rules, np.array(self.totals, np.int64) + hand.scores, hand, is_last)
        self.totals = totals.tolist()
        self.winners = np.flatnonzero(winners).tolist()
        return list(hand.scores.tolist())
