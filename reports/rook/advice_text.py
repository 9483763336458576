"""Advice on Rook's auction and nest, as the terminal shows it."""

from collections.abc import Iterator
from typing import Any

from ...analysis.results import rows_in
from ...analysis.rook.results import NestAdvice, RookAdvice
from ...analysis.stats.estimates import Estimate
from ...analysis.stats.wording import percent, points
from ...sims.core.rules import expect
from ...sims.errors import listing
from ...sims.play.seat_names import place_in_words
from ...sims.rook.cards import NO_TRUMPS
from ...sims.rook.play import MOON, PASS, Call
from ...sims.rook.rules import Rook
from ..layout.blocks import (
    Block,
    chance_in,
    choice_cells,
    choice_headings,
    explanation,
    footnotes,
    grid,
    grouped,
    line,
    made_how_often,
    points_in,
    standings,
    too_close,
)

_NEAR = 10  # points of margin within which another exchange is worth showing
_LIKELY = 0.05  # the least chance of a colour that is worth naming
_SLIGHT = 0.5  # points of margin that going past the limit may cost and not be worth a warning
_COLUMNS = {"points": ("up_to", "played_out", "margin"), "win": ("win_up_to", "win_played_out", "win")}


def advice(result: RookAdvice) -> Iterator[Block]:
    yield line(verdict(result), "bold")
    yield from explanation(result, call_in_words)
    yield line()
    yield from _position(result)
    when = "" if expect(Rook, result.rules).trumps_first else ", once you see the nest"
    trumps = sorted(rows_in(result, "trumps"), key=lambda row: -row["chance"].value)
    likely = (f"{row['trump']} ({row['chance'].value:.0%})" for row in trumps if row["chance"].value >= _LIKELY)
    yield line(f"Likely trumps{when}: {listing(likely)}.")
    yield line()
    to_win = result.aim == "win"
    rows = [
        (
            row["bid"],
            *(chance_in(row, key) if to_win else points_in(row, key, 1, "+") for key in _COLUMNS[result.aim]),
            chance_in(row, "make"),
        )
        for row in rows_in(result, "table")
    ]
    if worth := passing(result):
        rows.insert(0, (PASS, _of_a_pass(worth, result), "", "", ""))
    yield grid(("Bid", "Going up to it", "Jumping to it", "If all pass", "Made then"), rows)
    yield line()
    measure = "your side's chance of winning the game" if to_win else "the margin: your side's points less theirs"
    yield line(f"The first three figures are {measure}.")
    yield line("Going up to a bid, you outbid the opponents by the least step. After a jump, the auction goes on.")
    yield line("The last two suppose that the others pass whatever they hold, which flatters a weak hand.")
    yield from footnotes(result)


def passing(result: RookAdvice) -> Estimate | None:
    return result.pass_win if result.aim == "win" else result.passing


def _of_a_pass(worth: Estimate, result: RookAdvice) -> str:
    if any(row["ending"] == "it is thrown in" and row["chance"].value == 1 for row in rows_in(result, "after_pass")):
        return f"{worth.value:.1%}" if result.aim == "win" else "0"
    return percent(worth) if result.aim == "win" else points(worth, 1, sign="+")


def call_order(result: RookAdvice) -> str:
    if isinstance(result.best, str):
        return "Pass" if result.best == PASS else "Call the moon"
    if result.passing is not None and (result.limit is None or result.best > result.limit):
        return f"Bid {result.best}{'' if result.best == rows_in(result, 'table')[0]['bid'] else ' at once'}"
    return f"Bid {result.best}" if result.best == result.limit else f"Bid {result.best}, and go up to {result.limit}"


def verdict(result: RookAdvice) -> str:
    order = call_order(result)
    if result.passing is None:
        return f"{order}: the others have passed, so you must take it."
    if result.best == MOON:
        return f"{order}: it is {made_how_often(rows_in(result, 'table')[-1])}."
    if result.best == PASS or result.limit is None or int(result.best) > result.limit:
        return f"{order}."
    if result.best != result.limit:
        return f"Bid {result.best}. Your limit is {result.limit}: outbid the opponents by the least step, up to that."
    at_limit, *higher = (row["up_to"].value for row in rows_in(result, "table") if row["bid"] != MOON)
    is_unopposed = all(at_limit - each < _SLIGHT for each in higher)
    return f"{order}. Your limit is {result.limit}: {'no more is needed' if is_unopposed else 'go no higher'}."


