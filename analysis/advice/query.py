"""What all advice starts from, and all advice reports: a position, its likely deals, and the effort spent on them."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import cached_property, partial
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
from ..stats.frames import deferred
from .choosing import choose
from .company import Company
from .comparison import Averages, Comparison, Measure
from .effort import BLOCK, Effort
from .raced import Raced
from .racing import contenders, stand_ins
from .spending import Played, Spending, Task
from .verdict import Verdict

Counted = dict[str, NDArray[Any]]  # what is averaged for the reasons, with the deal as the last axis
Measuring = Callable[[Deals], dict[str, Measure]]


class Budget(NamedTuple):
    hands: int  # what the usual effort would play out, if no choice were dropped
    pilot: int  # the most that is spent on trying out each clue


_WITH_LEARNED_PLAYERS = Budget(160_000, 1000)
_WITHOUT = Budget(3_000_000, 4000)
_FOR_A_RACE = 0.75  # of the deals that the budget allows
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
        self,
        position: Position,
        people: tuple[Player, ...],
        effort: Effort,
        runner: Runner,
        *,
        to_win: bool = False,
        deals: int = _MOST_USUAL_DEALS,
    ) -> None:
        """`deals` are the most that the usual effort will take."""
        self.position = position
        self.people = people
        self.effort = effort
        self.runner = runner
        self.notes: list[str] = []  # warnings about the question itself
        self.sampler = engine_of(position.rules).sampler(position, people)
        self.win_chances = self.fit_win_chances(position, people, runner.seed) if to_win else None
        self._budget = _WITH_LEARNED_PLAYERS if learned_among(people) else _WITHOUT
        pilot = min(self._budget.pilot, _LEAST_PILOT + (effort.deals or deals) // 5)
        source = stream(runner.seed, position.rules.game, "advice")
        self.likely = LikelyDeals(self.sampler.evidence(), source, pilot, self.sampler.cost(_USUAL_CHOICES))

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
    def fit_win_chances(position: Any, people: Sequence[Player], seed: int, played: int = 0) -> Any:
        """Whatever `measures` needs to tell the chance of winning the game, after so many hands of a record."""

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

    def spend(self, hands: float, task: Task[Result]) -> Played[Result]:
        """For a task that plays each deal so many times, while it has all its choices."""
        affordable = self._budget.hands / (self.sampler.cost(hands) + self.likely.cost)
        usual = int(np.clip(round(affordable / (2 * BLOCK)) * 2 * BLOCK, 2 * BLOCK, _MOST_USUAL_DEALS))
        deals = self.effort.deals or (round(usual * _FOR_A_RACE) if self.effort.races else usual)
        spending = Spending(task, self.runner, self.likely, deals, self.effort.precision)
        return spending.in_a_race() if self.effort.races else spending.on_every_choice()

    def compare(self, moves: Ints, share_of_budget: float = 1) -> Raced:
        def play(left: list[int], deals: Deals) -> Comparison:
            played = self.playouts(moves, left, deals)
            return self.tally(deals, self.measures(played.outcome, deals), self.counted(played, deals))

        task = Task(len(moves), play, lambda so_far: Raced(*so_far), ["score"], self.contenders)
        return self.with_parts(task.read(self.spend(len(moves) / share_of_budget, task)), play)

    def playouts(self, moves: Ints, left: list[int], deals: Deals) -> Playouts:
        """With void rows for the moves that are not left."""
        places = stand_ins(left, len(moves))
        return Playouts(*(part[..., places, :] for part in self.sampler.playouts(moves[left], deals)))

    def contenders(self, so_far: Raced) -> list[int]:
        return contenders(so_far, *self.aim(so_far))

    def tally(self, deals: Deals, measures: Mapping[str, Measure], counted: Counted) -> Comparison:
        """With a part for the reasons, and one for each kind of company."""
        aims = {name: measures[name] for name in ("score", "win") if name in measures}
        tables = self._company.of(deals.keys) if self._company else {}
        parts = {table: Comparison.of(deals.weights * fits, aims) for table, fits in tables.items()}
        return Comparison.of(deals.weights, measures, seen=Averages.of(deals.weights, counted), **parts)

    def with_parts(self, raced: Raced, play: Callable[[list[int], Deals], Comparison]) -> Raced:
        """A finished run of the first release has none, so they are found from its first deals."""
        if raced.final.parts:
            return raced
        parts = play(raced.left, self.likely.deal(range(BLOCK))).parts
        return replace(raced, totals=[replace(raced.final, parts=parts)])

    def measures_after(self, moves: Ints, deals: Deals) -> dict[str, Measure]:
        return self.measures(self.sampler.after_each(moves, deals), deals)

    def fresh(self, play: Measuring, block: range, purpose: str) -> tuple[dict[str, Floats], Floats]:
        """Some measures, more being better, on deals that value nothing. And those deals' weights."""

        def job(some: range) -> tuple[dict[str, Floats], Ints]:
            deals = self.likely.deal(some, purpose)
            return {name: each.values / each.unit for name, each in play(deals).items()}, deals.weights

        values, weights = zip(*self.runner.each(job, block, min(-(-len(block) // 2), _FRESH_BLOCK)), strict=True)
        return {name: np.hstack([each[name] for each in values]) for name in values[0]}, np.hstack(weights) * 1.0

    def aim(self, comparison: Raced) -> tuple[str, float]:
        """The measure to choose by, and the widest gap in it that may count as a tie."""
        if "win" in comparison and not self._decided(comparison):
            return "win", _TIE_IN_GAMES
        return "score", _TIE_IN_STAKES * self.stake

    def leader(self, comparison: Raced, *tie_breaks: str) -> Verdict:
        """For choices that were picked on other deals already."""
        measure, tie = self.aim(comparison)
        payoffs = comparison.payoffs(measure, "score", *tie_breaks)
        best = max(comparison.left, key=payoffs.__getitem__)
        return Verdict(comparison, measure, tie, best, [each for each in range(len(payoffs)) if each != best])

    def verdict(self, comparison: Raced, moves: Ints, plainest_first: Sequence[int], *tie_breaks: str) -> Verdict:
        if self.effort.is_as_first_released:
            return self.leader(comparison, "make", *tie_breaks)

        def fresh(choices: list[int], block: range) -> tuple[dict[str, Floats], Floats]:
            return self.fresh(partial(self.measures_after, moves[choices]), block, "choosing")

        measure, tie = self.aim(comparison)
        criteria = {measure: tie, "score": _TIE_IN_STAKES * self.stake} | dict.fromkeys(tie_breaks, np.inf)
        return Verdict(comparison, measure, tie, *choose(comparison, plainest_first, criteria, fresh))

    def findings(self, comparison: Raced, precision: float) -> dict[str, Any]:
        """The fields that every piece of advice has, but for its reasons and its kinds of company."""
        effective = comparison.final.ratios.effective
        decided = self._decided(comparison) if "win" in comparison else ""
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
            "deals": comparison.final.moments.trials,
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
            **self.findings(comparison, comparison.reached("score")),
            **contract,
            reasons=self._card_reasons(names, verdict),
            by_table=verdict.by_table(names.__getitem__),
            trump=self.position.trump,
            plays=self.position.plays,
            trick=self.position.tricks.trick,
            best=names[verdict.best],
            too_close=[names[choice] for choice in verdict.too_close],
            table=deferred(
                {"card": card, "make": make, "score": score, **rest}
                for card, make, score, rest in zip(names, comparison["make"], comparison["score"], columns, strict=True)
            ),
        )

    @cached_property
    def _company(self) -> Company | None:
        crowd = self.sampler.crowd
        return Company(crowd, self.people, self.position.seat) if crowd else None

    def _decided(self, comparison: Raced) -> str:
        """Why winning is no longer worth playing for, if that is so."""
        best = max(comparison["win"])
        if best.value == 0:
            return "No choice can win: the game cannot be won in any of these deals"
        if best.value < HOPELESS:
            return f"No choice can win without a fluke: the game cannot be won even one time in {1 / HOPELESS:.0f}"
        if len(wins := comparison.payoffs("win")) > 1 and len(set(wins)) == 1:
            return f"Every choice wins {'the game' if best.value == 1 else 'as often'} in these deals"
        return ""
