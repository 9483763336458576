"""Vary a player's parameters against a fixed table, on shared deals."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import product
from typing import Any, Self

import numpy as np

from ...sims.engine.draws import stream
from ...sims.errors import listing, plural
from ...sims.players.player import Player, parameters_of, plays_alike, version_of
from ...sims.players.roster import Roster
from ...sims.running.runner import MOST_SEED, Runner
from ..contests.duplicate import Contest
from ..stats.estimates import Estimate
from ..stats.folds import Folds, Sample, each_tallied, mean, over, share
from ..stats.frames import to_frame
from ..stats.wording import points
from .findings import Finding, listed
from .results import Ranking, Sweep

_MOVE = 0.25  # of a parameter's range, each way
_EXACTLY_NONE = Estimate(0.0, 0.0, 0.0)


@dataclass(frozen=True)
class Bench:
    """The varied player takes each side of the table in turn."""

    contest: Contest
    roster: Roster
    player: Player
    table: tuple[Player, ...]
    trials: int
    unfinished: int = 0  # of the games played

    def run(self, players: Sequence[Player], runner: Runner, given: object = None) -> tuple[Self, list[Sample]]:
        """For each player, the sums of its edge in points, the hands, its bids and those made. The bench that comes
        back has the trials that were played.
        """
        jobs = [partial(self._play, player, runner.seed) for player in players]
        people = [self.player, *self.table]
        found = each_tallied(jobs, self.trials, people, runner, games=self.contest.length > 1, given=given)
        units = np.array([(self.contest.sides - 1) * self.contest.unit, 1, 1, 1])[:, None]
        unfinished = sum(round(folds["unfinished"][0]) for folds in found if "unfinished" in folds)
        return replace(self, trials=found[0].trials, unfinished=unfinished), [folds["rows"] / units for folds in found]

    def _play(self, player: Player, seed: int, folds: Folds, trials: range) -> None:
        sides = self.contest.sides
        rows = np.zeros((4, len(trials)), np.int64)
        for side in range(sides):
            people = [player if seat % sides == side else other for seat, other in enumerate(self.table)]
            played = self.contest.play(people, seed, trials)
            edge = sides * played.points[side] - played.points.sum(axis=0)
            rows += [edge, played.hands, played.bids[side], played.made[side]]
            folds.count("unfinished", weights=played.unfinished, of=[0])
        folds.total("rows", rows)

    def edge(self, player: Player, sums: Sample) -> Estimate:
        if all(plays_alike(player, other) for other in self.table):
            return _EXACTLY_NONE
        most = self.contest.span / self.contest.unit
        return mean(sums[0], sums[1], (-most, most))

    def gain(self, player: Player, sums: Sample, own: Sample) -> Estimate:
        """The edge, less that with the player's own values."""
        return _EXACTLY_NONE if plays_alike(player, self.player) else self.gap(sums, own)

    def gap(self, sums: Sample, own: Sample) -> Estimate:
        """One player's edge, less another's."""
        gap = over(sums[0], sums[1]) - over(own[0], own[1])
        most = 2 * self.contest.span / self.contest.unit
        return mean(np.nan_to_num(gap) * sums[1], sums[1], (-most, most))

    def fields(self, what: str, seed: int) -> dict[str, Any]:
        noun = "game" if self.contest.whole_win else "deal"
        round_ = self.contest.trial.round
        return {
            "rules": self.contest.rules,
            "players": self.table,
            "seed": seed,
            "player": self.player,
            "cards": round_ and round_.cards,
            "hands": None if self.contest.whole_win else self.trials,
            "games": self.trials if self.contest.whole_win else None,
            "basis": f"{plural(self.trials, noun)} for each {what}, in every seat",
            "notes": [f"{plural(self.unfinished, 'game')} never finished. Their hands count like any others."]
            if self.unfinished
            else [],
        }


def swept(bench: Bench, values: Mapping[str, Sequence[float]], runner: Runner) -> Sweep:
    grid = [dict(zip(values, each, strict=True)) for each in product(*values.values())]
    players = [bench.roster.changed(bench.player, each) for each in grid]
    first, again = runner.parts(len(grid) + 1, 2)
    bench, (own, *sums) = bench.run([bench.player, *players], first)
    rows: list[dict[str, Any]] = [
        {
            **point,
            "edge": bench.edge(player, each),
            "gain": bench.gain(player, each, own),
            "made": share(each[3], each[2]),
        }
        for point, player, each in zip(grid, players, sums, strict=True)
    ]
    # The best of many is flattered by its luck, so it is played again.
    best = max(range(len(grid)), key=lambda at: (rows[at]["gain"].value, plays_alike(players[at], bench.player)))
    fresh = replace(again, seed=stream(runner.seed, "sweep") & MOST_SEED)
    gain = bench.gain(players[best], *bench.run([players[best], bench.player], fresh, grid[best])[1])
    return Sweep(
        **bench.fields("point", runner.seed),
        parameters=list(values),
        best=grid[best],
        best_gain=gain,
        points=to_frame(rows),
        findings=listed(_on_sweep(bench, grid, rows, best, gain)),
    )


