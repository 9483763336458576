"""A group's score sheet, as people read it."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from math import ceil, isnan
from typing import Any

from ...analysis.sheets.fitting import Fit
from ...analysis.sheets.outcomes import OWN
from ...analysis.sheets.sheet import Sheet
from ...analysis.stats.frames import rows_of
from ...analysis.stats.wording import percent, percent_range, points
from ...sims.errors import listing, plural
from ...sims.games import game_of
from ..games import report_of
from ..layout.blocks import Block, grid, line
from ..layout.phrases import has_partners

_MOST_FLAGS = 20
_RATES_ACROSS = 4  # names, in one table
_TOTALS_ACROSS = 8
_LITTLE_TOLD = 0.5
_Rows = list[dict[str, Any]]


def page(sheet: Sheet, *, every_row: bool = False) -> Iterator[Block]:
    players = rows_of(sheet.table)
    names = [row["name"] for row in players]
    schemes = _grouped(rows_of(sheet.scorings), "scoring")
    games = _grouped(schemes[sheet.scoring], "game")
    is_by_side = has_partners(sheet.rules) and all(len(each) == 2 for each in games.values())
    is_compared = any(not isnan(row["model_rate"].value) for row in players)
    yield line(f"{game_of(sheet.rules).title}: {plural(sheet.games, 'game')}, {plural(sheet.hands, 'hand')}", "bold")
    yield from _flags(rows_of(sheet.flags), every_row)
    yield from map(line, sheet.notes)
    yield line()
    yield from _winners(sheet, games, has_own=OWN in schemes)
    yield from _players(sheet, players, "Side" if is_by_side else "Player", is_compared=is_compared)
    yield from _rates(rows_of(sheet.rates), names)
    if len(schemes) > 1:
        yield from _scorings(sheet, schemes, names)
    if sheet.fit:
        yield from _fit(sheet.fit)
    played = f"{sheet.model} played {plural(sheet.model_hands, 'hand')}{report_of(sheet.rules).sheet_hands}. "
    yield line(f"Rules: {sheet.rules}. {played if is_compared else ''}Seed {sheet.seed}. Intervals are 95%.", "dim")


def _flags(flags: _Rows, every_row: bool) -> Iterator[Block]:
    """Where not all are shown, the rows that were left out come first."""
    is_cut = not every_row and len(flags) > _MOST_FLAGS
    for flag in sorted(flags, key=lambda flag: flag["counted"])[:_MOST_FLAGS] if is_cut else flags:
        where = f"{flag['sheet']}, row" if flag["sheet"] else "Row"
        problem = flag["problem"] + ("." if not flag["problem"].endswith("?") else "")
        yield line(
            f"{where} {flag['row']}: {problem} {'Counted as written' if flag['counted'] else 'Left out'}.", "yellow"
        )
    if is_cut:
        yield line(f"And {len(flags) - _MOST_FLAGS:,} more, all of which `export` lists.", "yellow")


def _grouped(rows: _Rows, key: str) -> dict[str, _Rows]:
    groups: dict[str, _Rows] = {}
    for row in rows:
        groups.setdefault(row[key], []).append(row)
    return groups


def _winners(sheet: Sheet, games: dict[str, _Rows], *, has_own: bool) -> Iterator[Block]:
    """One game's totals are in the table of players."""
    if has_own:
        source = (
            "the sheet's own scores" if sheet.scoring == OWN else f"{sheet.scoring} scoring, not by the sheet's own"
        )
        yield line(f"The totals are by {source}.")
    if len(games) == 1:
        yield line(f"Winner: {_winner(*games.values())}", "bold")
    else:
        headings = "Game", "Winner", "Totals"
        yield grid(headings, ((name, _winner(each), _in_order(each)) for name, each in games.items()), headings)
    yield line()


def _in_order(game: _Rows) -> str:
    ranked = sorted(game, key=lambda row: (row["wins"] is False, -row["least"] - row["most"]))
    return ", ".join(f"{row['name']} {_total(row)}" for row in ranked)


def _players(sheet: Sheet, players: _Rows, who: str, *, is_compared: bool) -> Iterator[Block]:
    columns: list[tuple[str, list[object]]] = [
        (who, [row["name"] for row in players]),
        ("Total", [*map(_total, players)]),
    ]
    if any(row["bids"] for row in players):
        columns += [(key.capitalize(), [row[key] for row in players]) for key in ("bids", "made")]
        columns.append(("Success", [percent_range(row["rate"]) for row in players]))
    if is_compared:
        columns.append((sheet.model.name, [percent(row["model_rate"], 0) for row in players]))
    if all(row.get("took_more") is not None for row in players):
        columns += [(f"Took {way}", [f"{row[f'took_{way}']:.0f}" for row in players]) for way in ("more", "fewer")]
    headings, cells = zip(*columns, strict=True)
    yield grid(headings, zip(*cells, strict=True), (who,))
    yield line()
    if is_compared:
        basis = report_of(sheet.rules).sheet_basis
        yield line(f"The column {sheet.model} is that player's success {basis}, at a table of its own kind.")
        yield line()


