"""The chance of winning a game of Oh Hell from any standings: a sample of the hands still to come is played out."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from ...core.rules import Round
from ...engine.compiler.jit import Ints, inline, kernel
from ...engine.draws import keys_of, stream
from ...play.seating import set_table
from ...players.player import Player
from ..position import OhHellPosition
from ..rules import MOST_HANDS, OhHell, play_off_round
from ..scoring import THOUSANDTHS
from .runs import WHOLE_WIN, results_of
from .terms import score_bounds

SAMPLE = 1 << 12
_TRIED = 16  # of the sample's endings, after each deal
CERTAIN_WIN = WHOLE_WIN * _TRIED
_PLAY_OFFS = 6  # a tie that outlasts so many hands is shared
_NO_TARGET = 1 << 62


class WinChances:
    """The hands to come are the last of the schedule. The players are taken not to change their ways with the score."""

    def __init__(self, position: OhHellPosition, people: Sequence[Player], seed: int, played: int = 0) -> None:
        """`people` are in the seats of the present hand. With the hands `played`, those of a game share samples."""
        rules = self._rules = position.rules
        self._people = people
        self._seed = seed
        self._played = played
        left = position.hands_left
        self._target = _NO_TARGET if rules.target == "none" else rules.target * THOUSANDTHS
        least = np.array(position.standings)[:, None] + score_bounds(rules, position.cards)[0]
        hands: list[Ints] = []
        is_over = np.zeros(SAMPLE, bool)
        while len(hands) < (left if rules.target == "none" else MOST_HANDS) and not is_over.all():
            ahead = len(hands) + 1
            round_ = rules.rounds[(ahead - 1 - left) % len(rules.rounds)]
            hands.append(self._points(round_, ahead, (left - ahead) % len(rules.rounds)))
            least = least + rules.scoring.sign * hands[-1]
            is_over |= least.max(axis=0) >= self._target
        play_offs = range(len(hands) + 1, len(hands) + 1 + _PLAY_OFFS) if rules.play_off else ()
        self._play_offs = self._stacked([self._points(play_off_round(rules), ahead, 0) for ahead in play_offs])
        if rules.target == "none" and hands:  # only their sum matters
            hands = [np.sum(hands, axis=0)]
        self._hands = self._stacked(hands)
        self.sample = SAMPLE if hands or play_offs else 0

    def wins(self, totals: Ints, seat: int, keys: Ints) -> Ints:
        """A seat's chance in parts of CERTAIN_WIN, from totals as [seat, choice, deal], higher being better.

        A deal's key picks its endings, so all choices meet the same ones. A tie is shared.
        """
        starts = np.ascontiguousarray(totals.reshape(len(totals), -1).T)
        first = np.tile(keys % SAMPLE, totals.shape[1])
        wins = np.zeros(len(starts), np.int64)
        ending = self._rules.scoring.sign, self._target
        _count_wins(starts, first, self._hands, self._play_offs, ending, seat, np.zeros(len(totals), np.int64), wins)
        return wins.reshape(totals.shape[1:])

    def _points(self, round_: Round, ahead: int, hands_left: int) -> Ints:
        """As [seat in the present hand, sample]."""
        rules = self._rules
        first = ahead % rules.players
        people = *self._people[first:], *self._people[:first]
        source = stream(self._seed, rules.game, "prospects", self._played + ahead)
        return np.roll(_sampled_points(rules, people, round_, hands_left, source), ahead, axis=0)

    def _stacked(self, hands: list[Ints]) -> Ints:
        """As [sample, hand, seat]."""
        by_hand = np.array(hands, np.int64).reshape(len(hands), self._rules.players, SAMPLE)
        return by_hand.transpose(2, 0, 1).copy()


@lru_cache(maxsize=128)
def _sampled_points(rules: OhHell, people: tuple[Player, ...], round_: Round, hands_left: int, source: int) -> Ints:
    outcome = set_table(rules, people, round_, hands_left=hands_left).play(keys_of(source, range(SAMPLE))).outcome
    return results_of(rules, round_.cards, outcome).points


@kernel
def _count_wins(
    starts: Ints, first: Ints, hands: Ints, play_offs: Ints, ending: tuple[int, int], own: int, totals: Ints, wins: Ints
) -> None:
    """`totals` is room to work in."""
    sign, target = ending
    seats = range(len(totals))
    for deal in range(len(starts)):
        for tried in range(_TRIED):
            sample = (first[deal] + tried) % SAMPLE
            for seat in seats:
                totals[seat] = starts[deal, seat]
            for hand in range(hands.shape[1]):
                if _greatest(totals, sign) >= target:
                    break
                for seat in seats:
                    totals[seat] += hands[sample, hand, seat]
            for hand in range(play_offs.shape[1]):
                if _leaders(totals) == 1:
                    break
                for seat in seats:
                    totals[seat] += play_offs[sample, hand, seat]
            if totals[own] == _greatest(totals, 1):
                wins[deal] += WHOLE_WIN // _leaders(totals)


@inline
def _greatest(totals: Ints, sign: int) -> int:
    greatest = sign * totals[0]
    for seat in range(1, len(totals)):
        greatest = max(greatest, sign * totals[seat])
    return int(greatest)


@inline
def _leaders(totals: Ints) -> int:
    greatest = _greatest(totals, 1)
    leaders = 0
    for seat in range(len(totals)):
        leaders += totals[seat] == greatest
    return leaders
