"""What a habit is worth: `heuristic` plays the same deals with it and without, among others who have it."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from ...sims.core.rules import Rules, Trial
from ...sims.errors import plural
from ...sims.games import game_of
from ...sims.play.engine import engine_of
from ...sims.players.player import Player
from ...sims.running.runner import Runner
from ..contests.duplicate import Contest
from ..stats.estimates import scaled
from ..stats.frames import to_frame
from ..stats.wording import lowered, points
from .findings import Finding, listed
from .parameters import Bench
from .results import Habits


class Way(NamedTuple):
    advice: str  # empty for a way that would be no advice, if it did better
    described: str  # after "compared with"
    changes: Mapping[str, float]  # to the player's parameters


Habit = tuple[Way, Way]


def habit(advice: str, otherwise: str, **changes: float) -> Habit:
    """One that the player has, and loses by these changes."""
    return Way(advice, "", {}), Way("", otherwise, changes)


def measured(rules: Rules, habits: Sequence[Habit], hands: int, runner: Runner) -> Habits:
    """Where hands differ, each of the schedule must count, so whole games are played."""
    game = game_of(rules)
    contest = Contest(rules, Trial(is_game=engine_of(rules).schedule(rules)[0] is not None))
    usual = game.roster.player("heuristic")
    table = (usual,) * rules.players
    bench = Bench(contest, game.roster, usual, table, -(-hands // (contest.length * contest.sides)))

    def player(way: Way) -> Player:
        return game.roster.changed(usual, way.changes)

    players = list(dict.fromkeys(player(way) for pair in habits for way in pair))
    bench, sums = bench.run(players, runner)
    found = dict(zip(players, sums, strict=True))
    rows: list[dict[str, Any]] = []
    for one, other in habits:
        gain = bench.gap(found[player(one)], found[player(other)])
        better, worse, worth = (one, other, gain) if gain.value >= 0 else (other, one, scaled(gain, -1))
        if better.advice and worth.value:  # one that changes no result is of other rules
            rows.append({"habit": better.advice, "otherwise": worse.described, "worth": worth, "clear": worth.low > 0})
    rows.sort(key=lambda row: -row["worth"].value)
    noun = "game" if contest.whole_win else "deal"
    return Habits(
        rules=rules,
        players=table,
        seed=runner.seed,
        basis=f"{plural(bench.trials, noun)} with each habit and without, in every seat",
        findings=listed(*(_finding(row) for row in rows[:1] if row["clear"])),
        habits=to_frame(rows),
    )


def _finding(row: Mapping[str, Any]) -> Finding:
    detail = f"It is worth {points(row['worth'])} points a hand, compared with {row['otherwise']}."
    return Finding(
        "habits", f"Of the habits tried, this wins most: {lowered(row['habit'])}", detail, row["worth"], "points"
    )
