"""How a game on a Rook sheet comes out, by its own scores and under other scorings."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from typing import NamedTuple

import numpy as np

from ....sims.rook.endings import HandEnd, ends_by_totals, settled
from ....sims.rook.rules import Rook, moon_points
from ...sheets.outcomes import OWN, Totals
from .contracts import Contract
from .reading import Hand

USUAL = "usual"
# From the bid, whether it was made, and what the bidders and the defenders took, to what they score.
Scoring = Callable[[int, bool, int, int], tuple[int, int]]
SCORINGS: dict[str, Scoring] = {
    USUAL: lambda bid, is_made, ours, theirs: (ours if is_made else -bid, theirs),
    "bid-only": lambda bid, is_made, ours, theirs: (bid if is_made else -bid, theirs),
    "no-penalty": lambda bid, is_made, ours, theirs: (ours if is_made else 0, theirs),
    "defenders-must-set": lambda bid, is_made, ours, theirs: (ours, 0) if is_made else (-bid, theirs),
    "points-taken": lambda bid, is_made, ours, theirs: (ours, theirs),
}


class Course(NamedTuple):
    totals: Totals
    winners: list[str]  # where more than the totals decides it, and the sheet tells


def course(game: list[Hand], rules: Rook, scoring: str) -> Course:
    totals = defaultdict[str, tuple[int, int]](lambda: (0, 0))
    winners: list[str] = []
    number = 0
    for hand in game:
        gains = _gains(hand, rules, scoring)
        for name, (least, most) in gains.items():
            carried = hand.carried.get(name, 0)
            totals[name] = totals[name][0] + least + carried, totals[name][1] + most + carried
        if hand.contract and hand.are_sides_fixed and not ends_by_totals(rules):
            number += 1
            sides = *hand.bidders, *hand.defenders
            scores = np.array([gains[side] for side in sides])  # as [side, least or most]
            end = HandEnd(scores, np.array([[True], [False]]), hand.contract.is_made, hand.contract.is_moon)
            ends, won = settled(rules, np.array([totals[side] for side in sides]), end, number == rules.game_hands)
            is_exact = (ends[:, 0] == ends[:, 1]).all()
            winners = [side for side, wins in zip(sides, won[:, 0], strict=True) if wins and is_exact]
            totals.update(zip(sides, map(tuple, ends.tolist()), strict=True))
    return Course(dict(totals), winners)


def _gains(hand: Hand, rules: Rook, scoring: str) -> dict[str, tuple[int, int]]:
    """Each name's least and most. What the rules cannot score counts as written, under every scoring."""
    contract = hand.contract
    gains = dict.fromkeys((*hand.bidders, *hand.defenders), (0, 0))
    if contract and contract.is_playable:
        possible = zip(*_possible_scores(contract, rules, USUAL if scoring == OWN else scoring), strict=True)
        for names, scores in zip((hand.bidders, hand.defenders), possible, strict=True):
            gains |= dict.fromkeys(names, (min(scores), max(scores)))
    if scoring == OWN or not contract or not contract.is_playable:
        gains |= {name: (score, score) for name, score in hand.scores.items()}
    return gains


def _possible_scores(hand: Contract, rules: Rook, name: str) -> Iterator[tuple[int, int]]:
    """For the bidders and the defenders."""
    every = rules.points_in_play
    ours, theirs = hand.took
    has_extras = name != "points-taken"

    def earned(took: int, may_sweep: bool) -> int:
        sweep = rules.all_points_score
        return sweep if sweep != "none" and took == every and may_sweep and has_extras else took

    for took in [ours] if ours is not None else [min(hand.bid, every), every] if hand.is_made else [0, hand.bid - 1]:
        unseen = {every - took, 0} if rules.nest_to == "nobody" else {every - took}
        for rest in unseen if theirs is None else [theirs]:
            defended = earned(rest, rules.all_points_to == "either-side")
            if hand.is_moon and has_extras:
                yield SCORINGS[name](moon_points(rules), hand.is_made, moon_points(rules), defended)
            else:
                yield SCORINGS[name](hand.bid, hand.is_made, earned(took, True), defended)
