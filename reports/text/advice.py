"""Advice on which card to play, as the terminal shows it for any game."""

from collections.abc import Iterator

from ...analysis.results import CardAdvice
from ...analysis.stats.frames import rows_of
from ...analysis.stats.wording import percent, points
from ..games import report_of
from ..layout.blocks import Block, choice_cells, choice_headings, footnotes, grid, line, standings, too_close
from ..layout.phrases import has_partners, score_heading, seat_name


def advice(result: CardAdvice) -> Iterator[Block]:
    game = report_of(result.rules)
    trumps = "no trumps" if result.trump == "none" else f"{result.trump} {game.trumps_verb} trumps"
    yield line(f"Hand: {game.hand_text(result.hand)}  ({trumps})")
    turn = f"to play after {' '.join(result.trick)}" if result.trick else "on lead"
    yield line(f"Seat {seat_name(result.seat, result.rules)}, {turn}. {game.progress(result)}")
    yield from standings(result)
    yield line()
    cards = rows_of(result.table)
    yield line(f"{game.order(result)}.", "bold")
    yield from too_close(result.too_close)
    yield line()
    decimals, sign = (1, "+") if has_partners(result.rules) else (2, "")
    rows = [
        (
            row["card"],
            percent(row["make"]),
            points(row["score"], decimals, sign=sign),
            *choice_cells(row, row["card"] == result.best, decimals),
        )
        for row in cards
    ]
    yield grid(("Card", "Bid made", score_heading(result.rules), *choice_headings(result)), rows, ("Card",))
    yield line()
    yield from footnotes(result)
