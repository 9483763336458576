"""Rook's results, as the terminal shows them."""

from collections.abc import Callable, Iterator
from typing import Any

from ...analysis.rook.results import NestAdvice, RookAdvice, RookGames, RookHands, RookSummary
from ...analysis.stats.estimates import Estimate
from ...analysis.stats.frames import rows_of
from ...analysis.stats.wording import percent, points
from ...sims.core.rules import expect
from ...sims.errors import listing, plural
from ...sims.rook.cards import NO_TRUMPS
from ...sims.rook.play import MOON, PASS
from ...sims.rook.rules import Rook
from ..layout.blocks import (
    Block,
    choice_cells,
    choice_headings,
    footnotes,
    grid,
    grouped,
    line,
    provenance,
    standings,
    too_close,
)
from ..layout.phrases import seat_name
from ..text.descriptions import rule_keys

# Chances of making a bid.
_EVEN = 0.5
_SAFE = 0.8
_NEAR = 10  # points of margin within which another exchange is worth showing
_LIKELY = 0.05  # the least chance of a colour or an ending that is worth naming
_COLUMNS: dict[str, tuple[str, str, str, str, Callable[[Estimate], str]]] = {
    "points": (
        "margin",
        "played_out",
        "Margin",
        "your side's points less theirs",
        lambda each: points(each, 1, sign="+"),
    ),
    "win": ("win", "win_played_out", "Game won", "your side's chance of it", percent),
}


def summary(result: RookSummary) -> Iterator[Block]:
    yield from rule_keys(result)
    yield line()
    yield line(f"{len(result.deck)} cards: {result.hand_size} each, and {result.nest_size} in the nest.")
    yield line(f"{result.points} points are in play, and bids run from {result.bids[0]} to {result.bids[-1]}.")


def hands(result: RookHands) -> Iterator[Block]:
    yield line(f"Rook: {plural(result.hands, 'hand')} dealt, {result.played:,} played", "bold")
    yield from _contracts(result)


def games(result: RookGames) -> Iterator[Block]:
    yield line(
        f"Rook: {plural(result.games, 'game')}; {plural(result.hands, 'hand')} dealt, {result.played:,} played", "bold"
    )
    if result.unfinished < result.games:
        yield line(f"A finished game took {points(result.length)} deals.")
    if result.unfinished:
        yield line(f"Unfinished after {result.most_hands} deals: {plural(result.unfinished, 'game')}.", "yellow")
    yield line()
    rows = [
        (
            row["person"],
            row["player"],
            percent(row["wins"]),
            points(row["total"], 1),
            percent(row["bidder"]),
            percent(row["made"]),
        )
        for row in rows_of(result.people)
    ]
    yield grid(("Person", "Player", "Side wins", "Side's total", "Is bidder", "Makes it"), rows, ("Person", "Player"))
    yield line()
    yield from _contracts(result)


def _contracts(result: RookHands) -> Iterator[Block]:
    yield line(f"{percent(result.thrown_in, 2)} of the hands were thrown in.")
    if not result.played:
        yield line("No player ever bid. A lower minimum_bid, or all_pass=dealer-takes, would get hands played.")
    else:
        yield line(
            f"The mean winning bid was {points(result.winning_bid)}. The bidders took {points(result.took)} points, "
            f"and were set {percent(result.set, 2)} of the time."
        )
        yield line()
        seats = [
            (
                seat_name(row["seat"], result.rules),
                percent(row["bidder"], 2),
                percent(row["made"], 2),
                points(row["score"]),
            )
            for row in rows_of(result.seats)
        ]
        yield grid(("Seat", "Is bidder", "Makes it", "Side's score"), seats, ("Seat",))
        yield line()
        bids = [(row["bid"], percent(row["share"], 2), percent(row["set"])) for row in rows_of(result.bids)]
        yield grid(("Winning bid", "Share", "Set"), bids)
    yield line()
    yield from provenance(result)


def advice(result: RookAdvice) -> Iterator[Block]:
    yield from _position(result)
    yield from verdict(result)
    yield from too_close(result.too_close)
    yield from _outlook(result)
    yield line()
    alone, played_out, heading, meaning, shown = _COLUMNS[result.aim]
    rows = [
        (
            row["bid"],
            percent(row["make"]),
            shown(row[alone]),
            shown(row[played_out]),
            percent(row["bought"]),
        )
        for row in rows_of(result.table)
    ]
    passing = result.pass_win or result.passing
    yield grid(
        ("Call", "Made", heading, "Played out", "Ends yours"),
        [("pass", "", "", shown(passing), ""), *rows] if passing else rows,
    )
    yield line()
    yield line(f"{heading} is {meaning}. Made and {heading} suppose that all the others then pass;")
    yield line("Played out lets the auction go on, your own calls too, and Ends yours is how often you then win it.")
    yield from footnotes(result)


def verdict(result: RookAdvice) -> Iterator[Block]:
    if result.passing is None:
        yield line(f"Bid {result.best}: the others have passed, so you must take it.", "bold")
        return
    bids = {row["bid"]: row for row in rows_of(result.table)}
    moon = bids.pop(MOON, {})
    if result.best == MOON:
        yield line(f"Call the moon: you would make it {percent(moon['make'], 0)} of the time.", "bold")
    elif result.best == PASS:
        if result.limit is None:
            yield line("Pass. That is worth more than holding the contract at any bid.", "bold")
        else:
            yield line("Pass. No bid does better once the others respond to it.", "bold")
            yield line(f"Only if they would let you have it, whatever they held, would a bid up to {result.limit} pay.")
    elif result.limit and int(result.best) <= result.limit:
        above = "even the highest bid beats passing"
        if result.limit < max(bids):
            above = "above that, passing now beats being left with it"
        yield line(f"Bid {result.best}. Your limit is {result.limit}: {above}.", "bold")
    else:
        yield from _past_the_limit(result, bids)


