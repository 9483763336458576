"""A group's score sheet."""

from ...sims.core.rules import Rules
from ...sims.games import game_of
from ...sims.inputs import typed
from ...sims.players.player import PlayerLike, stand_in
from ...sims.running.runner import Progress, Runner
from ...sims.storage.files import FilePath
from .. import pace
from ..games import analysis_of
from ..sheets.remarks import Remarks
from ..sheets.sheet import Sheet, hands_on
from ..stats.frames import to_frame

MOST_HANDS = 1_000_000


def read_sheet(
    rules: Rules,
    sheet: FilePath,
    *,
    model: PlayerLike = "strong",
    hands: int | str | None = None,
    seed: int | str = 0,
    threads: int | str | None = None,
    progress: Progress | None = None,
) -> Sheet:
    """Each player's success on a CSV, TSV or xlsx score sheet, and who would have won under other scorings.

    Beside it stands that of a `model` player in the same seats and hand sizes, from so many `hands` of each.
    """
    kind = analysis_of(rules).sheet_format()
    remarks = Remarks()
    player = stand_in(game_of(rules).roster.player(model))
    runner = pace.safe_for([player], Runner.checked(seed, threads, progress))
    count = typed.count(kind.usual_hands if hands is None else hands, "the number of hands", most=MOST_HANDS)
    tables = kind.tables(hands_on(kind, rules, sheet, remarks), rules, player, count, runner, remarks.notes)
    return Sheet(
        rules=rules,
        model=player,
        model_hands=count,
        seed=runner.seed,
        flags=to_frame(remarks.rows()),
        notes=list(dict.fromkeys(remarks.notes)),
        **tables,
    )
