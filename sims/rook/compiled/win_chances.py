"""The chance of winning a game of Rook from any standings, if later hands go as a sample of hands went.

It is worked backward over a grid of both sides' totals. The sides are taken not to change their ways with the score.
"""

from collections.abc import Sequence
from functools import lru_cache
from math import ceil

import numpy as np
from numpy.typing import NDArray

from ...engine.compiler.jit import Ints
from ...engine.draws import keys_of, stream
from ...play.seating import set_table
from ...players.player import Player
from ..rules import MOST_HANDS, SEATS, Rook, is_won, score_range
from .hand import SCORE

Floats = NDArray[np.float64]

SAMPLE = 1 << 14
_MOST_CELLS = 400
_SETTLED = 1e-4


class WinChances:
    def __init__(self, rules: Rook, scores: Ints, lowest: int = 0) -> None:
        """`scores` has both sides' for each sampled hand. `lowest` is the lower total before the hand in question."""
        self._rules = rules
        least, most = score_range(rules)
        scores = scores[:, scores.any(axis=0)] if scores.any() else most * np.eye(2, dtype=np.int64)
        step = int(np.gcd.reduce(scores, axis=None))
        self._cell = cell = step * ceil((max(rules.target - lowest, 0) + most - 4 * least) / _MOST_CELLS / step)
        down = ceil(-least / cell)
        up = ceil(most / cell)
        self._first = min(lowest, rules.target) // cell - 3 * down  # sides that fall lower are held there
        totals = cell * np.arange(self._first - down, ceil(rules.target / cell) + up + 1)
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
        last = np.minimum(len(self._chances) - 1, ceil(self._rules.target / self._cell) - 1 - self._first)
        going = self._chances[tuple((total // self._cell - self._first).clip(0, last) for total in (ours, theirs))]
        return np.where(is_won(self._rules, ours, theirs), 1.0, np.where(is_won(self._rules, theirs, ours), 0, going))

    def gains(self, totals: Ints, scores: Ints) -> Floats:
        """What hands' scores are worth to the first side, in stakes: mostly its chance of winning, a little its margin.

        A point counts for about the same at any totals, though for less in a game that is all but decided.
        """
        points = self._rules.points_in_play
        swing = np.array([[points // 2], [0]])
        level = np.zeros((2, 1), np.int64)
        here, at_start = (self.chance(*at + swing) - self.chance(*at + swing[::-1]) for at in (totals, level))
        winning = self.chance(*totals + scores) / np.maximum(here, 0.4 * at_start + 1e-6)
        return np.asarray(0.9 * winning + 0.1 * (scores[0] - scores[1]) / points)


def win_chances_at(rules: Rook, people: Sequence[Player], lowest: int = 0) -> WinChances:
    """Those of the first person's side, fitted to these people's hands, for totals down to `lowest`."""
    depth = rules.target // 3 + 1
    return _fitted(rules, tuple(people), min(int(lowest) // depth, -1) * depth)


@lru_cache(maxsize=256)
def _fitted(rules: Rook, people: tuple[Player, ...], lowest: int) -> WinChances:
    keys = keys_of(stream(0, rules.game, "prospects"), range(SAMPLE))
    first = np.arange(SAMPLE) % SEATS
    scores = set_table(rules, people).play(keys, first=first).outcome[SCORE : SCORE + 2]
    scores = np.where(first % 2, scores[::-1], scores)
    is_level = people[0::2] == people[1::2]  # then each hand might as well have gone the other way
    return WinChances(rules, np.hstack([scores, scores[::-1]]) if is_level else scores, lowest)


def _spread(moves: Floats, size: int) -> Floats:
    """How often a hand moves the totals by each number of cells. One that falls between cells is shared among them."""
    shares = np.zeros((size, size))
    lower = np.floor(moves).astype(np.int64)
    for corner in np.ndindex(2, 2):
        cells = lower + np.array(corner)[:, None]
        np.add.at(shares, tuple(cells % size), (1 - np.abs(moves - cells)).prod(axis=0))
    return np.asarray(shares / moves.shape[1])
