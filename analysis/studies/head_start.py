"""Find the head start at which person 0's side wins a fair share of the games.

A few games narrow it down by halving. Then a line is fitted through the wins at three head starts near there, on shared
deals, and the round number nearest to where that line is fair is played on fresh ones.
"""

from collections.abc import Sequence
from functools import partial
from math import ceil, isfinite, sqrt
from typing import Any

import numpy as np

from ...sims.core.rules import Rules, Trial
from ...sims.engine.draws import stream
from ...sims.errors import plural
from ...sims.games import game_of
from ...sims.play.trials import GameBlock
from ...sims.players.player import Player
from ...sims.running.runner import Runner
from ..contests.duplicate import Contest
from ..stats.estimates import UNKNOWN, Estimate
from ..stats.folds import Folds, Sample, each_tallied, estimate, over, share
from ..stats.frames import to_frame
from ..stats.wording import percent, points
from .findings import Finding, listed
from .results import HeadStart

_HALVINGS = 9
_GAMES_A_HALVING = 400
_FURTHEST = 3  # in stakes for each hand of a game
_APART = 0.15  # the three head starts, in stakes times the root of the hands in a game


class _Finder:
    """Head starts are counted in grains, which are round numbers of points."""

    def __init__(self, rules: Rules, people: tuple[Player, ...]) -> None:
        self.contest = contest = Contest(rules, Trial(is_game=True))
        self._people = people
        stake = contest.stake / contest.unit
        self.grain = max(5 if stake >= 50 else 1 if stake >= 2 else 0.1, 1 / contest.unit)
        furthest = min(_FURTHEST * stake * contest.length, game_of(rules).head_starts(rules))
        self.most = max(ceil(furthest / self.grain) - 1, 0)
        self.apart = min(max(round(_APART * stake * sqrt(contest.length) / self.grain), 1), self.most)

    def wins(self, grains: Sequence[int], games: int, seed: int, runner: Runner) -> list[Sample]:
        """For each, the wins and the games."""
        jobs = [partial(self._play, each, seed) for each in grains]
        return [each["wins"] for each in each_tallied(jobs, games, self._people, runner, games=True, given=[*grains])]

    def _play(self, grains: int, seed: int, folds: Folds, games: range) -> None:
        played = GameBlock(self.contest.rules, self._people, seed, games)
        played.give_head_start(round(grains * self.grain * self.contest.unit))
        for _ in played:
            pass
        folds.total("wins", [played.by_person(played.wins)[0] / self.contest.whole_win, np.ones(len(games))])

    def roughly(self, games: int, runner: Runner) -> int:
        low = -self.most
        high = self.most
        for part in runner.parts(*[1] * _HALVINGS):
            middle = (low + high) // 2
            ((wins, played),) = self.wins([middle], games, stream(runner.seed, "head start, roughly"), part)
            low, high = (middle, high) if wins[0] * self.contest.sides < played[0] else (low, middle)
        return (low + high) // 2


def found(rules: Rules, people: tuple[Player, ...], games: int, runner: Runner) -> HeadStart:
    finder = _Finder(rules, people)
    par = 1 / finder.contest.sides
    few = min(games, _GAMES_A_HALVING)
    halving, fitting, checking = runner.parts(_HALVINGS * few, 4 * games, games)
    middle = int(np.clip(finder.roughly(few, halving), finder.apart - finder.most, finder.most - finder.apart))
    near = [middle - finder.apart, middle, middle + finder.apart]
    *sums, without = finder.wins([*near, 0], games, runner.seed, fitting)
    lower, centre, higher = (over(*each) for each in sums)
    slope = (higher - lower) / max(2 * finder.apart, 1)
    even_at = UNKNOWN
    if slope[0] > 0:
        even_at = estimate(finder.grain * (middle + over(par - (lower + centre + higher) / 3, slope)))
    nearest = round(even_at.value / finder.grain) if isfinite(even_at.value) else middle
    grains = int(np.clip(nearest, -finder.most, finder.most))
    (checked,) = finder.wins([grains], games, stream(runner.seed, "head start, checked"), checking)
    wins_with = share(*checked)
    is_short = abs(grains) >= finder.most - finder.apart and not wins_with.low <= par <= wins_with.high
    tried = dict(zip([*near, 0], [*sums, without], strict=True))
    figures: dict[str, Any] = {
        "even_at": UNKNOWN if is_short else even_at,
        "wins_without": share(*without),
        "wins_with": wins_with,
    }
    head_start = round(grains * finder.grain, 3)
    return HeadStart(
        rules=rules,
        players=people,
        seed=runner.seed,
        games=round(checked[1][0]),
        basis=f"{plural(round(checked[1][0]), 'game')} for each head start",
        par=par,
        head_start=None if is_short else head_start,
        **figures,
        tried=to_frame(
            {"head_start": round(each * finder.grain, 3), "wins": share(*tried[each])} for each in sorted(tried)
        ),
        findings=listed(_finding(rules, people[0], par, head_start, is_short, **figures)),
    )


def _finding(
    rules: Rules,
    player: Player,
    par: float,
    head_start: float,
    is_short: bool,
    even_at: Estimate,
    wins_without: Estimate,
    wins_with: Estimate,
) -> Finding:
    game = game_of(rules)
    who = f"{player}'s side" if game.has_partners(rules) else str(player)
    start = f"{game.sign(rules) * head_start:z,g}".replace("-", "−")
    detail = f"From level it wins {percent(wins_without)} of the games, where a fair share is {par:.0%}."
    if wins_without.low <= par <= wins_without.high:
        return Finding("head-start", f"No head start is clearly needed for {who}", detail, even_at, "points", False)
    detail += f" Starting on {start}, it wins {percent(wins_with)} of fresh ones."
    if is_short:
        return Finding("head-start", f"No start that the rules allow gives {who} just an even chance", detail)
    detail += f" The chance is even with a head start of {points(even_at, 1)} points."
    stronger = ", since it is the stronger" if head_start < 0 else ""
    return Finding("head-start", f"For an even chance, start {who} on {start}{stronger}", detail, even_at, "points")
