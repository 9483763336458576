"""Tune the parameters of the `heuristic` player, or of a user's own, with CMA-ES.

In each round every candidate meets the same opponents on the same deals, so small differences show. The opponent is
as often the best player so far as the one that tuning started from, which keeps it from suiting one rival alone.
"""

from collections.abc import Callable, Mapping
from functools import partial
from math import ceil, log10
from typing import Any

import numpy as np
from cmaes import CMA
from numpy.typing import NDArray

from ...sims.engine.draws import stream
from ...sims.players.parameter import Parameter
from ...sims.players.player import OWN, Player, parameters_of
from ...sims.players.roster import Roster
from ...sims.running.runner import Runner
from ..contests.duplicate import EDGE, WINS, Contest, Duel
from .samples import Rng

Floats = NDArray[np.float64]

_CANDIDATES = 24
_CONTESTS = 6  # in a round
_HANDS = 16_000  # of each contest, in each rotation
_FIRST_STEP = 0.05  # as a share of each parameter's range
# A user's player is slower, has few parameters, and starts further from its best.
_OWN_CANDIDATES = 12
_OWN_HANDS = 4000
_OWN_FIRST_STEP = 0.12
_OWN_STEPS_IN_A_RANGE = 200  # at least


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
        self._is_own = start.kind == OWN
        self._candidates = _OWN_CANDIDATES if self._is_own else _CANDIDATES
        self._hands = _OWN_HANDS if self._is_own else _HANDS
        known = [each for each in parameters_of(start) if each.since <= version]
        self._tuned = [each for each in known if self._is_own or each.name not in roster.untunable]
        self._low, self._high = np.array([(each.low, each.high) for each in self._tuned], np.float64).T
        given = np.array([start.parameters[each.name] for each in self._tuned])
        shares = (given - self._low) / (self._high - self._low)
        self._search = CMA(shares, _OWN_FIRST_STEP if self._is_own else _FIRST_STEP, population_size=self._candidates)
        self._found: list[Floats] = []  # for each round and candidate: its parameters, then its edge
        self._means = [self._search.mean.copy()]

    def work(self, rounds: range, total: int) -> None:
        for number in rounds:
            rng = np.random.default_rng([self._runner.seed, number])
            self._search.reseed_rng(int(rng.integers(1 << 32)))
            candidates = np.array([self._search.ask() for _ in range(self._candidates)])
            self._tell(np.column_stack([candidates, self._edges(candidates, rng, number)]))
            self._runner.report(number + 1, total)

    def player(self) -> Player:
        """The centre of the search, averaged over the last third of the rounds to even out their luck."""
        return self._player(np.mean(self._means[2 * len(self._means) // 3 :], axis=0))

    def state(self) -> dict[str, NDArray[Any]]:
        return {"found": np.reshape(self._found, (-1, self._candidates, len(self._tuned) + 1))}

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

        job = partial(_mean_edge, duels, self._hands, [*map(self._player, candidates)], rivals, seed)
        return list(self._runner.each(job, range(self._candidates), 1))

    def _player(self, shares: Floats) -> Player:
        values = self._low + shares.clip(0, 1) * (self._high - self._low)
        rounded = {
            each.name: self._rounded(each, float(value)) for each, value in zip(self._tuned, values, strict=True)
        }
        return self._roster.changed(self._start, rounded)

    def _rounded(self, parameter: Parameter, value: float) -> float:
        decimals = ceil(log10(_OWN_STEPS_IN_A_RANGE / (parameter.high - parameter.low))) if self._is_own else 2
        return min(max(round(value, decimals), parameter.low), parameter.high)


def _mean_edge(
    duels: list[Duel], hands: int, players: list[Player], rivals: tuple[Player, Player], seed: int, one: range
) -> float:
    edges = [_edge(duel, hands, players[one.start], rivals[turn % 2], seed + turn) for turn, duel in enumerate(duels)]
    return sum(edges) / len(edges)


def _edge(duel: Duel, hands: int, player: Player, rival: Player, seed: int) -> float:
    """The share of games won or, for single hands, the edge in stakes."""
    contest = duel.contest
    trials = range(2 * hands // len(duel.rotations) // contest.length + 1)
    means = duel.rows(player, rival, seed, trials)[0].mean(axis=1)
    if contest.whole_win:
        return float(means[WINS] / duel.all_wins)
    return float(means[EDGE] / len(duel.rotations) / duel.edge_unit * contest.unit / contest.stake)
