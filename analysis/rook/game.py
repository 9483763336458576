"""Rook's analysis, as shared code sees it."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from importlib import import_module
from typing import TYPE_CHECKING, Any, cast

from ...sims.core.rules import Trial, expect
from ...sims.errors import InputError
from ...sims.players.player import Player
from ...sims.rook.endings import is_won
from ...sims.rook.ideas import read_idea
from ...sims.rook.position import RookPosition
from ...sims.rook.rules import Rook
from ...sims.running.runner import Runner
from ..games import GameAnalysis, SurveyPlan, SurveySize
from ..results import Advice, Simulation
from ..sheets.sheet import SheetFormat
from .results import NestAdvice, RookSummary

if TYPE_CHECKING:
    from ...sims.play.trials import Play
    from ..advice.query import Query
    from ..studies.variants import OwnMeasures
    from ..training.curriculum import Curriculum

_PRESETS = "kentucky", "tournament", "no-rook", "one-high", "full-deck-180"
_QUICK = SurveySize(8_000, 4_000, 24, 256, 512, 6_000, 8_000, 3_000)
_FULL = SurveySize(80_000, 40_000, 128, 1500, 8000, 24_000, 40_000, 24_000)
_FIRST_QUICK = SurveySize(8_000, 4_000, 24, 256, 512)
_FIRST_FULL = SurveySize(120_000, 60_000, 400, 2500, 8000)
_HOUSE_RULES: dict[str, Sequence[Any]] = {
    "rook": ("lowest", "top"),
    "all_pass": ("dealer-takes", "throw-in"),
    "bury_counters": (False, True),
    "first_lead": ("bidder", "dealers-left"),
}


class RookAnalysis(GameAnalysis[Rook]):
    crib_size = 80_000, 200
    unmeasured = "underdog", "underdog-behind", "from-last"

    def summary(self, rules: Rook, **fields: Any) -> RookSummary:
        return RookSummary(
            rules=rules,
            **fields,
            hand_size=rules.hand_size,
            nest_size=rules.nest_size,
            deck=list(rules.deck),
            points=rules.points_in_play,
            bids=list(rules.bids),
        )

    def standings(self, position: RookPosition, scores: object, hands_left: object) -> tuple[Any, list[str]]:
        behind, ahead = sorted(position.standings[:2])
        if is_won(position.rules, ahead, behind):
            raise InputError(
                f"At {ahead} to {behind} the game is over. Check the scores, or set the target: "
                "`rules.replace(target=500)`."
            )
        if position.rules.game_hands != "none":
            if scores is not None and hands_left is None:
                raise InputError(
                    "With `scores`, say how many hands come after this one: `hands_left=0` in the last hand."
                )
            return None if hands_left is None else [position.standings, position.hands_left], []
        ignored = ["This game goes on until it is won, however many hands that takes, so the hands left are ignored."]
        return None if scores is None else position.standings, [] if hands_left is None else ignored

    def survey_plan(self, rules: Rook, quick: bool) -> SurveyPlan:
        sizes = (_QUICK, _FIRST_QUICK) if quick else (_FULL, _FIRST_FULL)
        own = rules.preset if str(rules) == rules.preset else "these rules"
        return SurveyPlan(*sizes, "presets", own, {each: Rook.load(each) for each in _PRESETS}, _HOUSE_RULES)

    def simulate(
        self, rules: Rook, trial: Trial, people: tuple[Player, ...], count: int, runner: Runner, play: Play | None
    ) -> Simulation:
        from .simulation import simulate_games, simulate_hands

        return (simulate_games if trial.is_game else simulate_hands)(rules, people, count, runner, play)

    def query(self) -> type[Query]:
        from .query import RookQuery

        return RookQuery

    def advise(self, query: Any, begun: Sequence[str]) -> Advice:
        from .nest import on_nest

        position = query.position
        if position.phase not in ("trump", "nest"):
            return super().advise(query, begun)
        if not begun:
            return on_nest(query, None)
        trump, *discards = [position.trump, *begun] if position.trump else begun
        return on_nest(query, read_idea(position.rules, position.hand, trump, discards, None))

    def move_advised(self, advice: Any) -> Any:
        if not isinstance(advice, NestAdvice):
            return advice.best
        is_exchange = len(advice.discards) == expect(Rook, advice.rules).nest_size
        return {"discards": advice.discards, "trump": advice.trump} if is_exchange else advice.trump

    def study(self, name: str) -> Callable[..., Any]:
        return cast(Callable[..., Any], import_module(f"{__package__}.studies.{name}").study)

    def own_measures(self) -> OwnMeasures:
        from .studies.games import measure

        return measure

    def sheet_format(self) -> SheetFormat:
        from .sheets import evidence, layout, reading, summary

        return SheetFormat(layout.LAYOUT, reading.hands_in, summary.tables, evidence.evidence, 20_000)

    def curriculum(self) -> Curriculum:
        from .curriculum import CURRICULUM

        return CURRICULUM
