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
from . import formulas
from .cells import read_rows
from .fitting import Evidence, Fit
from .headers import Layout, has_known_headings
from .lines import Lines, lines_in
from .remarks import Remarks
from .rows import Row
from .tables import check_given, tables_in

if TYPE_CHECKING:
    import pandas as pd


class Options(NamedTuple):
    model: Player
    hands: int  # for the model to play
    runner: Runner
    scoring: str | None  # that is asked for


class SheetFormat(NamedTuple):
    layout: Layout
    hands_in: Callable[[Lines, Any, Remarks], list[Any]]
    tables: Callable[[list[Any], Any, Options, Remarks], dict[str, Any]]
    evidence: Callable[[list[Any], Any], Evidence]
    usual_hands: int


class Sheet(Result):
    """Fixed partners count as one player. A total that the sheet cannot tell is None, between its least and most."""

    rules: Rules
    model: Player
    model_hands: int  # that it played for each hand size
    seed: int
    games: int
    hands: int
    scoring: str  # which of the scorings gives the totals: "sheet" where its own scores stand and are not the rules'
    # name, bids, made, total, least, most, the estimates rate and model_rate;
    # for exact bids, took_more and took_fewer
    table: pd.DataFrame = field(metadata={"json": "players"})
    rates: pd.DataFrame  # name, when, bids, made, and the estimate rate
    scorings: pd.DataFrame  # scoring, game, name, total, least, most, wins
    flags: pd.DataFrame  # sheet, row, problem, and whether the row was still counted
    notes: list[str]
    fit: Fit | None = None


def hands_on(kind: SheetFormat, rules: Rules, sheet: FilePath, remarks: Remarks, columns: object = None) -> list[Any]:
    headings = kind.layout.headings if columns is None else kind.layout.headings.told(columns)
    kind = kind._replace(layout=kind.layout._replace(headings=headings))
    try:
        return _hands_in(read_rows(sheet, lambda row: has_known_headings(row, headings)), kind, rules, remarks)
    except InputError as error:
        raise (error if str(sheet) in str(error) else InputError(f"In {sheet}: {error}")) from None


def _hands_in(rows: list[Row], kind: SheetFormat, rules: Rules, remarks: Remarks) -> list[Any]:
    unsaved = formulas.unsaved_in(rows)
    try:
        check_given(rows, kind.layout)
        lines = lines_in(tables_in(rows, kind.layout, remarks), remarks)
        if unsaved:
            formulas.check_unsaved(unsaved, lines.play, remarks)
        if not (played := kind.hands_in(lines, rules, remarks)):
            causes = "".join(f" {row}: {problem}." for row, problem, _ in remarks.flags[:3])
            raise InputError(f"No hand can be counted.{causes}")
    except InputError:
        if unsaved:
            raise formulas.refusal(unsaved) from None
        raise
    return played
