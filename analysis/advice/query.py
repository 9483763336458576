"""What all advice starts from, and all advice reports: a position, its likely deals, and the effort spent on them."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ...sims.core.position import Position
from ...sims.engine.compiler.jit import Ints
from ...sims.engine.draws import stream
from ...sims.engine.inference.weighting import Deals, Floats, LikelyDeals
from ...sims.games import game_of
from ...sims.play.engine import engine_of
from ...sims.play.sampler import Playouts
from ...sims.players.player import Player, learned_among
from ...sims.running.runner import Result, Runner
from ..results import BidAdvice, CardAdvice
from ..stats.frames import to_frame
from .choosing import choose
from .company import Company
from .comparison import Averages, Comparison, Measure, half_width
from .effort import BLOCK, Effort
from .verdict import Verdict

Counted = dict[str, NDArray[Any]]  # what is averaged for the reasons, with the deal as the last axis


class Budget(NamedTuple):
    hands: int  # what is played out by default, which takes about two seconds on two cores
    pilot: int  # the most that is spent on trying out each clue
    block: int  # the deals in one, at the usual effort and before any card is played


_WITH_LEARNED_PLAYERS = Budget(160_000, 1000, BLOCK // 2)
_WITHOUT = Budget(3_000_000, 4000, BLOCK)
_FOR_VALUING = 0.6  # of the budget; the rest is for choosing
_MOST_USUAL_DEALS = 100_000
_LEAST_PILOT = 150
_USUAL_CHOICES = 6
_FRESH_BLOCK = 500
# The widest gaps that may count as a tie.
_TIE_IN_STAKES = 0.02
_TIE_IN_GAMES = 0.004
HOPELESS = 0.02  # a chance of winning that rests on the others' blunders, and is not worth playing for


class Query(ABC):
    def __init__(
        self, position: Position, people: tuple[Player, ...], effort: Effort, runner: Runner, *, to_win: bool = False
    ) -> None:
        self.position = position
        self.people = people
        self.effort = effort
        self.runner = runner
        self.notes: list[str] = []  # warnings about the question itself
        self.sampler = engine_of(position.rules).sampler(position, people)
        self.win_chances = self.fit_win_chances(position, people, runner.seed) if to_win else None
        self._budget = _WITH_LEARNED_PLAYERS if learned_among(people) else _WITHOUT
        self._pilot = min(self._budget.pilot, _LEAST_PILOT + (effort.deals or _MOST_USUAL_DEALS) // 5)
        source = stream(runner.seed, position.rules.game, "advice")
        self.likely = LikelyDeals(self.sampler.evidence(), source, self._pilot, self.sampler.cost(_USUAL_CHOICES))

    @property
    @abstractmethod
    def stake(self) -> float:
        """The points that usually hang on this hand."""

    @abstractmethod
    def measures(self, outcome: Ints, deals: Deals) -> dict[str, Measure]:
        """From outcomes as [row, choice, deal]: `score`, `make`, `tie_break`, and `win` if that is the aim."""

    @abstractmethod
    def bid_advice(self) -> BidAdvice: ...

    @abstractmethod
    def _contract(self) -> dict[str, Any]:
        """The `bidder`, the `bid` and what has been `taken` toward it, for advice on a card."""

    @staticmethod
    @abstractmethod
    def fit_win_chances(position: Any, people: Sequence[Player], seed: int) -> Any:
        """Whatever `measures` needs to tell the chance of winning the game."""

    @abstractmethod
    def counted(self, played: Playouts, deals: Deals) -> Counted: ...

    @abstractmethod
    def _card_reasons(self, cards: list[str], verdict: Verdict) -> list[str]: ...

    def _dearness(self, card: str) -> tuple[int, ...]:
        """Of cards that do equally well, the cheapest is the plainest."""
        tricks = self.position.tricks
        return tricks.suit(card) == tricks.trumps, tricks.rank(card)

    def candidates(self) -> list[int]:
        """The moves that a review sets against the one made."""
        return [*map(self.sampler.move_for, self.position.legal())]

    def spend(self, hands: float, job: Callable[[Deals], Result], reached: Callable[[Result], float]) -> Result:
        """Sum a job that plays each deal so many times."""
        budget = self._budget.hands * (1 if self.effort.is_as_first_released else _FOR_VALUING)
        # Once cards have been played, weighting leaves few deals that count in full.
        may_be_few = not (self.effort.deals or self.effort.is_as_first_released or self.position.plays)
        block = self._budget.block if may_be_few else BLOCK
        affordable = budget / (self.sampler.cost(hands) + self.likely.cost)
        usual = int(np.clip(round(affordable / (2 * block)) * 2 * block, 2 * block, _MOST_USUAL_DEALS))
        return self.effort.spend(
            self.runner, usual, lambda some: job(self.likely.deal(some)), reached, self._pilot, block
        )

    def compare(self, moves: Ints, share_of_budget: float = 1) -> Comparison:
        def play(deals: Deals) -> Comparison:
            played = self.sampler.playouts(moves, deals)
            return self.tally(deals, self.measures(played.outcome, deals), self.counted(played, deals))

        total = self.spend(len(moves) / share_of_budget, play, lambda so_far: half_width(so_far["score"]))
        return self.with_parts(total, play)

    def tally(self, deals: Deals, measures: Mapping[str, Measure], counted: Counted) -> Comparison:
        """With a part for the reasons, and one for each kind of company."""
        aims = {name: measures[name] for name in ("score", "win") if name in measures}
        tables = self._company.of(deals.keys) if self._company else {}
        parts = {table: Comparison.of(deals.weights * fits, aims) for table, fits in tables.items()}
        return Comparison.of(deals.weights, measures, seen=Averages.of(deals.weights, counted), **parts)

    def with_parts(self, total: Comparison, play: Callable[[Deals], Comparison]) -> Comparison:
        """A finished run of the first release has none, so they are found from its first deals."""
        return total if total.parts else replace(total, parts=play(self.likely.deal(range(BLOCK))).parts)

    def fresh(self, play: Callable[[Deals], Ints], block: range, purpose: str) -> tuple[dict[str, Floats], Floats]:
        """Each measure of some outcomes, more being better, on deals that value nothing. And those deals' weights."""

        def job(some: range) -> tuple[dict[str, Floats], Ints]:
            deals = self.likely.deal(some, purpose)
            measures = self.measures(play(deals), deals)
            return {name: each.values / each.unit for name, each in measures.items()}, deals.weights

        values, weights = zip(*self.runner.each(job, block, _FRESH_BLOCK), strict=True)
        return {name: np.hstack([each[name] for each in values]) for name in values[0]}, np.hstack(weights) * 1.0

    def aim(self, comparison: Comparison) -> tuple[str, float]:
        """The measure to choose by, and the widest gap in it that may count as a tie."""
        if "win" in comparison.rows and not self._decided(comparison):
            return "win", _TIE_IN_GAMES
        return "score", _TIE_IN_STAKES * self.stake

    def leader(self, comparison: Comparison, *tie_breaks: str) -> Verdict:
        """For choices that were picked on other deals already."""
        measure, tie = self.aim(comparison)
        payoffs = comparison.payoffs(measure, "score", *tie_breaks)
        best = max(range(len(payoffs)), key=payoffs.__getitem__)
        return Verdict(comparison, measure, tie, best, [each for each in range(len(payoffs)) if each != best])

    def verdict(self, comparison: Comparison, moves: Ints, plainest_first: Sequence[int], *tie_breaks: str) -> Verdict:
        if self.effort.is_as_first_released:
            return self.leader(comparison, "make", *tie_breaks)

        def fresh(choices: list[int], block: range) -> tuple[dict[str, Floats], Floats]:
            return self.fresh(lambda deals: self.sampler.after_each(moves[choices], deals), block, "choosing")

        measure, tie = self.aim(comparison)
        criteria = {measure: tie, "score": _TIE_IN_STAKES * self.stake} | dict.fromkeys(tie_breaks, np.inf)
        return Verdict(comparison, measure, tie, *choose(comparison, plainest_first, criteria, fresh))

    def findings(self, comparison: Comparison, precision: float) -> dict[str, Any]:
        """The fields that every piece of advice has, but for its reasons and its kinds of company."""
        effective = comparison.ratios.effective
        decided = self._decided(comparison) if "win" in comparison.rows else ""
        notes = [f"{decided}, so the advice is for this hand's points."] if decided else []
        rules = self.position.rules
        game = game_of(rules)
        standings = self.position.standings[: game.sides(rules)]
        scores = standings if game.unit == 1 else [points / game.unit for points in standings]
        return {
            "rules": rules,
            "players": self.people,
            "hand": self.position.hand,
            "seat": self.position.seat,
            "scores": scores if self.win_chances else None,
            "hands_left": self.position.hands_left if self.win_chances else None,
            "seed": self.runner.seed,
            "aim": "win" if self.aim(comparison)[0] == "win" else "points",
            "deals": comparison.moments.trials,
            "effective_deals": round(effective),
            "precision": precision,
            "warnings": [*notes, *self.notes, *self.effort.warnings(precision, effective, self.likely.chances)],
        }

    def card_advice(self) -> CardAdvice:
        names = self.position.legal()
        contract = self._contract()
        moves = np.array(self.candidates())
        comparison = self.compare(moves)
        cheapest_first = sorted(range(len(names)), key=lambda choice: self._dearness(names[choice]))
        verdict = self.verdict(comparison, moves, cheapest_first, "tie_break")
        columns = verdict.columns(make="make", score="score")
        return CardAdvice(
            **self.findings(comparison, half_width(comparison["score"])),
            **contract,
            reasons=self._card_reasons(names, verdict),
            by_table=verdict.by_table(names.__getitem__),
            trump=self.position.trump,
            plays=self.position.plays,
            trick=self.position.tricks.trick,
            best=names[verdict.best],
            too_close=[names[choice] for choice in verdict.too_close],
            table=to_frame(
                {"card": card, "make": make, "score": score, **rest}
                for card, make, score, rest in zip(names, comparison["make"], comparison["score"], columns, strict=True)
            ),
        )

    @cached_property
    def _company(self) -> Company | None:
        crowd = self.sampler.crowd
        return Company(crowd, self.people, self.position.seat) if crowd else None

    def _decided(self, comparison: Comparison) -> str:
        """Why winning is no longer worth playing for, if that is so."""
        best = max(comparison["win"])
        if best.value == 0:
            return "No choice can win: the game cannot be won in any of these deals"
        if best.value < HOPELESS:
            return f"No choice can win without a fluke: the game cannot be won even one time in {1 / HOPELESS:.0f}"
        if len(wins := comparison.payoffs("win")) > 1 and len(set(wins)) == 1:
            return f"Every choice wins {'the game' if best.value == 1 else 'as often'} in these deals"
        return ""
