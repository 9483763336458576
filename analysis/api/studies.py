"""The studies of single hands.

In all of them `table` names one player for every seat, or one a person; the dealer is drawn by lot for each hand. In a
game with a schedule, `hands` is rounded up to whole ones. docs/studies.md describes the tables of each result.
"""

from concurrent.futures import Executor
from dataclasses import replace

from ...sims.core.rules import Rules
from ...sims.games import game_of, seated
from ...sims.inputs import typed
from ...sims.players.player import Player, TableLike, stand_in
from ...sims.running.runner import Progress, Runner
from .. import pace
from ..checkpoints import CheckpointLike, for_run
from ..games import analysis_of
from ..studies.results import BidChart, Crib, HandStudy

USUAL_HANDS = 200_000
USUAL_CHART_HANDS = 100_000
MOST_POSITIONS = 10_000
_STEADY_CRIB = 20_000


def study_bids(
    rules: Rules,
    *,
    hands: int | str | None = None,
    table: TableLike = "strong",
    seed: int | str = 0,
    threads: int | str | None = None,
    progress: Progress | None = None,
    device: str = "cpu",
    executor: Executor | None = None,
    checkpoint: CheckpointLike = None,
) -> HandStudy:
    """How often bids are made, and what that depends on."""
    return _run("bids", rules, hands, table, Runner.checked(seed, threads, progress, executor, device), checkpoint)


def study_trumps(
    rules: Rules,
    *,
    hands: int | str | None = None,
    table: TableLike = "strong",
    seed: int | str = 0,
    threads: int | str | None = None,
    progress: Progress | None = None,
    device: str = "cpu",
    executor: Executor | None = None,
    checkpoint: CheckpointLike = None,
) -> HandStudy:
    """What trumps, voids and top cards are worth."""
    return _run("trumps", rules, hands, table, Runner.checked(seed, threads, progress, executor, device), checkpoint)


def _run(
    name: str, rules: Rules, hands: object, table: TableLike, runner: Runner, checkpoint: CheckpointLike
) -> HandStudy:
    people = seated(rules, table)
    count = typed.count(pace.usual_hands(people, USUAL_HANDS) if hands is None else hands, "the number of hands")
    runner, people = for_run(runner, checkpoint, f"study {name}", rules, people)
    study: HandStudy = analysis_of(rules).study(name)(rules, people, count, runner)
    return study


def fit_crib(
    rules: Rules,
    *,
    hands: int | str | None = None,
    positions: int | str | None = None,
    table: TableLike = "strong",
    seed: int | str = 0,
    threads: int | str | None = None,
    progress: Progress | None = None,
    device: str = "cpu",
    executor: Executor | None = None,
    checkpoint: CheckpointLike = None,
) -> Crib:
    """A way to count a hand at the table, fitted to so many `hands` and measured against advice on `positions`."""
    named = seated(rules, table)
    runner = Runner.checked(seed, threads, progress, executor, device)
    analysis = analysis_of(rules)
    usual_hands, usual_positions = analysis.crib_size
    people = _compiled(rules, named)
    count = typed.count(usual_hands if hands is None else hands, "the number of hands")
    asked = typed.count(
        usual_positions if positions is None else positions, "the number of positions", most=MOST_POSITIONS
    )
    runner, begun = for_run(runner, checkpoint, "study crib", rules, people)
    crib: Crib = analysis.study("crib")(rules, begun, count, asked, runner)
    rough = [f"Values fitted to fewer than {_STEADY_CRIB:,} hands are rough."] if count < _STEADY_CRIB else []
    return replace(crib, notes=[*crib.notes, *rough, *_stand_ins(named, people)])


def fit_chart(
    rules: Rules,
    *,
    hands: int | str | None = None,
    table: TableLike = "strong",
    seed: int | str = 0,
    threads: int | str | None = None,
    progress: Progress | None = None,
    device: str = "cpu",
    executor: Executor | None = None,
    checkpoint: CheckpointLike = None,
) -> BidChart:
    """A bid chart and a rule of thumb to use at the table, and what each loses against `strong`'s bids.

    They are fitted to `strong`'s bids in so many `hands`, and played in as many more. It takes the first place at the
    `table`, unless a learned player is named for that.
    """
    named = seated(rules, table)
    runner = Runner.checked(seed, threads, progress, executor, device)
    count = typed.count(USUAL_CHART_HANDS if hands is None else hands, "the number of hands")
    first, *others = _compiled(rules, named)
    model = first if first.kind == "strong" else game_of(rules).roster.player("strong")
    runner, people = for_run(runner, checkpoint, "study chart", rules, [model, *others])
    chart: BidChart = analysis_of(rules).study("chart")(rules, people, count, runner)
    rough = [f"A chart fitted to fewer than {_STEADY_CRIB:,} hands is rough."] if count < _STEADY_CRIB else []
    return replace(chart, notes=[*chart.notes, *rough, *_stand_ins(named[1:], tuple(others))])


def _compiled(rules: Rules, named: tuple[Player, ...]) -> tuple[Player, ...]:
    return tuple(game_of(rules).roster.player("strong") if each.kind == "python" else stand_in(each) for each in named)


def _stand_ins(named: tuple[Player, ...], people: tuple[Player, ...]) -> list[str]:
    pairs = dict.fromkeys((one.name, other.name) for one, other in zip(named, people, strict=True) if one is not other)
    return [f"Advice cannot be played out by {name}, so {other} sat in for it." for name, other in pairs]