def _past_the_limit(result: RookAdvice, bids: dict[int, dict[str, Any]]) -> Iterator[Block]:
    """Such a bid gains only by what the others do next. It is a push if it would most likely fail."""
    best = bids[int(result.best)]
    worth = _COLUMNS[result.aim][1]
    passing = result.pass_win or result.passing
    left = f"it is left with you {best['bought'].value:.0%} of the time"
    if best["make"].value >= _EVEN:
        yield line(f"Bid {result.best}: you would make it {percent(best['make'], 0)} of the time.", "bold")
        yield line(f"Among these players a pass does well too. The bid gains on it when they bid on, and {left}.")
        return
    within = [bid for bid in bids if bid <= (result.limit or 0) and bids[bid][worth] > passing]
    sound = max(within, key=lambda bid: bids[bid][worth], default=None)
    limit = f"Your limit is {result.limit}." if result.limit else "No bid is worth being left with."
    yield line(f"Bid {result.best}, as a push. {limit}", "bold")
    yield line(
        f"The push relies on these players bidding on: {left}. At a table that may let you have it, "
        f"{f'bid {sound}' if sound else 'pass'}."
    )


def _outlook(result: RookAdvice) -> Iterator[Block]:
    """What a pass leads to, and what the cards can make whatever a pass is worth."""
    if endings := _likeliest(rows_of(result.after_pass), "ending"):
        yield line(
            f"If you pass, {endings}{f'; you win {percent(result.pass_win, 0)} of games' if result.pass_win else ''}."
        )
    bids = rows_of(result.table)
    even = [row for row in bids if row["make"].value >= _EVEN and row["bid"] != MOON]
    safe = [row for row in even if row["make"].value >= _SAFE]
    shown = {row["bid"]: row["make"] for row in (safe[-1:] + even[-1:] or bids[:1])}
    made = listing((f"{percent(make, 0)} at {bid}" for bid, make in shown.items()), "and")
    yield line(f"As the bidder, your chance of making it is {made}.")
    when = "" if expect(Rook, result.rules).trumps_first else ", once you see the nest"
    yield line(f"Likely trumps{when}: {_likeliest(rows_of(result.trumps), 'trump')}.")


def _likeliest(rows: list[dict[str, Any]], key: str) -> str:
    likely = sorted((row for row in rows if row["chance"].value >= _LIKELY), key=lambda row: -row["chance"].value)
    return listing(f"{row[key]} ({row['chance'].value:.0%})" for row in likely)


def nest(result: NestAdvice) -> Iterator[Block]:
    yield from _position(result)
    yield line(f"{exchange_order(result)}.", "bold")
    yield line(f"You then make {'the moon' if result.bid == MOON else result.bid} {percent(result.make)} of the time.")
    cost = "win_cost" if result.aim == "win" else "cost"
    every = rows_of(result.table)
    firsts = {row["trump"]: place for place, row in reversed(list(enumerate(every)))}.values()
    choices = [
        row
        for place, row in enumerate(every)
        if row["cost"].low < _NEAR or row[cost].low <= 0 or row["own"] or place in firsts
    ]
    yield from too_close([exchange_of(row) for row in choices[1:] if row[cost].low <= 0])
    for place, row in enumerate(choices):
        if row["own"]:
            price = f"{choice_cells(row, False, 1)[-1]} {'of games' if result.aim == 'win' else 'points'}"
            yield line(f"Your own idea, marked *, {f'costs {price}' if place else 'is the best'}.")
    yield line()
    rows = [
        (
            row["trump"] + (" *" if row["own"] else ""),
            " ".join(row["discards"]),
            percent(row["make"]),
            points(row["margin"], 1, sign="+"),
            *choice_cells(row, place == 0, 1),
        )
        for place, row in enumerate(choices)
    ]
    headings = "Trumps", "Put back" if result.discards else "", "Made", "Margin", *choice_headings(result)
    yield grid(headings, rows, headings[:2])
    yield line()
    if result.screened > len(every):
        yield line(f"These were picked from {result.screened:,} legal choices, and played again on fresh deals.", "dim")
    yield from footnotes(result)


def exchange_order(advice: NestAdvice) -> str:
    naming = "Name no trumps" if advice.trump == NO_TRUMPS else f"Name {advice.trump}"
    if not advice.discards:
        return naming
    cards = " ".join(advice.discards)
    return f"Put back {cards}" if expect(Rook, advice.rules).trumps_first else f"{naming}, and put back {cards}"


def exchange_of(row: dict[str, Any]) -> str:
    return f"{row['trump']}: {' '.join(row['discards'])}".rstrip(": ")


def hand_text(cards: list[str]) -> str:
    return grouped(cards, lambda card: card.rstrip("0123456789"))


def _position(result: RookAdvice | NestAdvice) -> Iterator[Block]:
    calls = f", after {', '.join(map(str, result.auction))}" if result.auction else ", first to call"
    yield line(f"Hand: {hand_text(result.hand)}")
    yield line(f"Seat {seat_name(result.seat, result.rules)}{calls}")
    yield from standings(result)
    yield line()
