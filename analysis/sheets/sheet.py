"""A group's score sheet. The engine is loaded only once the sheet is known to be good."""

from dataclasses import dataclass, field
from typing import Any

import pandas as pd

from ...sims import typed
from ...sims.errors import InputError
from ...sims.files import FilePath
from ...sims.games import GAMES
from ...sims.players import Player, PlayerLike, stand_in
from ...sims.rook.rules import Rook
from ...sims.rules import Rules
from ...sims.runner import Progress, Runner
from .. import pace
from ..arguments import known_rules
from ..results import Result, frame
from . import oh_hell, oh_hell_layout, oh_hell_reading, rook, rook_layout, rook_reading
from .cells import read_rows
from .lines import lines_in
from .remarks import Remarks

USUAL_HANDS = {"oh-hell": 4000, "rook": 20_000}
MOST_HANDS = 1_000_000


@dataclass(frozen=True, kw_only=True, eq=False)
class Sheet(Result):
    """In Rook the players are the sides. A total that the sheet cannot tell is None, between its least and most."""

    rules: Rules
    model: Player
    model_hands: int  # that it played for each hand size
    seed: int
    games: int
    hands: int
    # name, bids, made, total, least, most, and the estimates rate and model_rate; in Oh Hell, took_more and took_fewer
    table: pd.DataFrame = field(metadata={"json": "players"})
    rates: pd.DataFrame  # name, when, bids, made, and the estimate rate
    scorings: pd.DataFrame  # scoring, game, name, total, least, most, wins
    flags: pd.DataFrame  # sheet, row, problem, and whether the row was still counted
    notes: list[str]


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
    rules, remarks = known_rules(rules), Remarks()
    player = stand_in(GAMES[rules.game].roster.player(model))
    runner = pace.safe_for([player], Runner.checked(seed, threads, progress))
    count = typed.count(USUAL_HANDS[rules.game] if hands is None else hands, "the number of hands", most=MOST_HANDS)
    layout = (rook_layout if isinstance(rules, Rook) else oh_hell_layout).LAYOUT
    parts: Any = (rook_reading, rook) if isinstance(rules, Rook) else (oh_hell_reading, oh_hell)
    reading, game = parts
    try:
        lines = lines_in(read_rows(sheet, layout.might_be_header), layout, remarks)
        if not (played := reading.hands_in(lines, rules, remarks)):
            causes = "".join(f" {row}: {problem}." for row, problem, _ in remarks.flags[:3])
            raise InputError(f"No hand can be counted.{causes}")
    except InputError as error:
        raise (error if str(sheet) in str(error) else InputError(f"In {sheet}: {error}")) from None
    tables = game.tables(played, rules, player, count, runner, remarks.notes)
    return Sheet(
        rules=rules,
        model=player,
        model_hands=count,
        seed=runner.seed,
        flags=frame(remarks.rows()),
        notes=list(dict.fromkeys(remarks.notes)),
        **tables,
    )
