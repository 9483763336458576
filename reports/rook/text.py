"""Rook's rules and simulations, as the terminal shows them."""

from collections.abc import Iterator

from ...analysis.rook.results import RookGames, RookHands, RookSummary
from ...analysis.stats.frames import rows_of
from ...analysis.stats.wording import percent, points
from ...sims.errors import plural
from ..layout.blocks import Block, grid, line, provenance
from ..layout.phrases import ordinal, seat_name
from ..text.descriptions import rule_keys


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
            ordinal(row["person"]),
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
