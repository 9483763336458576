"""Play each variant's games on shared deals, and measure them."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from math import hypot, inf, sqrt
from typing import Any

import numpy as np

from ...sims.core.rules import Rules, Trial
from ...sims.engine.compiler.jit import Ints
from ...sims.errors import listing, plural
from ...sims.games import game_of
from ...sims.play.trials import GameBlock, PlayedHand
from ...sims.players.player import Player, never_bidding, plays_alike
from ...sims.running.runner import Runner
from ..contests.duplicate import WINS, Contest, Duel, Played
from ..stats.estimates import Estimate, scaled
from ..stats.folds import Folds, Sample, each_tallied, estimate, over, share
from ..stats.frames import to_frame
from .measures import CHANCES, MEASURES, Fractions, course, worded
from .pairs import Pair, Skill, dependence, lift, measured, skill_sums
from .results import VariantComparison
from .verdicts import Judge

# What only the game can measure: from its rules, the games, their hands, and the totals as [hand, side, game].
OwnMeasures = Callable[[Any, GameBlock, Sequence[PlayedHand], Ints], Fractions]

_MOSTLY = 0.5
_OTHER_PAIRS_WORK = 0.4  # beside that of the first
_FALSE_ALARM = 1.6448536269514722  # the normal quantile of 5%, one-sided
_POWER = 0.8416212335729143  # and that of 80%


class Variant:
    """Its kinds of game: all the stronger, one among the weaker, one who never bids and, without sides, one weaker."""

    def __init__(self, rules: Rules, stronger: Player, weaker: Player, own_measures: OwnMeasures) -> None:
        self.rules = rules
        self.stronger = stronger
        self.weaker = weaker
        self._own_measures = own_measures
        self._has_partners = game_of(rules).has_partners(rules)
        self.duel = Duel(Contest(rules, Trial(is_game=True)), field=not self._has_partners)

    def play(self, seed: int, folds: Folds, games: range) -> None:
        duel = self.duel
        stake = duel.contest.stake

        def with_one(player: Player) -> Played:
            return duel.contest.play([player if held else self.stronger for held in duel.rotations[0]], seed, games)

        found = self._among_equals(seed, games)
        rows, unfinished = duel.rows(self.stronger, self.weaker, seed, games)
        found["skill"] = rows[WINS], duel.all_wins
        folds.count("skill_unfinished", weights=unfinished, of=[0])
        idle = with_one(never_bidding(self.stronger))
        found["never_bidding"] = idle.wins[0] / duel.contest.whole_win, 1
        found["never_bidding_edge"] = (idle.points[0] - idle.points[1:].mean(axis=0)) / stake, idle.hands
        if self._has_partners:  # between two sides, last place is only behind, and the weaker wins what skill leaves
            del found["from_last"]
        else:
            underdog = with_one(self.weaker)
            found["underdog"] = underdog.wins[0] / duel.contest.whole_win, 1
            found["underdog_behind"] = (underdog.points.max(axis=0) - underdog.points[0]) / stake, 1
        for name, parts in found.items():
            folds.total(name, np.broadcast_arrays(*parts))

    def _among_equals(self, seed: int, games: range) -> Fractions:
        played = GameBlock(self.rules, [self.stronger] * self.rules.players, seed, games)
        by_seat = np.zeros_like(played.totals)
        hands, history = [], []
        for hand in played:
            by_seat[:, hand.going] += hand.results.points
            hands.append(hand)
            history.append(played.totals.copy())
        stake = self.duel.contest.stake
        found = course(np.array(history), played.winners, played.length, stake)
        wins, ones = found["start_wins"]
        sides = played.sides
        dealer = game_of(self.rules).dealer(self.rules)
        found |= {
            "start_wins": (np.tile(wins, (self.rules.players // sides, 1)), ones),
            "dealer_edge": ((sides * by_seat[dealer] - by_seat.sum(axis=0)) / (sides - 1) / stake, played.length),
            "first_dealer": (wins[dealer] - 1 / sides, ones),
            "made": (played.made.sum(axis=0), played.bids.sum(axis=0)),
        }
        return found | self._own_measures(self.rules, played, hands, np.array(history))


class Measured:
    """What a variant's games showed."""

    def __init__(self, variant: Variant, folds: Folds) -> None:
        self.rules = variant.rules
        self._duel = variant.duel
        self._folds = folds
        self.par = variant.duel.par
        self._is_mirror = plays_alike(variant.stronger, variant.weaker)
        self.stake = variant.duel.contest.stake / variant.duel.contest.unit
        self.samples = {name: over(*self._sums(name)) for name in MEASURES if name in folds}
        self.samples["lift"] = lift(self._duel, self.samples["skill"])

    def _sums(self, name: str) -> tuple[Sample, Sample]:
        if name == "skill":
            return skill_sums(self._duel, self._folds)
        hits, cases = self._folds[name]
        return hits, cases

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

    def unfinished(self) -> float:
        """The percentage of games that never ended, among equals or in the games for skill: whichever is more."""
        among_equals = self.samples["unfinished"][0] if "unfinished" in self.samples else 0
        for_skill = self._folds["skill_unfinished"][0] if "skill_unfinished" in self._folds else 0
        return float(100 * max(among_equals, for_skill / len(self._duel.rotations) / self._folds.trials))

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
    named: Mapping[str, Rules], pairs: Sequence[Pair], games: int, runner: Runner, own: OwnMeasures
) -> VariantComparison:
    """Every measure is of the first pair. The others only measure skill again."""
    (stronger, weaker), *others = pairs
    runner, for_others = runner.parts(1, _OTHER_PAIRS_WORK) if others else (runner, runner)
    played = [Variant(rules, stronger, weaker, own) for rules in named.values()]
    found = each_tallied(
        [partial(each.play, runner.seed) for each in played], games, [stronger, weaker], runner, games=True
    )
    variants = dict(zip(named, map(Measured, played, found), strict=True))
    games = found[0].trials
    rows = {name: variant.row() for name, variant in variants.items()}
    first = next(iter(named))
    lifts = {name: each.samples["lift"] for name, each in variants.items()}
    skills = [Skill(pairs[0], games, {name: row["skill"] for name, row in rows.items()}, lifts)]
    skills += measured({name: each.duel for name, each in zip(named, played, strict=True)}, others, games, for_others)
    agreement, disputed = dependence(skills)
    samples = {name: each.samples for name, each in variants.items()}
    judge = Judge(samples, rows, stronger, weaker, agreement if disputed else "")
    stakes = {name: float(f"{each.stake:.2g}") for name, each in variants.items()}
    sizes = listing((f"{stake:,g} under {name}" for name, stake in stakes.items()), "and")
    same = f"{stakes[first]:,g}" if len(set(stakes.values())) == 1 else None
    notes = [f"A stake is the points that usually hang on a hand: about {same or sizes}."]
    notes.append(f"Skill is the gap between these two players, so it is also high where {weaker} copes badly.")
    endless = {name: each.unfinished() for name, each in variants.items() if each.unfinished()}
    verdict = judge.verdict()
    if agreement and not disputed:
        notes.append(agreement)
    if endless:
        shares = listing((f"{size:.3g}% under {name}" for name, size in endless.items()), "and")
        notes.append(
            f"Some games were left unfinished: {shares}. For skill each counts as shared, and for the other measures "
            "as won by the side that was ahead."
        )
    if mostly := [name for name, size in endless.items() if size > 100 * _MOSTLY]:
        verdict = f"Under {listing(mostly, 'and')} most games never finish, so their figures say little. {verdict}"
    cautions = list(_cautions(rows, stronger))
    return VariantComparison(
        rules=named[first],
        players=(stronger, weaker),
        seed=runner.seed,
        games=games,
        basis=f"{plural(games, 'game')} of each kind for each variant, on shared deals",
        notes=notes + cautions,
        findings=judge.findings(),
        verdict=f"{verdict} But see the note on rules that are played badly." if cautions else verdict,
        best=judge.near_best[0] if len(judge.near_best) == 1 and judge.near_best[0] not in disputed else None,
        variant_rules=dict(named),
        variants=to_frame({"name": name, **row, "near_best": name in judge.near_best} for name, row in rows.items()),
        differences=to_frame(
            {"variant": name, "baseline": first, **row}
            for name in list(variants)[1:]
            for row in _differences(judge, name, first, games)
        ),
        pairs=to_frame(row for each in skills for row in each.rows()),
        seats=to_frame({"variant": name, **row} for name, variant in variants.items() for row in variant.seats()),
    )


def _cautions(rows: Mapping[str, Mapping[str, Any]], stronger: Player) -> Iterator[str]:
    if idle := [name for name, row in rows.items() if "thrown_in" in row and row["thrown_in"].low > _MOSTLY]:
        yield (
            f"Under {listing(idle, 'and')}, most deals are thrown in: the minimum bid is too high for the points in "
            "play. Lower it for a fair comparison."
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
