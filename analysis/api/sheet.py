"""A group's score sheet. The engine is loaded only once the sheet is known to be good."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import pandas as pd

from ...sims.core.rules import Rules
from ...sims.errors import InputError
from ...sims.games import GAMES
from ...sims.inputs import typed
from ...sims.players.player import Player, PlayerLike, stand_in
from ...sims.running.runner import Progress, Runner
from ...sims.storage.files import FilePath
from .. import pace
from ..oh_hell.sheets import layout as oh_hell_layout
from ..oh_hell.sheets import reading as oh_hell_reading
from ..oh_hell.sheets import summary as oh_hell
from ..results import Result
from ..rook.sheets import layout as rook_layout
from ..rook.sheets import reading as rook_reading
from ..rook.sheets import summary as rook
from ..sheets.cells import read_rows
from ..sheets.headers import Layout
from ..sheets.lines import Line, lines_in
from ..sheets.remarks import Remarks
from ..stats.frames import to_frame
from .arguments import known_rules

MOST_HANDS = 1_000_000


class _Kind(NamedTuple):
    layout: Layout
    hands_in: Callable[[list[Line], Any, Remarks], list[Any]]
    tables: Callable[[list[Any], Any, Player, int, Runner, list[str]], dict[str, Any]]
    usual_hands: int


_SHEETS = {
    "oh-hell": _Kind(oh_hell_layout.LAYOUT, oh_hell_reading.hands_in, oh_hell.tables, 4000),
    "rook": _Kind(rook_layout.LAYOUT, rook_reading.hands_in, rook.tables, 20_000),
}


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
    count = typed.count(
        _SHEETS[rules.game].usual_hands if hands is None else hands, "the number of hands", most=MOST_HANDS
    )
    tables = _SHEETS[rules.game].tables(hands_on(rules, sheet, remarks), rules, player, count, runner, remarks.notes)
    return Sheet(
        rules=rules,
        model=player,
        model_hands=count,
        seed=runner.seed,
        flags=to_frame(remarks.rows()),
        notes=list(dict.fromkeys(remarks.notes)),
        **tables,
    )


def hands_on(rules: Rules, sheet: FilePath, remarks: Remarks) -> list[Any]:
    kind = _SHEETS[rules.game]
    try:
        lines = lines_in(read_rows(sheet, kind.layout.might_be_header), kind.layout, remarks)
        if not (played := kind.hands_in(lines, rules, remarks)):
            causes = "".join(f" {row}: {problem}." for row, problem, _ in remarks.flags[:3])
            raise InputError(f"No hand can be counted.{causes}")
    except InputError as error:
        raise (error if str(sheet) in str(error) else InputError(f"In {sheet}: {error}")) from None
    return played
