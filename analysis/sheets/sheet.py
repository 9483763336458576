"""A score sheet: what a game supplies to have one read, and the result."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import field
from typing import TYPE_CHECKING, Any, NamedTuple

from ...sims.core.rules import Rules
from ...sims.errors import InputError
from ...sims.players.player import Player
from ...sims.running.runner import Runner
from ...sims.storage.files import FilePath
from ..results import Result
from .cells import read_rows
from .headers import Layout
from .lines import Line, lines_in
from .remarks import Remarks

if TYPE_CHECKING:
    import pandas as pd


class SheetFormat(NamedTuple):
    layout: Layout
    hands_in: Callable[[list[Line], Any, Remarks], list[Any]]
    tables: Callable[[list[Any], Any, Player, int, Runner, list[str]], dict[str, Any]]
    usual_hands: int


class Sheet(Result):
    """Partners count as one player. A total that the sheet cannot tell is None, between its least and most."""

    rules: Rules
    model: Player
    model_hands: int  # that it played for each hand size
    seed: int
    games: int
    hands: int
    # name, bids, made, total, least, most, the estimates rate and model_rate;
    # for exact bids, took_more and took_fewer
    table: pd.DataFrame = field(metadata={"json": "players"})
    rates: pd.DataFrame  # name, when, bids, made, and the estimate rate
    scorings: pd.DataFrame  # scoring, game, name, total, least, most, wins
    flags: pd.DataFrame  # sheet, row, problem, and whether the row was still counted
    notes: list[str]


def hands_on(kind: SheetFormat, rules: Rules, sheet: FilePath, remarks: Remarks) -> list[Any]:
    try:
        lines = lines_in(read_rows(sheet, kind.layout.might_be_header), kind.layout, remarks)
        if not (played := kind.hands_in(lines, rules, remarks)):
            causes = "".join(f" {row}: {problem}." for row, problem, _ in remarks.flags[:3])
            raise InputError(f"No hand can be counted.{causes}")
    except InputError as error:
        raise (error if str(sheet) in str(error) else InputError(f"In {sheet}: {error}")) from None
    return played
