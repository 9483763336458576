"""Play each variant's games on shared deals, and measure them."""

from collections.abc import Iterator, Mapping
from functools import partial
from math import hypot, inf, sqrt
from typing import Any

import numpy as np

from ...sims.errors import listing, plural
from ...sims.oh_hell.rules import OhHell
from ...sims.players.player import Player, never_bidding, plays_alike
from ...sims.rook.rules import Rook
from ...sims.running.runner import Runner
from ..api.arena import contest_of
from ..contests.duplicate import WINS, Duel, Played
from ..stats.estimates import Estimate, scaled
from ..stats.folds import Folds, Sample, each_tallied, estimate, over, share
from ..stats.frames import to_frame
from .engines import study_of
from .measures import CHANCES, MEASURES, Fractions, worded
from .results import VariantComparison
from .verdicts import Judge

_MOSTLY = 0.5
_FALSE_ALARM, _POWER = 1.6448536269514722, 0.8416212335729143  # normal quantiles: 5% one-sided, and 80%


class Variant:
    """Its kinds of game: all the stronger, one among the weaker, one who never bids, and in Oh Hell one weaker."""

    def __init__(self, rules: OhHell | Rook, stronger: Player, weaker: Player) -> None:
        self.rules, self.stronger, self.weaker = rules, stronger, weaker
        self.duel = Duel(contest_of(rules, None, games=True), field=isinstance(rules, OhHell))

    def play(self, seed: int, folds: Folds, games: range) -> None:
        duel, stake, people = self.duel, self.duel.contest.stake, [self.stronger] * self.rules.players

        def with_one(player: Player) -> Played:
            return duel.contest.play([player if held else self.stronger for held in duel.rotations[0]], seed, games)

        found: Fractions = study_of(self.rules, "games").measure(self.rules, people, stake, seed, games)
        found["skill"] = duel.rows(self.stronger, self.weaker, seed, games)[WINS], duel.all_wins
        idle = with_one(never_bidding(self.stronger))
        found["never_bidding"] = idle.wins[0] / duel.contest.whole_win, 1
        found["never_bidding_edge"] = (idle.points[0] - idle.points[1:].mean(axis=0)) / stake, idle.hands
        if not duel.contest.partners:  # between two sides, the weaker's wins are what skill leaves
            underdog = with_one(self.weaker)
            found["underdog"] = underdog.wins[0] / duel.contest.whole_win, 1
            found["underdog_behind"] = (underdog.points.max(axis=0) - underdog.points[0]) / stake, 1
        for name, parts in found.items():
            folds.total(name, np.broadcast_arrays(*parts))


class Measured:
    """What a variant's games showed."""

    def __init__(self, variant: Variant, folds: Folds) -> None:
        self.rules, self._duel, self._folds = variant.rules, variant.duel, folds
        self.par, self._is_mirror = variant.duel.par, plays_alike(variant.stronger, variant.weaker)
        self.stake = variant.duel.contest.stake / variant.duel.contest.unit
        self.samples = {name: over(*self._sums(name)) for name in MEASURES if name in folds}
        self.samples["lift"] = (self.samples["skill"] - self.par) / (1 - self.par)

    def _sums(self, name: str) -> tuple[Sample, Sample]:
        hits, cases = self._folds[name]
        unit = self._duel.all_wins if name == "skill" else 1
        return hits / unit, cases / unit

    def estimate(self, name: str) -> Estimate:
        if name == "lift":
            return scaled(self.estimate("skill"), 1 / (1 - self.par), -self.par / (1 - self.par))
        if name == "skill" and self._is_mirror:  # the same player in every seat plays every rotation alike
            return Estimate(self.par, self.par, self.par)
        return share(*self._sums(name)) if name in CHANCES else estimate(self.samples[name])

    def row(self) -> dict[str, Any]:
        found = {name: self.estimate(name) for name in MEASURES if name in self.samples}
        value, low, high = (self._games_to_tell(each) for each in found["skill"])
        first = {"skill": found["skill"], "par": self.par, "games_to_tell": Estimate(value, high, low)}
        return {"rules": str(self.rules), **first, **found}

    def seats(self) -> list[dict[str, Any]]:
        wins, made = (zip(*self._sums(name), strict=True) for name in ("start_wins", "seat_made"))
        return [
            {"seat": seat, "wins": share(*won), "made": share(*bids)}
            for seat, (won, bids) in enumerate(zip(wins, made, strict=True))
        ]

    def _games_to_tell(self, wins: float) -> float:
        if wins <= self.par:
            return inf
        spread = _FALSE_ALARM * sqrt(self.par * (1 - self.par)) + _POWER * sqrt(wins * (1 - wins))
        return max((spread / (wins - self.par)) ** 2, 1)


