"""The pieces of a page of terminal output. Every string is shown as text, never read as markup."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import groupby
from math import floor, log10
from typing import Any

from rich import box
from rich.table import Table
from rich.text import Text

from ...analysis.results import Advice, Simulated
from ...analysis.stats.estimates import Estimate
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


def footnotes(advice: Advice) -> list[Block]:
    worth = f", worth {advice.effective_deals:,} after weighting" if advice.effective_deals < advice.deals else ""
    warnings = [line(f"Warning: {warning}", "yellow") for warning in advice.warnings]
    return [*warnings, line(f"From {plural(advice.deals, 'deal')}{worth}.", "dim"), *provenance(advice)]


def standings(advice: Advice) -> list[Block]:
    if advice.scores is None:
        return []
    aim = "Playing to win the game"
    if advice.hands_left is not None:
        aim += (
            f", with {plural(advice.hands_left, 'hand')} after this one" if advice.hands_left else ", in its last hand"
        )
    if has_partners(advice.rules):
        ours = advice.scores[advice.seat % 2]
        theirs = advice.scores[1 - advice.seat % 2]
        return [line(f"{aim}, with {ours:,} to their {theirs:,}.")]
    totals = [f"{score:.10g}" for score in advice.scores]
    totals[advice.seat] += " (you)"
    return [line(f"{aim}. Scores: {', '.join(totals)}.")]


def choice_headings(advice: Advice) -> tuple[str, ...]:
    return ("Game won", "Cost") if advice.aim == "win" else ("Cost",)


def choice_cells(row: Mapping[str, Any], is_best: bool, decimals: int) -> tuple[str, ...]:
    """What a choice gives up beside the best: points, or else its chance of winning the game."""
    if "win" in row:
        return percent(row["win"]), "best" if is_best else percent(row["win_cost"], 2)
    return ("best" if is_best else points(row["cost"], decimals),)


def too_close(rivals: Sequence[object]) -> list[Block]:
    text = f"Too close to call: {listing(rivals)} may be as good."
    return [line(text)] if rivals else []


def grouped(cards: Iterable[str], suit_of: Callable[[str], str]) -> str:
    """Cards in their order, with a wider gap between suits."""
    return "  ".join(" ".join(suit) for _, suit in groupby(cards, suit_of))
