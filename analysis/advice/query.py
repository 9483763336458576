"""What all advice starts from, and all advice reports: a position, its likely deals, and the effort spent on them."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np

from ...sims.core.position import Position
from ...sims.engine.compiler.jit import Ints
from ...sims.engine.draws import stream
from ...sims.engine.inference.weighting import Deals, LikelyDeals
from ...sims.games import game_of
from ...sims.play.engine import engine_of
from ...sims.players.player import Player, learned_among
from ...sims.running.runner import Result, Runner
from ..results import BidAdvice, CardAdvice
from ..stats.frames import to_frame
from .comparison import Comparison, Measure, half_width
from .effort import BLOCK, Effort


class Budget(NamedTuple):
    hands: int  # what is played out by default, which takes about two seconds on two cores
    pilot: int  # the most that is spent on trying out each clue


_WITH_LEARNED_PLAYERS = Budget(160_000, 1000)
_WITHOUT = Budget(3_000_000, 4000)
_MOST_USUAL_DEALS = 100_000
_LEAST_PILOT = 150
_USUAL_CHOICES = 6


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
        self.win_chances = self._win_chances() if to_win else None
        self._budget = _WITH_LEARNED_PLAYERS if learned_among(people) else _WITHOUT
        self._pilot = min(self._budget.pilot, _LEAST_PILOT + (effort.deals or _MOST_USUAL_DEALS) // 5)
        source = stream(runner.seed, position.rules.game, "advice")
        self.likely = LikelyDeals(self.sampler.evidence(), source, self._pilot, self.sampler.cost(_USUAL_CHOICES))

    @abstractmethod
    def measures(self, outcome: Ints, deals: Deals) -> dict[str, Measure]:
        """From outcomes as [row, choice, deal]: `score`, `make`, `tie_break`, and `win` if that is the aim."""

    @abstractmethod
    def bid_advice(self) -> BidAdvice: ...

    @abstractmethod
    def _contract(self) -> dict[str, Any]:
        """The `bidder`, the `bid` and what has been `taken` toward it, for advice on a card."""

    @abstractmethod
    def _win_chances(self) -> Any:
        """Whatever `measures` needs to tell the chance of winning the game."""

    def candidates(self) -> list[int]:
        """The moves that a review sets against the one made."""
        return [*map(self.sampler.move_for, self.position.legal())]

    def spend(self, hands: float, job: Callable[[Deals], Result], reached: Callable[[Result], float]) -> Result:
        """Sum a job that plays each deal so many times."""
        affordable = self._budget.hands / (self.sampler.cost(hands) + self.likely.cost)
        usual = int(np.clip(round(affordable / (2 * BLOCK)) * 2 * BLOCK, 2 * BLOCK, _MOST_USUAL_DEALS))
        return self.effort.spend(self.runner, usual, lambda block: job(self.likely.deal(block)), reached, self._pilot)

    def compare(self, moves: Ints, share_of_budget: float = 1) -> Comparison:
        def play(deals: Deals) -> Comparison:
            return Comparison.of(deals.weights, self.measures(self.sampler.after_each(moves, deals), deals))

        return self.spend(len(moves) / share_of_budget, play, lambda so_far: half_width(so_far["score"]))

    def findings(self, comparison: Comparison, precision: float) -> dict[str, Any]:
        """The fields that every piece of advice has."""
        effective = comparison.ratios.effective
        notes = list(self.notes)
        if len(wins := comparison.payoffs("win")) > 1 and len(set(wins)) == 1:
            chance = comparison["win"][0].value
            outlook = {0.0: "No choice can win the game", 1.0: "Every choice wins the game"}.get(
                chance, "Every choice wins as often"
            )
            notes.append(f"{outlook} in these deals, so the advice is for this hand's points.")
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
            "aim": "win" if "win" in comparison.rows else "points",
            "deals": comparison.moments.trials,
            "effective_deals": round(effective),
            "precision": precision,
            "warnings": [*notes, *self.effort.warnings(precision, effective, self.likely.chances)],
        }

    def card_advice(self) -> CardAdvice:
        names = self.position.legal()
        contract = self._contract()
        comparison = self.compare(np.array(self.candidates()))
        verdict = comparison.verdict("score", "make", "tie_break")
        return CardAdvice(
            **self.findings(comparison, half_width(comparison["score"])),
            **contract,
            trump=self.position.trump,
            plays=self.position.plays,
            trick=self.position.tricks.trick,
            best=names[verdict.order[0]],
            too_close=[names[choice] for choice in verdict.too_close],
            table=to_frame(
                {"card": card, "make": make, "score": score, **rest}
                for card, make, score, rest in zip(
                    names, comparison["make"], comparison["score"], verdict.columns, strict=True
                )
            ),
        )