def call_in_words(call: Call) -> str:
    return {PASS: "a pass", MOON: "the moon"}.get(str(call), "bidding")


def nest(result: NestAdvice) -> Iterator[Block]:
    every = rows_in(result, "table")
    best = every[0]
    bid = "the moon" if result.bid == MOON else f"your bid of {result.bid}"
    yield line(f"{exchange_order(result)}: {bid} is then {made_how_often(best)}.", "bold")
    firsts = {row["trump"]: place for place, row in reversed(list(enumerate(every)))}.values()
    choices = [
        row
        for place, row in enumerate(every)
        if row["cost"].low < _NEAR or _may_be_best(result, row) or row["own"] or place in firsts
    ]
    yield from too_close([exchange_of(row) for row in choices[1:] if _may_be_best(result, row)])
    yield from explanation(result, exchange_in_words)
    for row in choices:
        if row["own"]:
            yield line(f"Your own idea, marked *, {_beside_the_best(result, row, best)}.")
    yield line()
    yield from _position(result)
    yield line()
    rows = [
        (
            row["trump"] + (" *" if row["own"] else ""),
            " ".join(row["discards"]),
            chance_in(row, "make"),
            points_in(row, "margin", 1, "+"),
            *choice_cells(result, row, best, 1),
        )
        for row in choices
    ]
    headings = "Trumps", "Put back" if result.discards else "", "Made", "Margin", *choice_headings(result)
    yield grid(headings, rows, headings[:2])
    yield line()
    if result.screened > len(every):
        yield line(f"These were picked from {result.screened:,} legal choices, and played again on fresh deals.", "dim")
    yield from footnotes(result)


def _may_be_best(advice: NestAdvice, row: dict[str, Any]) -> bool:
    return bool(row["win_cost" if advice.aim == "win" else "cost"].low <= 0)


def _beside_the_best(advice: NestAdvice, row: dict[str, Any], best: dict[str, Any]) -> str:
    if row is best:
        return "is the best"
    if _may_be_best(advice, row):
        return "may be as good as the best"
    return f"costs {choice_cells(advice, row, best, 1)[-1]} {'of games' if advice.aim == 'win' else 'points'}"


def exchange_in_short(advice: NestAdvice) -> str:
    """One who has chosen other trumps than the best is told first what to put back with those."""
    best, *others = rows_in(advice, "table")
    own = next((row for row in others if row["own"] and row["trump"] != advice.trump and row["discards"]), None)
    if own is None:
        return f"{exchange_order(advice)}: the bid is then {made_how_often(best)}."
    trumps = "no trumps" if own["trump"] == NO_TRUMPS else f"{own['trump']} as trumps"
    return (
        f"With {trumps}, put back {' '.join(own['discards'])}: the bid is then {made_how_often(own)}. "
        f"That {_beside_the_best(advice, own, best)}. The best is {exchange_in_words(best)}."
    )


def exchange_order(advice: NestAdvice) -> str:
    naming = "Name no trumps" if advice.trump == NO_TRUMPS else f"Name {advice.trump}"
    if not advice.discards:
        return naming
    cards = " ".join(advice.discards)
    return f"Put back {cards}" if expect(Rook, advice.rules).trumps_first else f"{naming}, and put back {cards}"


def exchange_of(row: dict[str, Any]) -> str:
    return f"{row['trump']}: {' '.join(row['discards'])}".rstrip(": ")


def exchange_in_words(move: str | dict[str, Any]) -> str:
    trump = move if isinstance(move, str) else move["trump"]
    naming = f"naming {'no trumps' if trump == NO_TRUMPS else trump}"
    return naming if isinstance(move, str) else f"{naming} and putting back {' '.join(move['discards'])}"


def hand_text(cards: list[str]) -> str:
    return grouped(cards, lambda card: card.rstrip("0123456789x"))


def _position(result: RookAdvice | NestAdvice) -> Iterator[Block]:
    calls = f" The calls: {', '.join(map(str, result.auction))}." if result.auction else ""
    yield line(f"Hand: {hand_text(result.hand)}")
    yield line(f"You are {place_in_words(result.rules, result.seat)}.{calls}")
    yield from standings(result)
