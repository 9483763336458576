"""A group's score sheet, as people read it."""

from collections import defaultdict
from collections.abc import Iterator
from typing import Any

from ...analysis.sheets.sheet import Sheet
from ...analysis.stats.frames import rows_of
from ...analysis.stats.wording import percent, percent_range
from ...sims.errors import listing, plural
from ...sims.games import game_of
from ..games import report_of
from ..layout.blocks import Block, grid, line
from ..layout.phrases import has_partners

_MOST_FLAGS = 20
_MOST_GAMES = 20
_Groups = dict[str, list[dict[str, Any]]]


def page(sheet: Sheet, *, every_row: bool = False) -> Iterator[Block]:
    game = report_of(sheet.rules)
    players = rows_of(sheet.table)
    who = "Side" if has_partners(sheet.rules) else "Player"
    model = sheet.model.name
    yield line(f"{game_of(sheet.rules).title}: {plural(sheet.games, 'game')}, {plural(sheet.hands, 'hand')}", "bold")
    yield from _flags(rows_of(sheet.flags), every_row)
    yield from map(line, sheet.notes)
    yield line()
    schemes = _grouped(rows_of(sheet.scorings), "scoring")
    own_scoring = next(iter(schemes.values()), [])
    yield from _games(_grouped(own_scoring, "game"), every_row)
    yield line()
    misses = ("took_more", "took_fewer") if all(row.get("took_more") is not None for row in players) else ()
    yield grid(
        (who, "Total", "Bids", "Made", "Success", model, *(key.replace("_", " ").capitalize() for key in misses)),
        (
            (
                row["name"],
                _total(row),
                row["bids"],
                row["made"],
                percent_range(row["rate"]),
                percent(row["model_rate"], 0),
                *(f"{row[key]:.0f}" for key in misses),
            )
            for row in players
        ),
        (who,),
    )
    yield line()
    yield line(f"The column {model} is that player's success {game.sheet_basis}, at a table of its own kind.")
    yield line()
    rates = defaultdict[str, dict[str, str]](dict)
    for row in rows_of(sheet.rates):
        if row["bids"]:
            rates[row["when"]][row["name"]] = f"{row['made']}/{row['bids']}: {percent_range(row['rate'])}"
    names = [row["name"] for row in players]
    order = dict.fromkeys(sheet.rates["when"])
    yield grid(
        ("Success", *names),
        ((when, *(rates[when].get(name, "-") for name in names)) for when in order if when in rates),
        ("Success",),
    )
    yield line()
    yield from _scorings(sheet, schemes, names)
    yield line()
    yield line(
        f"Rules: {sheet.rules}. {model} played {plural(sheet.model_hands, 'hand')}{game.sheet_hands}. "
        f"Seed {sheet.seed}. Intervals are 95%.",
        "dim",
    )


def _flags(flags: list[dict[str, Any]], every_row: bool) -> Iterator[Block]:
    for flag in flags if every_row else flags[:_MOST_FLAGS]:
        where = f"{flag['sheet']}, row" if flag["sheet"] else "Row"
        problem = flag["problem"] + ("." if not flag["problem"].endswith("?") else "")
        yield line(
            f"{where} {flag['row']}: {problem} {'Counted as written' if flag['counted'] else 'Left out'}.", "yellow"
        )
    if not every_row and len(flags) > _MOST_FLAGS:
        yield line(f"And {len(flags) - _MOST_FLAGS:,} more, all of which `export` lists.", "yellow")


def _grouped(rows: list[dict[str, Any]], key: str) -> _Groups:
    groups: _Groups = {}
    for row in rows:
        groups.setdefault(row[key], []).append(row)
    return groups


def _games(games: _Groups, every_row: bool) -> Iterator[Block]:
    shown = list(games.items())[: None if every_row else _MOST_GAMES]
    headings = "Game", "Winner", "Totals"
    yield grid(
        headings,
        ((name, _winner(each), ", ".join(f"{row['name']} {_total(row)}" for row in each)) for name, each in shown),
        headings,
    )
    if len(shown) < len(games):
        yield line(f"And {len(games) - len(shown):,} more, all of which `export` lists.")


def _total(row: dict[str, Any]) -> str:
    return f"{row['least']:.10g} to {row['most']:.10g}" if row["total"] is None else f"{row['total']:.10g}"


def _scorings(sheet: Sheet, schemes: _Groups, names: list[str]) -> Iterator[Block]:
    yield line("Who would have won" if sheet.games == 1 else "Games that each would have won, or shared", "bold")
    if sheet.games == 1:
        rows = [
            (name, _winner(each), *(_total(next(r for r in each if r["name"] == who)) for who in names))
            for name, each in schemes.items()
        ]
        yield grid(("Scoring", "Winner", *names), rows, ("Scoring", "Winner"))
    else:
        yield grid(
            ("Scoring", *names),
            ((name, *(_wins(each, who) for who in names)) for name, each in schemes.items()),
            ("Scoring",),
        )
    yield line()
    yield line("These are the same hands, scored again. People would have bid differently under another scoring.")


def _winner(rows: list[dict[str, Any]]) -> str:
    sure, maybe = ([row["name"] for row in rows if row["wins"] is wins] for wins in (True, None))
    return listing(sure, "and") or f"{listing(maybe)}?"


def _wins(rows: list[dict[str, Any]], name: str) -> str:
    sure, maybe = (sum(row["name"] == name and row["wins"] is wins for row in rows) for wins in (True, None))
    return f"{sure} to {sure + maybe}" if maybe else str(sure)
