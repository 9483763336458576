"""Oh Hell's results, as the terminal shows them."""

from collections.abc import Iterator
from heapq import nlargest

from ...analysis.oh_hell.results import OhHellAdvice, OhHellGames, OhHellHands, OhHellSummary
from ...analysis.results import rows_in
from ...analysis.stats.frames import rows_of
from ...analysis.stats.wording import percent, points
from ...sims.errors import plural
from ...sims.games import game_of
from ...sims.oh_hell.cards import DECK, NO_TRUMPS, RANK_NAMES, suit_of
from ...sims.oh_hell.rules import MOST_DEALS, TURN_UP, OhHell, is_open_ended, ranks_in
from ...sims.play.seat_names import place_in_words
from ..layout.blocks import (
    Block,
    chance_in,
    choice_cells,
    choice_headings,
    decimals_for,
    explanation,
    footnotes,
    grid,
    grouped,
    line,
    made_how_often,
    points_in,
    provenance,
    standings,
    too_close,
)
from ..layout.phrases import ordinal, score_heading, seat_name
from ..text.descriptions import rule_keys

_SCORES_SHOWN = 5  # the largest hand whose score table is printed
_LIKELY = 0.1  # the least chance of a trick count that is worth naming


def summary(result: OhHellSummary) -> Iterator[Block]:
    rules = result.rules
    assert isinstance(rules, OhHell)
    yield from rule_keys(result)
    yield line()
    whole = "The schedule" if is_open_ended(rules) else "A game"
    yield line(f"{whole} has {plural(len(result.schedule), 'hand')}: {' '.join(map(str, result.schedule))}")
    if len(result.deck) < len(DECK):
        yield line(f"The deck has {len(result.deck)} cards, from the {RANK_NAMES[-len(ranks_in(rules))]} up.")
    yield line(f"Trumps: {' '.join(result.trumps) if len(set(result.trumps)) > 1 else result.trumps[0]}")
    scoring = rules.scoring
    winning = "lowest" if result.lowest_wins else "highest"
    yield line(
        f"Points for bid b and t tricks, d apart: made {scoring.made}; made zero {scoring.made_zero}; took more "
        f"{scoring.took_more}; took fewer {scoring.took_fewer}. The {winning} total wins."
    )
    if rules.doubled_suit != "none":
        yield line(f"They double when {rules.doubled_suit} are trumps.")
    cards = max((size for size in result.scores if size <= _SCORES_SHOWN), default=min(result.scores))
    yield line()
    headings = [f"With {plural(cards, 'card')}", *(f"took {tricks}" for tricks in range(cards + 1))]
    yield grid(
        headings, ([f"bid {bid}", *(f"{each:.10g}" for each in row)] for bid, row in enumerate(result.scores[cards]))
    )


def hands(result: OhHellHands) -> Iterator[Block]:
    trumps = {TURN_UP: "a card turned for trumps", "none": "no trumps"}.get(result.trumps, f"{result.trumps} trumps")
    yield line(f"Oh Hell: {plural(result.hands, 'hand')} of {plural(result.cards, 'card')}, {trumps}", "bold")
    seats = rows_of(result.seats)
    made = decimals_for((row["made"] for row in seats), 100)
    score = decimals_for(row["score"] for row in seats)
    yield line(f"{percent(result.made, made)} of all bids were made.")
    yield line()
    yield grid(
        ("Seat", "Player", "Bids made", score_heading(result.rules), "Mean bid"),
        (
            (
                seat_name(row["seat"], result.rules),
                row["player"],
                percent(row["made"], made),
                points(row["score"], score),
                points(row["bid"], score),
            )
            for row in seats
        ),
        ("Seat", "Player"),
    )
    yield line()
    yield from provenance(result)


