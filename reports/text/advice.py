"""Advice on which card to play, as the terminal shows it for any game."""

from collections.abc import Iterator

from ...analysis.results import CardAdvice, rows_in
from ...sims.play.seat_names import place_in_words
from ..games import report_of
from ..layout.blocks import (
    Block,
    chance_in,
    choice_cells,
    choice_headings,
    explanation,
    footnotes,
    grid,
    line,
    points_in,
    standings,
    too_close,
)
from ..layout.phrases import has_partners, score_heading


def advice(result: CardAdvice) -> Iterator[Block]:
    game = report_of(result.rules)
    yield line(f"{game.order(result)}.", "bold")
    yield from too_close(result.too_close)
    yield from explanation(result)
    yield line()
    trumps = "no trumps" if result.trump == "none" else f"{result.trump} {game.trumps_verb} trumps"
    yield line(f"Hand: {game.hand_text(result.hand)}  ({trumps})")
    turn = f"to play after {' '.join(result.trick)}" if result.trick else "on lead"
    yield line(f"You were {place_in_words(result.rules, result.seat)}, and are {turn}. {game.progress(result)}")
    yield from standings(result)
    yield line()
    cards = rows_in(result, "table")
    best = next(row for row in cards if row["card"] == result.best)
    decimals, sign = (1, "+") if has_partners(result.rules) else (2, "")
    rows = [
        (
            row["card"],
            chance_in(row, "make"),
            points_in(row, "score", decimals, sign),
            *choice_cells(result, row, best, decimals),
        )
        for row in cards
    ]
    made = f"{game.whose_bid(result).capitalize()} bid made"
    yield grid(("Card", made, score_heading(result.rules), *choice_headings(result)), rows, ("Card",))
    yield line()
    yield from footnotes(result)
