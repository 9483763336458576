"""The pieces of a page of terminal output. Every string is shown as text, never read as markup."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import groupby
from math import ceil, floor, log10, sqrt
from typing import Any

from rich import box
from rich.table import Table
from rich.text import Text

from ...analysis.results import Advice, Simulated, rows_in
from ...analysis.stats.estimates import Estimate, Z
from ...analysis.stats.wording import percent, points
from ...sims.errors import listing, plural
from .phrases import has_partners, source

Block = Text | Table


def line(text: str = "", style: str = "") -> Text:
    return Text("".join(each if each.isprintable() else repr(each)[1:-1] for each in text), style)


def grid(headings: Sequence[str], rows: Iterable[Sequence[object]], words: Sequence[str] = ()) -> Table:
    """Columns of numbers, set right, but for those whose headings are in `words`."""
    laid_out = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, collapse_padding=True)
    for heading in headings:
        laid_out.add_column(line(heading), justify="left" if heading in words else "right", overflow="fold")
    for row in rows:
        laid_out.add_row(*(line(str(cell)) for cell in row))
    return laid_out


def decimals_for(estimates: Iterable[Estimate], factor: float = 1) -> int:
    """Enough decimals to show the widest of the intervals, within reason."""
    reach = max(each.high - each.low for each in estimates) * factor / 2
    return min(max(-floor(log10(reach / 2)), 1), 4) if reach else 1


def provenance(result: Simulated) -> list[Block]:
    return [line(f"{source(result)} ± is a 95% interval.", "dim")]


def explanation(advice: Advice, choice: Callable[[Any], str] = str) -> list[Block]:
    """What follows the answer. `choice` puts a move into words."""
    return [line(each, "" if each in advice.reasons else "yellow") for each in remarks(advice, choice)]


def remarks(advice: Advice, choice: Callable[[Any], str]) -> list[str]:
    """The reasons, where other company would change the choice, and the warnings. A decided game is said first."""
    changed = [row for row in rows_in(advice, "by_table") if row["gain"].value > 0]
    gains = [
        f"among {row['table']} players, {choice(row['best'])} is better by "
        + (f"{percent(row['gain'])} of games" if advice.aim == "win" else f"{points(row['gain'], 1)} points")
        for row in changed
    ]
    depends = [f"It depends on the table: {'; '.join(gains)}."] if gains else []
    decided = int(advice.scores is not None and advice.aim == "points")
    return [*advice.warnings[:decided], *advice.reasons, *depends, *advice.warnings[decided:]]


def footnotes(advice: Advice) -> list[Block]:
    worth = f", worth {advice.effective_deals:,} after weighting" if advice.effective_deals < advice.deals else ""
    reach = ceil(100 * Z / 2 / sqrt(max(advice.effective_deals, 1)))
    basis = f"From {plural(advice.deals, 'deal')}{worth}, so a share in the reasons is good to about ±{reach}."
    rows = rows_in(advice, "table")
    if any(row["deals"] < advice.deals for row in rows):
        basis += " A choice that fell clearly behind was dropped early, and has wider figures."
    if any(row["certain"] for row in rows):
        basis += " A figure without ± was the same in every deal."
    return [line(basis, "dim"), *provenance(advice)]


def standings(advice: Advice) -> list[Block]:
    if advice.scores is None:
        return []
    aim = "Playing to win the game" if advice.aim == "win" else "Playing for points"
    if advice.hands_left is not None:
        aim += (
            f", with {plural(advice.hands_left, 'hand')} after this one" if advice.hands_left else ", in the last hand"
        )
    if has_partners(advice.rules):
        owners = ("your side", "theirs") if advice.seat % 2 == 0 else ("their side", "yours")
        first, second = (f"{score:,} for {owner}" for score, owner in zip(advice.scores, owners, strict=True))
        return [line(f"{aim}. Scores: {first}, which bids first, and {second}, which deals.")]
    totals = [f"{score:.10g}" for score in advice.scores]
    totals[advice.seat] += " (you)"
    return [line(f"{aim}. Scores, in bidding order: {', '.join(totals)}.")]


def chance_in(row: Mapping[str, Any], key: str, decimals: int = 1) -> str:
    """From a row of advice. A certainty has no error bar."""
    is_certain = key in row["certain"] and row[key].value in (0, 1)
    return f"{row[key].value:.0%}" if is_certain else percent(row[key], decimals)


def points_in(row: Mapping[str, Any], key: str, decimals: int = 2, sign: str = "") -> str:
    return f"{row[key].value:{sign}z,.10g}" if key in row["certain"] else points(row[key], decimals, sign=sign)


def made_how_often(row: Mapping[str, Any]) -> str:
    if "make" in row["certain"]:
        return "always made" if row["make"].value else "never made"
    return f"made {percent(row['make'], 0)} of the time"


def choice_headings(advice: Advice) -> tuple[str, ...]:
    return ("Game won", "Cost") if advice.aim == "win" else ("Cost",)


def choice_cells(advice: Advice, row: Mapping[str, Any], best: Mapping[str, Any], decimals: int) -> tuple[str, ...]:
    """What a choice gives up beside the best: points, or else its chance of winning the game."""
    if advice.aim == "win":
        is_certain = "win" in row["certain"] and "win" in best["certain"]
        cost = f"{row['win_cost'].value:.0%}" if is_certain else percent(row["win_cost"], 2)
        return chance_in(row, "win"), "best" if row is best else cost
    is_certain = all({"score", "margin"} & set(each["certain"]) for each in (row, best))
    cost = f"{row['cost'].value:z,.10g}" if is_certain else points(row["cost"], decimals)
    return ("best" if row is best else cost,)


def too_close(rivals: Sequence[object]) -> list[Block]:
    text = f"Too close to call: {listing(rivals)} may be as good."
    return [line(text)] if rivals else []


def grouped(cards: Iterable[str], suit_of: Callable[[str], str]) -> str:
    """Cards in their order, with a wider gap between suits."""
    return "  ".join(" ".join(suit) for _, suit in groupby(cards, suit_of))
