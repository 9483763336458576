"""Play the matches of an arena, all on the same deals, and sum them up."""

from collections.abc import Sequence
from copy import copy
from functools import partial
from itertools import combinations, permutations
from typing import Any, Self

import numpy as np

from ...sims.engine.compiler.jit import Ints
from ...sims.engine.tally import Moments
from ...sims.players.player import Player, plays_alike
from ...sims.running.runner import Runner
from .. import pace
from ..stats.estimates import Estimate, Ratios
from ..stats.frames import to_frame
from ..stats.sequential import ConfidenceSequence
from .duplicate import EDGE, HANDS, WINS, Duel

_HANDS_A_BLOCK, _HANDS_A_LOOK = 1 << 13, 1 << 9
Tally = tuple[Moments, ConfidenceSequence | None]


class Match:
    """One pair's results so far. Games are judged by the wins, and single hands by the edge."""

    def __init__(self, duel: Duel, first: Player, second: Player, *, sequential: bool) -> None:
        self.first = first
        self.second = second
        self._duel = duel
        self._moments = Moments.of(np.zeros((3, 0), np.int64))
        self._span = duel.contest.span * duel.edge_unit * len(duel.rotations) // duel.contest.unit  # of a deal's edge
        self.judged = WINS if duel.all_wins else EDGE
        self.unit = duel.all_wins or duel.edge_unit * len(duel.rotations)
        self.bounds = (0, duel.all_wins) if duel.all_wins else (-self._span, self._span)
        self._level = duel.par if duel.all_wins else 0
        # The same compiled player in every seat plays every rotation alike, so no rare result can be lurking.
        self._is_mirror = plays_alike(first, second)
        self._sequence = ConfidenceSequence(*(end / self.unit for end in self.bounds)) if sequential else None

    @property
    def tally(self) -> Tally:
        return self._moments, self._sequence

    def at(self, tally: Tally) -> Self:
        self._moments, self._sequence = tally
        return self

    def added(self, tally: Tally, block: Moments) -> Tally:
        moments = tally[0]
        sequence = copy(tally[1])
        if sequence:
            total = block.sums[self.judged]
            squares = block.products[self.judged, self.judged]
            sequence.add(block.trials, total / self.unit, squares / self.unit**2)
        return moments + block, sequence

    @property
    def verdict(self) -> Estimate:
        return self._sequence.estimate if self._sequence and not self._is_mirror else self._plain_verdict()

    @property
    def leader(self) -> Player | None:
        _, low, high = self.verdict
        if self._is_mirror or low <= self._level <= high:
            return None
        return self.first if low > self._level else self.second

    @property
    def is_settled(self) -> bool:
        return self._is_mirror or self.leader is not None

    def widened(self, estimate: Estimate) -> Estimate:
        """An ordinary interval, stretched as much as stopping early stretches the verdict's."""
        plain = self._plain_verdict()
        stretch = max((self.verdict.high - self.verdict.low) / (plain.high - plain.low or 1), 1)
        return Estimate(*(estimate.value + (end - estimate.value) * stretch for end in estimate))

    def row(self) -> dict[str, Any]:
        found = {"edge": self.verdict}
        if self.judged == WINS:
            # A game's edge is summed over its hands, and the hands are the weights.
            most = self._span // len(self._duel.rotations)
            hands = self._moments.sums[HANDS]
            edge = Ratios(self._moments, HANDS, hands=hands).mean(EDGE, (-most, most), self._duel.edge_unit)
            found = {"edge": self._exact(self.widened(edge)), "wins": self.verdict}
        return {
            "first": self.first.name,
            "second": self.second.name,
            **found,
            "leader": self.leader and self.leader.name,
        }

    def _plain_verdict(self) -> Estimate:
        return self._exact(Ratios(self._moments).mean(self.judged, self.bounds, self.unit))

    def _exact(self, estimate: Estimate) -> Estimate:
        return Estimate(*[estimate.value] * 3) if self._is_mirror else estimate


def play_matches(
    duel: Duel, players: Sequence[Player], trials: int, runner: Runner, *, field: bool, stop_early: bool
) -> tuple[int, dict[str, Any]]:
    """The number of trials played, and the fields of the result."""
    places = range(len(players))
    pairs = list((permutations if field and len(players) > 2 else combinations)(places, 2))
    matches = [Match(duel, players[one], players[other], sequential=stop_early) for one, other in pairs]
    model = matches[0]
    hands = _HANDS_A_LOOK if stop_early else _HANDS_A_BLOCK
    # Each player's part in each match: 1 as the first, and -1 as the second unless that is only the field.
    parts = np.array([[(place == one) - (place == other and not field) for one, other in pairs] for place in places])
    ranked = [place for place in places if parts[place].any()]
    other_sides = (parts[ranked] < 0).sum(axis=1, keepdims=True) * duel.all_wins

    def add(so_far: list[Any], block: list[Any]) -> list[Any]:
        """A tally for each match, the players', and the games left unfinished, which a checkpoint may lack."""
        total, *unfinished = so_far[len(matches) :]
        return [*map(Match.added, matches, so_far, block), total + block[-2], sum(unfinished) + block[-1]]

    def is_settled(so_far: list[Any]) -> bool:
        return stop_early and all(match.is_settled for match in map(Match.at, matches, so_far))

    opposed = [(match.first, match.second) for match in matches]
    found: list[Any] = runner.total(
        partial(_play, duel, opposed, parts[ranked], other_sides, model.judged, runner.seed),
        trials,
        pace.block(players, max(hands // duel.contest.length, 1), games=model.judged == WINS),
        start=[*(match.tally for match in matches), Moments.of(np.zeros((len(ranked), 0), np.int64))],
        add=add,
        until=is_settled,
        gpu_blocks=1 if stop_early else 16,
    )
    matches = list(map(Match.at, matches, found))
    total, *unfinished = found[len(matches) :]
    met = int(np.count_nonzero(parts[0]))
    means = [
        Ratios(total).mean(row, (met * model.bounds[0], met * model.bounds[1]), met * model.unit)
        for row in range(len(ranked))
    ]
    if stop_early:
        means = [max((match.widened(mean) for match in matches), key=lambda each: each.high) for mean in means]
    key = "wins" if model.judged == WINS else "edge"
    first = model.row()
    standings = sorted(zip(means, (players[place].name for place in ranked), strict=True), reverse=True)
    return total.trials, {
        "rotations": len(duel.rotations),
        "stopped_early": stop_early and total.trials < trials,
        "unfinished": sum(unfinished),
        "edge": first["edge"],
        "wins": first.get("wins"),
        "par": duel.par if duel.all_wins else None,
        "leader": first["leader"],
        "matches": to_frame(match.row() for match in matches),
        "standings": to_frame({"player": name, key: mean} for mean, name in standings),
    }


def _play(
    duel: Duel,
    opposed: list[tuple[Player, Player]],
    parts: Ints,
    other_sides: Ints,
    judged: int,
    seed: int,
    block: range,
) -> list[Any]:
    rows, unfinished = zip(*(duel.rows(first, second, seed, block) for first, second in opposed), strict=True)
    return [*map(Moments.of, rows), Moments.of(parts @ np.array(rows)[:, judged] + other_sides), sum(unfinished)]
