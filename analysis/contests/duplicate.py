"""Duplicate play: two players meet on the same deals in every rotation of the seats, so the cards' luck cancels."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ...sims.players.player import Player

Ints = NDArray[np.int64]
ROWS = EDGE, WINS, HANDS = range(3)


class Played(NamedTuple):
    """Some trials, each a hand or a whole game, with a column for each."""

    points: Ints  # a row for each person or partnership; more is better
    wins: Ints  # likewise, in parts of a whole win
    hands: Ints
    bids: Ints  # like the points: the bids that were played for
    made: Ints


@dataclass(frozen=True)
class Contest:
    """What is played for, in either game."""

    play: Callable[[Sequence[Player], int, range], Played]  # from the people, the seed and the trials' numbers
    seats: int
    partners: bool
    unit: int  # parts of a point
    span: int  # the most by which two scores for a hand can differ, in those parts
    stake: float  # and how much usually hangs on a hand
    whole_win: int  # 0 where the trials are single hands
    length: int  # the hands in a trial, roughly


class Duel:
    """Each player has every other seat. With `field`, the first has one seat and the second all the rest."""

    def __init__(self, contest: Contest, *, field: bool = False) -> None:
        self.contest, seats = contest, contest.seats
        pattern = [seat == 0 if field else seat % 2 == 0 for seat in range(seats)]
        patterns = [pattern] if field else [pattern, [not held for held in pattern]]
        # In each rotation, which seats the first player holds.
        self.rotations = list(dict.fromkeys(tuple(p[turn:] + p[:turn]) for p in patterns for turn in range(seats)))
        self._sides = [(any(r[0::2]), any(r[1::2])) for r in self.rotations] if contest.partners else self.rotations
        self._held = sum(map(sum, self._sides))
        self._faced = sum(map(len, self._sides)) - self._held
        self.par = self._held / (self._held + self._faced)  # the share of the games that an equal would win
        # What the rows hold for a point of edge in one hand played, and for a trial won in every rotation.
        self.edge_unit = contest.unit * self._held * self._faced // len(self.rotations)
        self.all_wins = contest.whole_win * len(self.rotations)

    def rows(self, first: Player, second: Player, seed: int, trials: range) -> Ints:
        """The ROWS for each trial, summed over the rotations. Both players hold every seat equally often."""
        rows = np.zeros((len(ROWS), len(trials)), np.int64)
        for rotation, sides in zip(self.rotations, self._sides, strict=True):
            played = self.contest.play([first if held else second for held in rotation], seed, trials)
            rows[EDGE] += np.where(sides, self._faced, -self._held) @ played.points
            rows[WINS] += np.array(sides) @ played.wins
            rows[HANDS] += played.hands
        return rows
