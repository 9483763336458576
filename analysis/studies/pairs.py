"""Skill is the gap between two players, so a comparison measures it again with other pairs."""

from collections.abc import Mapping, Sequence
from functools import partial
from itertools import permutations
from math import comb
from typing import Any, NamedTuple

import numpy as np
from scipy.special import stdtrit

from ...sims.errors import listing
from ...sims.games import GAMES
from ...sims.players.player import Player, plays_alike
from ...sims.running.runner import Runner
from ..contests.duplicate import WINS, Duel
from ..stats.estimates import Estimate
from ..stats.folds import FOLDS, Folds, Sample, each_tallied, error, over, share

_PAIRS = ("strong", "club"), ("club", "novice"), ("heuristic", "novice")
_MOST_GAMES = 2000
_RISK = 0.05  # of calling any one of the gaps clear when it is not there

Pair = tuple[Player, Player]


class Skill(NamedTuple):
    """Of one pair, under each variant."""

    pair: Pair
    games: int
    wins: Mapping[str, Estimate]
    lifts: Mapping[str, Sample]

    @property
    def name(self) -> str:
        return f"{self.pair[0]} against {self.pair[1]}"

    def rows(self) -> list[dict[str, Any]]:
        names = {"stronger": self.pair[0].name, "weaker": self.pair[1].name, "games": self.games}
        return [{"variant": variant, **names, "skill": wins} for variant, wins in self.wins.items()]


def beside(first: Pair) -> list[Pair]:
    """The other pairs."""
    roster = GAMES[first[0].game].roster
    pairs = [(roster.player(stronger), roster.player(weaker)) for stronger, weaker in _PAIRS]
    return [pair for pair in pairs if not all(map(plays_alike, pair, first))]


def measured(duels: Mapping[str, Duel], pairs: Sequence[Pair], games: int, runner: Runner) -> list[Skill]:
    if not pairs:
        return []
    jobs = [partial(_play, duel, pair, runner.seed) for pair in pairs for duel in duels.values()]
    players = [player for pair in pairs for player in pair]
    found = iter(each_tallied(jobs, min(games, _MOST_GAMES), players, runner, games=True))
    skills = []
    for pair in pairs:
        tallies = {name: next(found) for name in duels}
        sums = {name: skill_sums(duels[name], each) for name, each in tallies.items()}
        wins = {name: share(*each) for name, each in sums.items()}
        lifts = {name: lift(duels[name], over(*each)) for name, each in sums.items()}
        skills.append(Skill(pair, next(iter(tallies.values())).trials, wins, lifts))
    return skills


def skill_sums(duel: Duel, folds: Folds) -> tuple[Sample, Sample]:
    """The stronger player's wins, and the games."""
    wins, games = folds["skill"] / duel.all_wins
    return wins, games


def lift(duel: Duel, skill: Sample) -> Sample:
    """How far a share of the games is on the way from an equal's to all of them."""
    return (skill - duel.par) / (1 - duel.par)


def _play(duel: Duel, pair: Pair, seed: int, folds: Folds, games: range) -> None:
    folds.total("skill", np.broadcast_arrays(duel.rows(*pair, seed, games)[0][WINS], duel.all_wins))


def dependence(skills: Sequence[Skill]) -> tuple[str, set[str]]:
    """A sentence on whether the pairs agree, and the variants that one puts above another and one below."""
    if len(skills) < 2 or min(each.games for each in skills) < FOLDS:
        return "", set()
    variants = list(skills[0].lifts)
    bar = stdtrit(FOLDS - 1, 1 - _RISK / (len(skills) * comb(len(variants), 2)) / 2)

    def favouring(high: str, low: str) -> list[str]:
        gaps = {each.name: np.round(each.lifts[high] - each.lifts[low], 10) for each in skills}
        return [name for name, gap in gaps.items() if gap[0] > bar * error(gap)]

    disputed = [pair for pair in permutations(variants, 2) if favouring(*pair) and favouring(*pair[::-1])]
    if not disputed:
        others = listing((each.name for each in skills[1:]), "and")
        return f"The ranking was tried again with {others}, and no two pairs clearly disagree.", set()
    high, low = max(disputed, key=lambda pair: skills[0].lifts[pair[0]][0])
    sentence = (
        f"The ranking depends on the pair of players: skill counts for more under {high} than under {low} with "
        f"{listing(favouring(high, low), 'and')}, but for less with {listing(favouring(low, high), 'and')}."
    )
    return sentence, {name for pair in disputed for name in pair}
