"""Advice on which card to play, as the terminal shows it for either game."""

from collections.abc import Iterator

from ...analysis.results import CardAdvice
from ...analysis.stats.frames import rows_of
from ...analysis.stats.wording import percent, points
from ...sims.errors import plural
from ...sims.rook.rules import Rook
from ..layout.blocks import Block, choice_cells, choice_headings, footnotes, grid, line, standings, too_close
from ..layout.choices import order_of
from ..layout.phrases import seat_name
from ..oh_hell import text as oh_hell
from ..rook import text as rook


def advice(result: CardAdvice) -> Iterator[Block]:
    is_rook, seats = isinstance(result.rules, Rook), len(result.players)
    trumps = "no trumps" if result.trump == "none" else f"{result.trump} {'is' if is_rook else 'are'} trumps"
    yield line(f"Hand: {(rook if is_rook else oh_hell).hand_text(result.hand)}  ({trumps})")
    turn = f"to play after {' '.join(result.trick)}" if result.trick else "on lead"
    if is_rook:
        side = ("You", "They", "Your partner", "They")[(result.bidder - result.seat) % seats]
        progress, score = f"{side} bid {result.bid}, and that side has {result.taken} in tricks.", "Margin"
    else:
        progress, score = (
            f"You bid {result.bid}, and have {plural(result.taken, 'trick')}.",
            oh_hell.score_heading(result),
        )
    yield line(f"Seat {seat_name(result.seat, seats)}, {turn}. {progress}")
    yield from standings(result)
    yield line()
    cards = rows_of(result.table)
    yield line(f"{order_of(result)}.", "bold")
    yield from too_close(result.too_close)
    yield line()
    decimals, sign = (1, "+") if is_rook else (2, "")
    rows = [
        (
            row["card"],
            percent(row["make"]),
            points(row["score"], decimals, sign=sign),
            *choice_cells(row, row["card"] == result.best, decimals),
        )
        for row in cards
    ]
    yield grid(("Card", "Bid made", score, *choice_headings(result)), rows, ("Card",))
    yield line()
    yield from footnotes(result)