def _rates(rows: _Rows, names: list[str]) -> Iterator[Block]:
    rates = {when: dict[str, str]() for when in (row["when"] for row in rows)}
    for row in rows:
        if row["bids"]:
            rates[row["when"]][row["name"]] = f"{row['made']}/{row['bids']}: {percent_range(row['rate'])}"
    if known := {(when,): cells for when, cells in rates.items() if cells}:
        yield from _by_name(("Success",), known, names, _RATES_ACROSS)


def _by_name(headings: Sequence[str], rows: dict[Any, dict[str, str]], names: list[str], most: int) -> Iterator[Block]:
    """A column for each name, after those of a row's key. Many names take several tables, of about equal width."""
    width = ceil(len(names) / ceil(len(names) / most))
    for start in range(0, len(names), width):
        some = names[start : start + width]
        cells = ((*key, *(by_name.get(name, "-") for name in some)) for key, by_name in rows.items())
        yield grid((*headings, *some), cells, headings)
        yield line()


def _total(row: dict[str, Any]) -> str:
    return f"{row['least']:.10g} to {row['most']:.10g}" if row["total"] is None else f"{row['total']:.10g}"


def _scorings(sheet: Sheet, schemes: dict[str, _Rows], names: list[str]) -> Iterator[Block]:
    if sheet.games == 1:
        yield line("Who would have won under another scoring", "bold")
        totals = {
            (name, _winner(each)): {row["name"]: _total(row) for row in each}
            for name, each in schemes.items()
            if name != sheet.scoring
        }
        yield from _by_name(("Scoring", "Winner"), totals, names, _TOTALS_ACROSS)
    else:
        yield line("Games that each would have won, or shared", "bold")
        yield from _by_name(
            ("Scoring",), {(name,): _wins(each) for name, each in schemes.items()}, names, _TOTALS_ACROSS
        )
    yield line("These are the same hands, scored again. People would have bid differently under another scoring.")
    yield line()


def _winner(rows: _Rows) -> str:
    sure, maybe = ([row["name"] for row in rows if row["wins"] is wins] for wins in (True, None))
    return listing(sure, "and") or f"{listing(maybe)}?"


def _wins(rows: _Rows) -> dict[str, str]:
    verdicts = defaultdict[str, Counter[bool | None]](Counter)
    for row in rows:
        verdicts[row["name"]][row["wins"]] += 1
    return {
        name: f"{counts[True]} to {counts[True] + counts[None]}" if counts[None] else str(counts[True])
        for name, counts in verdicts.items()
    }


def _fit(fit: Fit) -> Iterator[Block]:
    traits = rows_of(fit.traits)
    boldness = traits[0]
    if boldness["fitted"].low <= boldness["club"] <= boldness["fitted"].high:
        verdict = "cannot be told from club in how high it bids"
    else:
        verdict = f"bids {'higher' if boldness['fitted'].value > boldness['club'] else 'lower'} than club"
    yield line(f"A table like yours, from {plural(fit.hands, 'hand')}", "bold")
    yield line(f"Your group {verdict}. The sheet decides {boldness['told']:.0%} of that, and club the rest.")
    if boldness["told"] < _LITTLE_TOLD:
        yield line("That is little, so the table stays close to club. More hands would tell more.")
    yield line()
    yield grid(("Trait", "club", "Yours", "From the sheet"), map(_trait, traits), ("Trait",))
    yield line()
    yield grid(
        ("Measure", "Your sheet", "club", "Fitted"),
        ((row["measure"], *(points(row[key]) for key in ("sheet", "club", "fitted"))) for row in rows_of(fit.measures)),
        ("Measure",),
    )
    yield line()
    yield line(f"club and the fitted table each played {plural(fit.model_hands, 'hand')} like yours.", "dim")


def _trait(row: dict[str, Any]) -> tuple[str, ...]:
    value, low, high = row["fitted"]
    ours = f"{value:z.2f} ({low:z.2f} to {high:z.2f})"
    return row["trait"].replace("_", " "), f"{row['club']:.2f}", ours, f"{row['told']:.0%}"
