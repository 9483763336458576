"""What a game adds to the shared analysis, and the registry of those. A method loads the game's engine as it runs."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, Generic, NamedTuple

from ..sims.core.rules import Rules, Trial
from ..sims.games import Game, R, game_of
from ..sims.players.player import Player
from ..sims.running.runner import Runner
from .results import Advice, RulesSummary, Simulation
from .sheets.sheet import SheetFormat
from .studies.results import Study

if TYPE_CHECKING:
    from ..sims.play.trials import Play
    from .advice.query import Query
    from .studies.variants import OwnMeasures
    from .training.curriculum import Curriculum


class SurveySize(NamedTuple):
    hands: int  # for the bids, and for the trumps
    crib: int
    positions: int
    games: int
    ranking: int
    chart: int = 0
    habits: int = 0
    mistakes: int = 0


class SurveyPlan(NamedTuple):
    """What a report on one set of rules is made from."""

    size: SurveySize
    first_size: SurveySize  # as the first release had it
    whole_name: str  # of the comparison of whole scorings or presets
    own_name: str  # of these rules in it
    wholes: Mapping[str, Rules]
    house_rules: Mapping[str, Sequence[Any]]  # each is tried at the first of its values that the rules do not have
    typical_hand: Mapping[str, Any] = {}  # the arguments that pick it
    exact: Mapping[str, Callable[[], Study]] = {}  # studies that need no simulation


class GameAnalysis(Generic[R]):
    """As it stands it gives any game `describe_rules` and `simulate`. The arena and sweeps need nothing from it."""

    crib_size = 0, 0  # the usual hands for each step, and positions
    unmeasured: Sequence[str] = ()  # the topics that a comparison of its variants never has

    def __init__(self, game: Game[R]) -> None:
        self.game = game

    def summary(self, rules: R, **fields: Any) -> RulesSummary:
        return RulesSummary(rules=rules, **fields)

    def simulate(
        self, rules: R, trial: Trial, people: tuple[Player, ...], count: int, runner: Runner, play: Play | None
    ) -> Simulation:
        from .contests.simulation import simulated

        return simulated(rules, trial, people, count, runner, play)

    def standings(self, position: Any, scores: object, hands_left: object) -> tuple[list[Any] | None, list[str]]:
        """Those that advice is to win from, as a checkpoint stores them, or None. And any warnings about them."""
        raise self.game.lacks("advice")

    def query(self) -> type[Query]:
        raise self.game.lacks("advice")

    def advise(self, query: Any, begun: Sequence[str]) -> Advice:
        """On whatever its position calls for. `begun` has the words so far of a move that takes several."""
        advice: Advice = query.card_advice() if query.position.phase == "play" else query.bid_advice()
        return advice

    def move_advised(self, advice: Any) -> Any:
        """As a position spells it."""
        return advice.best

    def study(self, name: str) -> Callable[..., Any]:
        """`bids`, `trumps`, `crib`, `chart`, `habits` or `mistakes`."""
        raise self.game.lacks("studies")

    def own_measures(self) -> OwnMeasures:
        raise self.game.lacks("comparison of variants")

    def survey_plan(self, rules: R, quick: bool) -> SurveyPlan:
        raise self.game.lacks("report")

    def sheet_format(self) -> SheetFormat:
        raise self.game.lacks("score sheets")

    def curriculum(self) -> Curriculum:
        raise self.game.lacks("training")


ANALYSES: dict[str, GameAnalysis[Any]] = {}


def register_analysis(analysis: GameAnalysis[Any]) -> None:
    ANALYSES[analysis.game.rules.game] = analysis


def analysis_of(rules: R) -> GameAnalysis[R]:
    game = game_of(rules)
    return ANALYSES.get(rules.game) or GameAnalysis(game)
