"""The commands for games that people have played: a record, and a score sheet."""

import os
import sys
from dataclasses import replace
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

from ..flags import options
from ..flags.groups import RuleFlags, Work

if TYPE_CHECKING:
    from ...analysis.reviews.results import Review
    from ...analysis.sheets.sheet import Sheet
    from ...sims.core.rules import Rules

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
    columns: Annotated[
        list[str] | None, Option(metavar="KIND=HEADING,…", help="Say which heading is which: bid=Ansage,tricks=Stiche.")
    ] = None,
    fit: Annotated[
        str | None, Option(metavar="FILE.toml", help="Write a table like your group, for --opponents and --table.")
    ] = None,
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
    """Read your group's score sheet: each game's winner, each player's success, and the winners under other scorings.

    The sheet's own scores stand unless --scoring is given.
    """
    from ... import analysis
    from ..console import report, write_file

    chosen, scoring = _sheet_rules(game, rules)
    _check(out, file, force)
    _check_fit(fit, file, force)
    headings = ",".join(columns) if columns else None
    with work.watched(None, can_end=False) as how:
        result = analysis.read_sheet(
            chosen, file, columns=headings, scoring=scoring, fit=fit is not None, model=model, hands=hands, **how
        )
    report(result, as_json)
    _write(result, out, as_json)
    if result.fit:
        write_file(result.fit.population.save, fit, force, f"--opponents {fit} or --table {fit}")


def _sheet_rules(game: str, flags: RuleFlags) -> "tuple[Rules, str]":
    """And the scoring of the totals. Where a game's rules have none, the flag names one of its sheets' own."""
    from ...analysis.sheets.outcomes import BY_RULES, OWN
    from ...sims.games import game_named
    from ...sims.inputs import typed

    if flags.scoring is not None and not game_named(game).scorings:
        return replace(flags, scoring=None).of(game), flags.scoring
    is_set = any(typed.slug(change).startswith("scoring") for change in flags.changes or [])
    return flags.of(game), BY_RULES if flags.scoring is not None or is_set else OWN


def _check_fit(fit: str | None, source: str, force: bool) -> None:
    from ...sims.errors import InputError, quote
    from ...sims.storage.files import check_writable, protect

    if fit is not None:
        if not fit.lower().endswith(".toml"):
            raise InputError(f"--fit writes a player file, so its name must end in .toml, not {quote(fit)}.")
        _check_apart("--fit", fit, source)
        check_writable(fit)
        protect(fit, force)


def _check_apart(flag: str, path: str, source: str) -> None:
    from ...sims.errors import InputError

    if os.path.exists(path) and os.path.exists(source) and os.path.samefile(path, source):
        raise InputError(f"{flag} would replace {source} itself. Choose another name.")


def _check(out: str | None, source: str, force: bool) -> None:
    from ...reports.pages.exports import checked_export
    from ...sims.storage.files import protect

    if out is not None:
        _check_apart("--out", out, source)
        checked_export(out)
        protect(out, force)


def _write(result: "Review | Sheet", out: str | None, as_json: bool) -> None:
    from ...reports import export

    if out is not None:
        export(result, out)
        print(f"\nWrote {os.path.abspath(out)}", file=sys.stderr if as_json else sys.stdout)
