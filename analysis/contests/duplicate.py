"""Duplicate play: two players meet on the same deals in every rotation of the seats, so the cards' luck cancels."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ...sims.core.rules import Rules, Trial
from ...sims.engine.compiler.jit import Ints
from ...sims.games import game_of
from ...sims.play.engine import engine_of
from ...sims.play.trials import GameBlock, Play, play_deals
from ...sims.players.player import Player

ROWS = EDGE, WINS, HANDS = range(3)


class Played(NamedTuple):
    """Some trials, with a row for each person's side and a column for each trial."""

    points: Ints  # more is better
    wins: Ints  # in parts of a whole win
    bids: Ints  # that were played for
    made: Ints
    hands: Ints  # one row
    unfinished: int = 0


class Contest:
    """What is played for, in any game."""

    def __init__(self, rules: Rules, trial: Trial) -> None:
        game = game_of(rules)
        engine = engine_of(rules)
        self.rules = rules
        self.trial = trial
        self.sides = game.sides(rules)
        self.unit = game.unit
        self.span, self.stake, self.length = engine.stakes(rules, trial)
        self.whole_win = engine.whole_win if trial.is_game else 0

    def play(self, people: Sequence[Player], seed: int, trials: range, play: Play | None = None) -> Played:
        if self.trial.is_game:
            games = GameBlock(self.rules, people, seed, trials, play)
            for _ in games:
                pass
            points, wins, bids, made = map(games.by_person, (games.totals, games.wins, games.bids, games.made))
            return Played(points, wins, bids, made, games.length, int((~games.winners.any(axis=0)).sum()))
        outcome = play_deals(self.rules, self.trial.round, people, seed, trials, play)
        points, bids, made = np.broadcast_arrays(*engine_of(self.rules).results(self.rules, self.trial.round, outcome))
        return Played(points, np.zeros_like(points), bids, made, np.ones(len(trials), np.int64))


class Duel:
    """Each player has every other side. With `field`, the first has one seat and the second all the rest."""

    def __init__(self, contest: Contest, *, field: bool = False) -> None:
        self.contest = contest
        seats = contest.rules.players
        pattern = [seat == 0 if field else seat % contest.sides % 2 == 0 for seat in range(seats)]
        patterns = [pattern] if field else [pattern, [not held for held in pattern]]
        # In each rotation, which seats the first player holds.
        self.rotations = list(dict.fromkeys(tuple(p[turn:] + p[:turn]) for p in patterns for turn in range(seats)))
        self._sides = [[any(r[side :: contest.sides]) for side in range(contest.sides)] for r in self.rotations]
        self._held = sum(map(sum, self._sides))
        self._faced = sum(map(len, self._sides)) - self._held
        self.par = self._held / (self._held + self._faced)  # the share of the games that an equal would win
        # What the rows hold for a point of edge in one hand played, and for a trial won in every rotation.
        self.edge_unit = contest.unit * self._held * self._faced // len(self.rotations)
        self.all_wins = contest.whole_win * len(self.rotations)

    def rows(self, first: Player, second: Player, seed: int, trials: range) -> tuple[Ints, int]:
        """The ROWS for each trial, summed over the rotations, and the number of games that were left unfinished."""
        rows = np.zeros((len(ROWS), len(trials)), np.int64)
        unfinished = 0
        for rotation, sides in zip(self.rotations, self._sides, strict=True):
            played = self.contest.play([first if held else second for held in rotation], seed, trials)
            rows[EDGE] += np.where(sides, self._faced, -self._held) @ played.points
            rows[WINS] += np.array(sides) @ played.wins
            rows[HANDS] += played.hands
            unfinished += played.unfinished
        return rows, unfinished
