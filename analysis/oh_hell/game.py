"""Oh Hell's analysis, as shared code sees it."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from importlib import import_module
from typing import TYPE_CHECKING, Any, cast

from ...sims.core.rules import Trial
from ...sims.errors import InputError, plural
from ...sims.oh_hell.cards import NO_TRUMPS
from ...sims.oh_hell.position import OhHellPosition
from ...sims.oh_hell.rules import TURN_UP, OhHell, deck_of
from ...sims.oh_hell.scoring import THOUSANDTHS
from ...sims.players.player import Player
from ...sims.running.runner import Runner
from ..games import GameAnalysis, SurveyPlan, SurveySize
from ..results import Simulation
from ..sheets.sheet import SheetFormat
from .api import solve_one_card
from .results import OhHellSummary

if TYPE_CHECKING:
    from ...sims.play.trials import Play
    from ..advice.query import Query
    from ..studies.variants import OwnMeasures
    from ..training.curriculum import Curriculum

_SCORINGS = "exact", "basic", "penalty", "reduced-zero", "ten-times"
_QUICK = SurveySize(4_800, 4_800, 12, 128, 256, 8_000, 8_000, 2_000)
_FULL = SurveySize(100_000, 40_000, 64, 1280, 4000, 40_000, 40_000, 16_000)
_FIRST_QUICK = SurveySize(4_800, 4_800, 12, 128, 256)
_FIRST_FULL = SurveySize(140_000, 70_000, 200, 2048, 8000)


class OhHellAnalysis(GameAnalysis[OhHell]):
    crib_size = 150_000, 500
    unmeasured = "thrown-in", "at-minimum"

    def summary(self, rules: OhHell, **fields: Any) -> OhHellSummary:
        sizes = [round_.cards for round_ in rules.rounds]
        return OhHellSummary(
            rules=rules,
            **fields,
            schedule=sizes,
            trumps=[round_.trumps for round_ in rules.rounds],
            scores={cards: rules.scores(cards) for cards in sorted(set(sizes))},
            lowest_wins=rules.scoring.lowest_wins,
            deck=list(deck_of(rules)),
        )

    def standings(self, position: OhHellPosition, scores: object, hands_left: object) -> tuple[Any, list[str]]:
        rules = position.rules
        if rules.target != "none":
            totals = [rules.scoring.sign * points for points in position.standings]
            is_play_off = rules.play_off and totals.count(max(totals)) > 1
            if max(position.standings) >= rules.target * THOUSANDTHS and not is_play_off:
                raise InputError(
                    f"Someone has reached the target of {rules.target}, so the game is over. Check the scores."
                )
            return None if scores is hands_left is None else [position.standings, position.hands_left], []
        if scores is not None and hands_left is None:
            raise InputError("With `scores`, say how many hands come after this one: `hands_left=0` in the last hand.")
        hands = len(rules.rounds)
        repeats = [f"The schedule has only {plural(hands, 'hand')}, so it is taken to repeat."]
        standings = None if hands_left is None else [position.standings, position.hands_left]
        return standings, repeats if position.hands_left >= hands else []

    def survey_plan(self, rules: OhHell, quick: bool) -> SurveyPlan:
        """The typical hand is the largest that has trumps. Where trumps rotate, a single hand must name them."""
        cards, trumps = max(rules.rounds, key=lambda it: (it.trumps != NO_TRUMPS, it.cards, it.trumps == TURN_UP))
        named = "spades" if trumps == TURN_UP else trumps
        return SurveyPlan(
            _QUICK if quick else _FULL,
            _FIRST_QUICK if quick else _FIRST_FULL,
            "scorings",
            rules.scoring.name,
            {each: rules.replace(scoring=each) for each in _SCORINGS},
            {"hook": (False, True), "bidding": ("simultaneous", "in-turn"), "trumps": ("none", "turn-up")},
            {"cards": cards, "trump": None if isinstance(rules.trumps, str) else named},
            {"one-card": partial(solve_one_card, rules, table_sizes=rules.players if quick else None)},
        )

    def simulate(
        self, rules: OhHell, trial: Trial, people: tuple[Player, ...], count: int, runner: Runner, play: Play | None
    ) -> Simulation:
        from .simulation import simulate_games, simulate_hands

        if trial.round:
            return simulate_hands(rules, trial.round, people, count, runner, play)
        return simulate_games(rules, people, count, runner, play)

    def query(self) -> type[Query]:
        from .query import OhHellQuery

        return OhHellQuery

    def study(self, name: str) -> Callable[..., Any]:
        return cast(Callable[..., Any], import_module(f"{__package__}.studies.{name}").study)

    def own_measures(self) -> OwnMeasures:
        from .studies.games import measure

        return measure

    def sheet_format(self) -> SheetFormat:
        from .sheets import evidence, layout, reading, summary

        return SheetFormat(layout.LAYOUT, reading.hands_in, summary.tables, evidence.evidence, 4000)

    def curriculum(self) -> Curriculum:
        from .curriculum import CURRICULUM

        return CURRICULUM
