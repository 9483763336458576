"""The commands for games that people have played: a record, and a score sheet."""

import os
import sys
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

from ..flags import options
from ..flags.groups import RuleFlags, Work

if TYPE_CHECKING:
    from ...analysis.reviews.results import Review
    from ...analysis.sheets.sheet import Sheet

Export = Annotated[str | None, Option(metavar="FILE", help="Also write it as a .html page or a .csv table.")]


def review(
    named: Annotated[list[str], Argument(metavar="[GAME] FILE", help="A recorded hand or game.", show_default=False)],
    *,
    every_hand: Annotated[bool, Option("--all", help="Show every bid and card of every hand.")] = False,
    out: Export = None,
    force: options.Force = False,
    rules: options.Rules = None,
    changes: options.Set = None,
    scoring: options.Scoring = None,
    opponents: options.Opponents = None,
    table: options.EverySeat = None,
    deals: Annotated[str | None, Option(metavar="COUNT", help="For each decision. 500 by default.")] = None,
    work: Work,
    as_json: options.Json = False,
) -> None:
    """Find the mistakes in a recorded hand or game, and split its result into luck and error."""
    from ... import analysis
    from ...reports.text import reviews
    from ...sims.errors import InputError
    from ...sims.games import game_named
    from ...sims.records.reading import game_in
    from ..console import report
    from ..flags.rules import changes_from

    *game, record = named
    if len(game) > 1:
        raise InputError("Review one file at a time. Put a name that has spaces in quotation marks.")
    if game and game_named(game[0]) is not (found := game_in(record)):
        raise InputError(f"{record} is a record of {found.rules.game}, not of {game[0]}.")
    overruled = changes_from(game_in(record), changes, scoring) if changes or scoring is not None else None
    _check(out, record, force)
    with work.watched("decisions") as how:
        result = analysis.review(
            record, rules=rules, changes=overruled, table=table, opponents=opponents, deals=deals, **how
        )
    report(result, as_json, reviews.page(result, every_hand=every_hand, for_more="add --all or --out review.html"))
    _write(result, out, as_json)


def sheet(
    game: options.Game,
    file: Annotated[str, Argument(metavar="FILE", help="A score sheet: CSV, TSV or xlsx.", show_default=False)],
    *,
    out: Export = None,
    force: options.Force = False,
    rules: RuleFlags,
    model: Annotated[
        str, Option("--model", "--table", metavar="NAME", help="The player whose success is shown beside yours.")
    ] = "strong",
    hands: Annotated[str | None, Option(metavar="COUNT", help="How many it plays of each hand size.")] = None,
    work: Work,
    as_json: options.Json = False,
) -> None:
    """Read your group's score sheet: each player's success, and who would have won under other scorings."""
    from ... import analysis
    from ..console import report

    chosen = rules.of(game)
    _check(out, file, force)
    with work.watched(None, can_end=False) as how:
        result = analysis.read_sheet(chosen, file, model=model, hands=hands, **how)
    report(result, as_json)
    _write(result, out, as_json)


def _check(out: str | None, source: str, force: bool) -> None:
    from ...reports.pages.exports import checked_export
    from ...sims.errors import InputError
    from ...sims.storage.files import protect

    if out is not None:
        if os.path.exists(out) and os.path.exists(source) and os.path.samefile(out, source):
            raise InputError(f"--out would replace {source} itself. Choose another name.")
        checked_export(out)
        protect(out, force)


def _write(result: "Review | Sheet", out: str | None, as_json: bool) -> None:
    from ...reports import export

    if out is not None:
        export(result, out)
        print(f"\nWrote {os.path.abspath(out)}", file=sys.stderr if as_json else sys.stdout)