def compared(
    named: Mapping[str, OhHell | Rook], stronger: Player, weaker: Player, games: int, runner: Runner
) -> VariantComparison:
    played = [Variant(rules, stronger, weaker) for rules in named.values()]
    found = each_tallied(
        [partial(each.play, runner.seed) for each in played], games, [stronger, weaker], runner, games=True
    )
    variants, games = dict(zip(named, map(Measured, played, found), strict=True)), found[0].trials
    rows = {name: variant.row() for name, variant in variants.items()}
    judge, first = (
        Judge({name: each.samples for name, each in variants.items()}, rows, stronger, weaker),
        next(iter(named)),
    )
    stakes = {name: float(f"{each.stake:.2g}") for name, each in variants.items()}
    sizes = listing((f"{stake:,g} under {name}" for name, stake in stakes.items()), "and")
    same = f"{stakes[first]:,g}" if len(set(stakes.values())) == 1 else None
    notes = [f"A stake is the points that usually hang on a hand: about {same or sizes}."]
    notes.append(f"Skill is the gap between these two players, so it is also high where {weaker} copes badly.")
    if any(row["unfinished"].value > 0.01 for row in rows.values() if "unfinished" in row):
        notes.append(
            "Under some of these rules many games never finish. The side that was ahead is counted the winner."
        )
    cautions = list(_cautions(rows, stronger))
    return VariantComparison(
        rules=named[first],
        players=(stronger, weaker),
        seed=runner.seed,
        games=games,
        basis=f"{plural(games, 'game')} of each kind for each variant, on shared deals",
        notes=notes + cautions,
        findings=judge.findings(),
        verdict=judge.verdict() + " But see the note on rules that are played badly." * bool(cautions),
        best=judge.near_best[0] if len(judge.near_best) == 1 else None,
        variant_rules=dict(named),
        variants=to_frame({"name": name, **row, "near_best": name in judge.near_best} for name, row in rows.items()),
        differences=to_frame(
            {"variant": name, "baseline": first, **row}
            for name in list(variants)[1:]
            for row in _differences(judge, name, first, games)
        ),
        seats=to_frame({"variant": name, **row} for name, variant in variants.items() for row in variant.seats()),
    )


def _cautions(rows: Mapping[str, Mapping[str, Any]], stronger: Player) -> Iterator[str]:
    if idle := [name for name, row in rows.items() if "thrown_in" in row and row["thrown_in"].low > _MOSTLY]:
        yield (
            f"Under {listing(idle, 'and')}, most deals are thrown in: the minimum bid is too high for the points in "
            "play. Lower it for a fair comparison, as with --set minimum_bid=70."
        )
    if beaten := [name for name, row in rows.items() if row["never_bidding"].low > row["par"]]:
        yield (
            f"Under {listing(beaten, 'and')}, {worded('never bidding', stronger.game)} beats {stronger}'s own bids, so "
            "the other figures there describe players who bid badly."
        )


def _differences(judge: Judge, name: str, baseline: str, games: int) -> Iterator[dict[str, Any]]:
    """Paired game by game. Unless every game went alike, a chance may differ in ways too rare to have come up."""
    gaps = {measure: judge.gap(measure, name, baseline) for measure in judge.measures}
    is_same = not any(np.nan_to_num(each).any() for each in gaps.values())
    for measure, gap in gaps.items():
        value, _, high = estimate(gap)
        reach = hypot(high - value, 3 / games * (measure in CHANCES and not is_same))
        difference = Estimate(value, value - reach, value + reach)
        yield {"measure": measure, "difference": difference, "clear": judge.is_clear(measure, name, baseline)}