def _on_sweep(
    bench: Bench, grid: list[dict[str, float]], rows: list[dict[str, Any]], best: int, gain: Estimate
) -> Finding:
    def said(values: Mapping[str, float]) -> str:
        return " and ".join(f"{name}={values[name]:g}" for name in grid[0])

    worst = min(range(len(rows)), key=lambda at: rows[at]["gain"].value)
    own = said(bench.player.parameters)
    if not any(row["gain"].value for row in rows):
        elsewhere = "under other rules" if bench.contest.whole_win else "under other rules, or in whole games"
        return Finding(
            "sweep",
            f"Here, {listing(grid[0], 'and')} changed no result",
            f"Every value played alike. It may matter only {elsewhere}.",
            gain,
            "points",
        )
    if gain.low > 0:
        headline = f"{said(grid[best])} beats the player's own {own}"
    elif gain.high < 0:
        headline = f"The player's own {own} beats every value tried"
    else:
        headline = f"No value tried is clearly better than the player's own {own}"
    found = (
        f", gains {points(gain, sign='+')} points a hand over it on fresh deals"
        if said(grid[best]) != own
        else ", is its own"
    )
    return Finding(
        "sweep",
        headline,
        f"The best tried, {said(grid[best])}{found}. The worst, {said(grid[worst])}, changes it by "
        f"{points(rows[worst]['gain'], sign='+')}.",
        gain,
        "points",
    )


def ranked(bench: Bench, runner: Runner) -> Ranking:
    """A parameter matters as much as the edge changes when it moves a quarter of its range, whichever way is more."""
    version = version_of([bench.player])
    parameters = [each for each in parameters_of(bench.player) if each.since <= version]
    values = bench.player.parameters
    moves = {
        (each.name, end): round(
            min(max(values[each.name] + way * _MOVE * (each.high - each.low), each.low), each.high), 6
        )
        for each in parameters
        for end, way in (("lower", -1), ("higher", 1))
    }
    players = [bench.roster.changed(bench.player, {name: value}) for (name, _), value in moves.items()]
    bench, (own, *sums) = bench.run([bench.player, *players], runner)
    gains = {move: bench.gain(player, each, own) for move, player, each in zip(moves, players, sums, strict=True)}
    rows: list[dict[str, Any]] = []
    for each in parameters:
        lower, higher = (each.name, "lower"), (each.name, "higher")
        rows.append(
            {
                "parameter": each.name,
                "value": values[each.name],
                "lower": moves[lower],
                "lower_gain": gains[lower],
                "higher": moves[higher],
                "higher_gain": gains[higher],
                "effect": max(gains[lower], gains[higher], key=lambda gain: abs(gain.value)),
                "meaning": each.meaning,
            }
        )
    rows.sort(key=lambda row: -abs(row["effect"].value))
    return Ranking(
        **bench.fields("value", runner.seed),
        parameters=to_frame({"rank": place, **row} for place, row in enumerate(rows, 1)),
        findings=listed(_on_ranking(bench.player, rows)),
    )


def _on_ranking(player: Player, rows: list[dict[str, Any]]) -> Finding:
    def reach(row: dict[str, Any]) -> tuple[float, float]:
        _, low, high = row["effect"]
        return max(low, -high, 0), max(-low, high)

    top = rows[0]
    idle = sum(not row["effect"].value for row in rows)
    leaders = [row["parameter"] for row in rows if reach(row)[1] >= reach(top)[0]]
    if not reach(top)[0]:
        headline = f"None of {player}'s parameters clearly matters"
    elif len(leaders) > 3:
        headline = f"No one of {player}'s parameters clearly matters most"
    else:
        headline = (
            f"Of {player}'s parameters, {listing(leaders, 'and')} {'matters' if len(leaders) == 1 else 'matter'} most"
        )
    sizes = listing((f"{row['parameter']} by {points(row['effect'], sign='+')}" for row in rows[:3]), "and")
    unused = f" {idle} of the {len(rows)} changed no result in these hands." if idle else ""
    return Finding(
        "parameters",
        headline,
        f"Moved a quarter of its range, a parameter changes the points a hand: {sizes}.{unused}",
        top["effect"],
        "points",
    )
