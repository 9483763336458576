"""A group's score sheet."""

from collections.abc import Mapping, Sequence

from ...sims.core.rules import Rules
from ...sims.games import game_of
from ...sims.inputs import typed
from ...sims.players.player import PlayerLike, stand_in
from ...sims.running.runner import Progress, Runner
from ...sims.storage.files import FilePath
from .. import pace
from ..games import analysis_of
from ..sheets import fitting
from ..sheets.remarks import Remarks
from ..sheets.sheet import Options, Sheet, hands_on
from ..stats.frames import to_frame

MOST_HANDS = 1_000_000


def read_sheet(
    rules: Rules,
    sheet: FilePath,
    *,
    columns: str | Mapping[str, str | Sequence[str]] | None = None,
    scoring: str | None = None,
    fit: bool = False,
    model: PlayerLike = "strong",
    hands: int | str | None = None,
    seed: int | str = 0,
    threads: int | str | None = None,
    progress: Progress | None = None,
) -> Sheet:
    """Each player's success on a CSV, TSV or xlsx score sheet, and who would have won under other scorings.

    Beside it stands that of a `model` player in the same seats and hand sizes, from so many `hands` of each.

    `columns` says which heading is which, as in `{"bid": "Ansage"}`. The totals are by the `scoring`: "sheet" for its
    own scores, "rules" for the rules', or another of the result's `scorings`. By default the sheet's own stand,
    unless the rules have a scoring other than their preset's. With `fit`, the result's `fit.population` is a table like
    the sheet's group.
    """
    kind = analysis_of(rules).sheet_format()
    remarks = Remarks()
    roster = game_of(rules).roster
    player = stand_in(roster.player(model))
    runner = pace.safe_for([player], Runner.checked(seed, threads, progress))
    count = typed.count(kind.usual_hands if hands is None else hands, "the number of hands", most=MOST_HANDS)
    played = hands_on(kind, rules, sheet, remarks, columns)
    evidence = kind.evidence(played, rules) if typed.switch(fit, "fit") else None
    summing, fitter = runner.parts(1, 4) if evidence else (runner, runner)
    tables = kind.tables(played, rules, Options(player, count, summing, scoring), remarks)
    effort = fitting.USUAL_HANDS if hands is None else count
    return Sheet(
        rules=rules,
        model=player,
        model_hands=count,
        seed=runner.seed,
        flags=to_frame(remarks.rows()),
        notes=list(dict.fromkeys(remarks.notes)),
        fit=fitting.fitted(evidence, roster.player("club"), effort, fitter) if evidence else None,
        **tables,
    )
