"""Tune the `heuristic` player's parameters with CMA-ES.

In each round every candidate meets the same opponents on the same deals, so small differences show. The opponent is
as often the best player so far as the one that tuning started from, which keeps it from suiting one rival alone.
"""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

import numpy as np
from cmaes import CMA
from numpy.typing import NDArray

from ...sims.engine.draws import stream
from ...sims.players.player import Player
from ...sims.players.roster import Roster
from ...sims.running.runner import Runner
from ..contests.duplicate import EDGE, WINS, Contest, Duel
from .samples import Rng

Floats = NDArray[np.float64]

_CANDIDATES = 24
_CONTESTS = 6  # in a round
_HANDS = 16_000  # of each contest, in each rotation
_FIRST_STEP = 0.05  # as a share of each parameter's range


class Tuner:
    """Its state is the list of what each round found, from which the search is rebuilt."""

    epoch = 1

    def __init__(
        self, roster: Roster, version: int, start: Player, contests: Callable[[Rng], Contest], runner: Runner
    ) -> None:
        """Only the parameters that the roster had at that version are tuned."""
        self._roster = roster
        self._start = start
        self._contests = contests
        self._runner = runner
        known = [each for each in roster.parameters[start.kind] if each.since <= version]
        self._tuned = [each for each in known if each.name not in roster.untunable]
        self._low, self._high = np.array([(each.low, each.high) for each in self._tuned], np.float64).T
        given = np.array([start.parameters[each.name] for each in self._tuned])
        self._search = CMA((given - self._low) / (self._high - self._low), _FIRST_STEP, population_size=_CANDIDATES)
        self._found: list[Floats] = []  # for each round and candidate: its parameters, then its edge
        self._means = [self._search.mean.copy()]

    def work(self, rounds: range, total: int) -> None:
        for number in rounds:
            rng = np.random.default_rng([self._runner.seed, number])
            self._search.reseed_rng(int(rng.integers(1 << 32)))
            candidates = np.array([self._search.ask() for _ in range(_CANDIDATES)])
            self._tell(np.column_stack([candidates, self._edges(candidates, rng, number)]))
            self._runner.report(number + 1, total)

    def player(self) -> Player:
        """The centre of the search, averaged over the last third of the rounds to even out their luck."""
        return self._player(np.mean(self._means[2 * len(self._means) // 3 :], axis=0))

    def state(self) -> dict[str, NDArray[Any]]:
        return {"found": np.reshape(self._found, (-1, _CANDIDATES, len(self._tuned) + 1))}

    def restore(self, state: Mapping[str, NDArray[Any]]) -> None:
        for found in state["found"]:
            self._search.ask()  # which settles the search's axes, as it did in that round
            self._tell(found)

    def _tell(self, found: Floats) -> None:
        # A parameter that strays from its range is played at the edge, and a small charge draws it back.
        strays = np.square(found[:, :-1] - found[:, :-1].clip(0, 1)).sum(axis=1)
        self._search.tell([(row[:-1], 0.05 * far - row[-1]) for row, far in zip(found, strays, strict=True)])
        self._found.append(found)
        self._means.append(self._search.mean.copy())

    def _edges(self, candidates: Floats, rng: Rng, number: int) -> list[float]:
        duels = [Duel(self._contests(rng)) for _ in range(_CONTESTS)]
        rivals = self._start, self.player()
        seed = stream(self._runner.seed, "tuning", number)

        job = partial(_mean_edge, duels, [*map(self._player, candidates)], rivals, seed)
        return list(self._runner.each(job, range(_CANDIDATES), 1))

    def _player(self, shares: Floats) -> Player:
        values = self._low + shares.clip(0, 1) * (self._high - self._low)
        rounded = {each.name: round(float(value), 2) for each, value in zip(self._tuned, values, strict=True)}
        return self._roster.changed(self._start, rounded)


def _mean_edge(duels: list[Duel], players: list[Player], rivals: tuple[Player, Player], seed: int, one: range) -> float:
    edges = [_edge(duel, players[one.start], rivals[turn % 2], seed + turn) for turn, duel in enumerate(duels)]
    return sum(edges) / len(edges)


def _edge(duel: Duel, player: Player, rival: Player, seed: int) -> float:
    """The share of games won or, for single hands, the edge in stakes."""
    contest = duel.contest
    trials = range(2 * _HANDS // len(duel.rotations) // contest.length + 1)
    means = duel.rows(player, rival, seed, trials)[0].mean(axis=1)
    if contest.whole_win:
        return float(means[WINS] / duel.all_wins)
    return float(means[EDGE] / len(duel.rotations) / duel.edge_unit * contest.unit / contest.stake)
