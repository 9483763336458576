"""The chance of winning a game of Rook from any standings, if later hands go as a sample of hands went.

Where only the totals end a game, it is worked backward over a grid of them. Otherwise games are played on from each
pair of totals that is asked about. The sides are taken not to change their ways with the score.
"""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from functools import lru_cache
from math import ceil

import numpy as np
from numpy.typing import NDArray

from ...engine.compiler.jit import Ints
from ...engine.draws import keys_of, random_choice, stream
from ...play.seating import set_table
from ...players.player import Player
from ..endings import HandEnd, ends_by_totals, is_won, settled
from ..rules import MOST_HANDS, SEATS, Rook, score_range, usual_target
from .outcomes import hand_end

Floats = NDArray[np.float64]

SAMPLE = 1 << 14
_MOST_CELLS = 400
_SETTLED = 1e-4
_GAMES = 1 << 11
_MOST_AHEAD = 100  # hands, after which a game is shared
_NORMAL_SLOPE = 0.85  # at which tanh follows the normal distribution
_AT_ONCE = 64  # pairs of totals


class WinChances(ABC):
    """Those of the first side."""

    sample: int  # the size of what it was fitted to
    _rules: Rook

    @abstractmethod
    def chance(self, ours: Ints, theirs: Ints) -> Floats:
        """From the totals after the hand in question."""

    def after(self, totals: Ints, hand: HandEnd) -> Floats:
        """From the totals before it."""
        return self.chance(*totals + hand.scores)

    def gains(self, totals: Ints, hand: HandEnd) -> Floats:
        """What hands are worth, in stakes: mostly the chance of winning, and a little the margin.

        A point counts for about the same at any totals, though for less in a game that is all but decided.
        """
        points = self._rules.points_in_play
        swing = np.array([[points // 2], [0]])
        level = np.zeros((2, 1), np.int64)
        here, at_start = (self.chance(*at + swing) - self.chance(*at + swing[::-1]) for at in (totals, level))
        winning = self.after(totals, hand) / np.maximum(here, 0.4 * at_start + 1e-6)
        return np.asarray(0.9 * winning + 0.1 * (hand.scores[0] - hand.scores[1]) / points)


class OnAGrid(WinChances):
    sample = SAMPLE

    def __init__(self, rules: Rook, scores: Ints, lowest: int = 0) -> None:
        """`scores` has both sides' for each sampled hand. `lowest` is the lower total before the hand in question."""
        self._rules = rules
        target = usual_target(rules)
        least, most = score_range(rules)
        scores = scores[:, scores.any(axis=0)] if scores.any() else most * np.eye(2, dtype=np.int64)
        step = int(np.gcd.reduce(scores, axis=None))
        self._cell = cell = step * ceil((max(target - lowest, 0) + most - 4 * least) / _MOST_CELLS / step)
        down = ceil(-least / cell)
        up = ceil(most / cell)
        self._first = min(lowest, target) // cell - 3 * down  # sides that fall lower are held there
        totals = cell * np.arange(self._first - down, ceil(target / cell) + up + 1)
        won = is_won(rules, totals[:, None], totals)
        is_open = ~(won | won.T)
        size = (len(totals),) * 2
        moves = np.fft.rfft2(_spread(scores / cell, len(totals))).conj()
        chances = np.where(is_open, 0.5, won)
        inner = slice(down, -up)
        for _ in range(MOST_HANDS):
            later = np.pad(np.fft.irfft2(np.fft.rfft2(chances) * moves, size)[inner, inner], (down, up), mode="edge")
            before = chances
            chances = np.where(is_open, later, won)
            if np.abs(chances - before).max() < _SETTLED:
                break
        self._chances = chances[down:, down:].clip(0, 1).round(6)

    def chance(self, ours: Ints, theirs: Ints) -> Floats:
        last = np.minimum(len(self._chances) - 1, ceil(usual_target(self._rules) / self._cell) - 1 - self._first)
        going = self._chances[tuple((total // self._cell - self._first).clip(0, last) for total in (ours, theirs))]
        return np.where(is_won(self._rules, ours, theirs), 1.0, np.where(is_won(self._rules, theirs, ours), 0, going))


class _ByTheEnding(WinChances):
    """The hand in question is settled by the rules, and only a game that goes on from it is estimated."""

    def __init__(self, rules: Rook, hands: HandEnd, hands_left: int) -> None:
        self._rules = rules
        self._hands = hands
        self._hands_left = hands_left

    @abstractmethod
    def _going_on(self, ours: Ints, theirs: Ints, hands_left: Ints | int) -> Floats: ...

    def chance(self, ours: Ints, theirs: Ints) -> Floats:
        return self._going_on(ours, theirs, self._hands_left)

    def after(self, totals: Ints, hand: HandEnd) -> Floats:
        totals, winners = settled(self._rules, totals + hand.scores, hand, self._hands_left == 0)
        is_thrown_in = ~hand.bidders.any(axis=0)
        hands_left = self._hands_left + (is_thrown_in & (self._rules.game_hands != "none"))
        is_over = winners.any(axis=0)
        ours, theirs = np.where(is_over, 0, totals)
        return np.where(is_over, _share(winners), self._going_on(ours, theirs, hands_left))


class OnACurve(_ByTheEnding):
    """Rough but quick: the lead is set against the spread of the hands that are likely to come."""

    sample = SAMPLE

    def __init__(self, rules: Rook, hands: HandEnd, hands_left: int) -> None:
        super().__init__(rules, hands, hands_left)
        self._pace = max(np.abs(hands.scores).mean() / 2, 1)  # at which the leaders near the target
        self._spread = np.std(hands.scores[0] - hands.scores[1])

    def _going_on(self, ours: Ints, theirs: Ints, hands_left: Ints | int) -> Floats:
        rules = self._rules
        target = usual_target(rules)
        to_target = 1 + np.maximum(target - np.maximum(ours, theirs), 0) / self._pace
        hands = to_target if rules.game_hands == "none" else hands_left
        lead = ours - theirs if rules.target == "none" else np.minimum(ours, target) - np.minimum(theirs, target)
        spread = np.maximum(self._spread * np.sqrt(hands), 1e-3)
        return np.asarray(0.5 + 0.5 * np.tanh(_NORMAL_SLOPE * lead / spread))


class PlayedOn(_ByTheEnding):
    sample = _GAMES

    def __init__(self, rules: Rook, hands: HandEnd, hands_left: int) -> None:
        super().__init__(rules, hands, hands_left)
        self._known: dict[tuple[int, ...], float] = {}  # by both totals and the hands left
        played = np.flatnonzero(hands.bidders.any(axis=0))
        keys = keys_of(stream(0, rules.game, "games played on"), range(_MOST_AHEAD * _GAMES))
        self._drawn = played[random_choice(keys, len(played))] if len(played) else played

    def _going_on(self, ours: Ints, theirs: Ints, hands_left: Ints | int) -> Floats:
        asked = np.array(np.broadcast_arrays(ours, theirs, hands_left))
        distinct, places = np.unique(asked.reshape(3, -1), axis=1, return_inverse=True)
        keys = [*map(tuple, distinct.T.tolist())]
        new = [key for key in keys if key not in self._known]
        for start in range(0, len(new), _AT_ONCE):
            some = new[start : start + _AT_ONCE]
            self._known.update(zip(some, self._play_on(np.array(some).T).tolist(), strict=True))
        return np.array([self._known[key] for key in keys])[places].reshape(asked.shape[1:])

    def _play_on(self, starts: Ints) -> Floats:
        """Every start meets the same hands."""
        rules = self._rules
        totals = np.repeat(starts[:2], _GAMES, axis=1)
        hands_left = np.repeat(starts[2], _GAMES)
        is_stopped = (hands_left == 0) & (rules.game_hands != "none")
        wins = np.where(is_stopped, _share(totals >= totals[::-1]), 0.5)
        going = np.flatnonzero(~is_stopped)
        totals = totals[:, going]
        for ahead, drawn in enumerate(self._drawn.reshape(-1, _GAMES), 1):
            hand = HandEnd(*(rows[..., drawn[going % _GAMES]] for rows in self._hands))
            totals, winners = settled(rules, totals + hand.scores, hand, hands_left[going] == ahead)
            is_over = winners.any(axis=0)
            wins[going[is_over]] = _share(winners[:, is_over])
            going = going[~is_over]
            totals = totals[:, ~is_over]
            if not len(going):
                break
        return np.asarray(wins.reshape(-1, _GAMES).mean(axis=1))


def _share(winners: NDArray[np.bool]) -> Floats:
    return np.asarray(winners[0] / np.maximum(winners.sum(axis=0), 1))


def win_chances_at(rules: Rook, people: Sequence[Player], lowest: int = 0, hands_left: int = 0) -> WinChances:
    """Those of the first person's side, fitted to these people's hands, for totals down to `lowest`."""
    depth = usual_target(rules) // 3 + 1
    lowest = min(int(lowest) // depth, -1) * depth if ends_by_totals(rules) else 0
    return _fitted(rules, tuple(people), lowest, hands_left)


def quick_win_chances(rules: Rook, people: Sequence[Player], hands_left: int) -> WinChances:
    """For training, which asks about millions of totals."""
    if ends_by_totals(rules):
        return win_chances_at(rules, people)
    return OnACurve(rules, _sampled_hands(rules, tuple(people)), hands_left)


@lru_cache(maxsize=256)
def _fitted(rules: Rook, people: tuple[Player, ...], lowest: int, hands_left: int) -> WinChances:
    hands = _sampled_hands(rules, people)
    return OnAGrid(rules, hands.scores, lowest) if ends_by_totals(rules) else PlayedOn(rules, hands, hands_left)


@lru_cache(maxsize=64)
def _sampled_hands(rules: Rook, people: tuple[Player, ...]) -> HandEnd:
    keys = keys_of(stream(0, rules.game, "prospects"), range(SAMPLE))
    first = np.arange(SAMPLE) % SEATS
    outcome = set_table(rules, people).play(keys, first=first).outcome
    even, odd = (hand_end(outcome, seat) for seat in range(2))
    hands = HandEnd(*(np.where(first % 2, *each) for each in zip(odd, even, strict=True)))
    if people[0::2] == people[1::2]:  # then each hand might as well have gone the other way
        mirrored = hands._replace(scores=hands.scores[::-1], bidders=hands.bidders[::-1])
        hands = HandEnd(*(np.concatenate(each, axis=-1) for each in zip(hands, mirrored, strict=True)))
    return hands


def _spread(moves: Floats, size: int) -> Floats:
    """How often a hand moves the totals by each number of cells. One that falls between cells is shared among them."""
    shares = np.zeros((size, size))
    lower = np.floor(moves).astype(np.int64)
    for corner in np.ndindex(2, 2):
        cells = lower + np.array(corner)[:, None]
        np.add.at(shares, tuple(cells % size), (1 - np.abs(moves - cells)).prod(axis=0))
    return np.asarray(shares / moves.shape[1])
