"""The score of a game of Oh Hell: which hand comes next, and when the game is over."""

from collections.abc import Sequence
from typing import NamedTuple

from ..core.rules import Round
from ..core.scorecard import Scorecard
from .rules import OhHell, multiple, play_off_round, thousandths
from .scoring import THOUSANDTHS
from .seats import dealer_of


class HandResult(NamedTuple):
    cards: int
    trump: str
    bids: Sequence[int]
    tricks: Sequence[int]


def scores_of(rules: OhHell, hand: HandResult) -> list[float]:
    """By seat."""
    lookup = thousandths(rules, hand.cards)
    times = multiple(rules, hand.trump)
    return [times * lookup[bid][tricks] / THOUSANDTHS for bid, tricks in zip(hand.bids, hand.tricks, strict=True)]


class OhHellScorecard(Scorecard[HandResult]):
    rules: OhHell

    def __init__(self, rules: OhHell, first_dealer: int) -> None:
        super().__init__(rules, rules.players, first_dealer, dealer_of(rules))
        self.totals = [0.0] * rules.players
        self.is_played_out = False  # but for any play-off
        self._rounds = rules.rounds

    @property
    def round(self) -> Round:
        return play_off_round(self.rules) if self.is_played_out else self._rounds[self.hands % len(self._rounds)]

    @property
    def hands_left(self) -> int:
        """In the schedule, which a game to a target repeats."""
        return 0 if self.is_played_out else len(self._rounds) - 1 - self.hands % len(self._rounds)

    def join(self, scores: Sequence[float], hands_left: int | None, cards: int | None) -> None:
        super().join(scores, hands_left, cards)
        is_play_off = self.rules.play_off and cards == play_off_round(self.rules).cards != self.round.cards
        self.is_played_out = is_play_off and hands_left == 0

    def _hands_before(self, hands_left: int | None, cards: int | None) -> int:
        if hands_left is not None:
            return max(len(self._rounds) - 1 - hands_left, 0)
        return next((place for place, each in enumerate(self._rounds) if each.cards == cards), 0)

    def _settle(self, result: HandResult) -> list[float]:
        rules = self.rules
        scores = [0.0] * rules.players
        for person, score in zip(self.seating, scores_of(rules, result), strict=True):
            scores[person] = score
            self.totals[person] = round((self.totals[person] + score) * THOUSANDTHS) / THOUSANDTHS
        self.hands += 1
        self.last_trumps = result.trump if rules.turning == "no-repeats" else None
        if rules.target == "none":
            self.is_played_out = self.hands >= len(self._rounds)
        else:
            self.is_played_out |= max(self.totals) >= rules.target
        signed = [rules.scoring.sign * total for total in self.totals]
        leaders = [person for person, total in enumerate(signed) if total == max(signed)]
        is_over = self.is_played_out and (len(leaders) == 1 or not rules.play_off)
        self.winners = leaders if is_over else []
        return scores