def games(result: OhHellGames) -> Iterator[Block]:
    yield line(f"Oh Hell: {plural(result.games, 'game')}, {plural(result.hands, 'hand')}", "bold")
    if result.unfinished:
        yield line(f"Unfinished after {MOST_DEALS} deals, and shared: {plural(result.unfinished, 'game')}.", "yellow")
    people = rows_of(result.people)
    size = len(result.players)
    yield grid(
        ("Person", "Player", "Games won", "Total", "Bids made"),
        (
            (ordinal(row["person"]), row["player"], percent(row["wins"]), points(row["total"]), percent(row["made"], 2))
            for row in people
        ),
        ("Person", "Player"),
    )
    yield line()
    yield grid(
        ("Seat", "Bids made", score_heading(result.rules), "Games won, starting here"),
        (
            (
                seat_name(row["seat"], result.rules),
                percent(row["made"], 2),
                points(row["score"], 3),
                percent(start["wins"]),
            )
            for row, start in zip(rows_of(result.seats), rows_of(result.starts), strict=True)
        ),
        ("Seat",),
    )
    yield line()
    yield line(f"Dealing costs {points(result.dealer_cost)} points a hand, beside the other seats.")
    first = percent(rows_of(result.starts)[game_of(result.rules).dealer(result.rules)]["wins"])
    yield line(f"The first dealer wins {first} of the games, where a fair share is {1 / size:.1%}.")
    if len(set(result.players)) > 1:
        yield line("People sit clockwise, so each bids and plays just after the one above.")
    yield from provenance(result)


def advice(result: OhHellAdvice) -> Iterator[Block]:
    bids = {row["bid"]: row for row in rows_in(result, "table")}
    best = bids[result.best]
    worth = f"for {points_in(best, 'score')} points"
    if result.aim == "win":
        worth = f"and wins {chance_in(best, 'win')} of games"
    yield line(f"Bid {result.best}: it is {made_how_often(best)}, {worth}.", "bold")
    yield from too_close(result.too_close)
    yield from explanation(result, "a bid of {}".format)
    yield line()
    yield from _position(result)
    yield line()
    rows: list[tuple[object, ...]] = [
        (
            bid,
            chance_in(row, "make"),
            points_in(row, "score"),
            *choice_cells(result, row, best, 2),
            _likely_tricks(result, bid),
        )
        for bid, row in bids.items()
    ]
    headings = "Made", score_heading(result.rules), *choice_headings(result)
    for bid in barred_bids(result):
        rows.insert(bid, (bid, *"-" * len(headings), "barred by the hook"))
    yield grid(("Bid", *headings, "Likely tricks"), rows, ("Likely tricks",))
    yield line()
    yield from footnotes(result)


def _position(result: OhHellAdvice) -> Iterator[Block]:
    unnamed = {NO_TRUMPS: "no trumps", TURN_UP: "trumps are turned after the bids"}
    trumps = unnamed.get(result.trump, f"{result.trump} are trumps")
    turned = f"{result.turn_up} was turned up, so " if result.turn_up else ""
    cards = f"You see: {' '.join(result.seen)}" if result.seen else f"Hand: {hand_text(result.hand)}"
    yield line(f"{cards}  ({turned}{trumps})")
    place = f"Of {len(result.players)} players you are {place_in_words(result.rules, result.seat)}"
    earlier = f", after {'bids' if result.earlier_bids[1:] else 'a bid'} of {', '.join(map(str, result.earlier_bids))}"
    yield line(f"{place}{earlier if result.earlier_bids else ''}.")
    yield from standings(result)


def barred_bids(result: OhHellAdvice) -> list[int]:
    return (
        []
        if result.barred is None
        else sorted(set(range(result.barred + 1)) - {row["bid"] for row in rows_in(result, "table")})
    )


def _likely_tricks(result: OhHellAdvice, bid: int) -> str:
    chances = {row["tricks"]: row["chance"].value for row in rows_in(result, "tricks") if row["bid"] == bid}
    likeliest = sorted(nlargest(3, chances, key=chances.__getitem__))
    return ", ".join(f"{tricks} ({chances[tricks]:.0%})" for tricks in likeliest if chances[tricks] >= _LIKELY)


def hand_text(cards: list[str]) -> str:
    return grouped(cards, suit_of)
