"""The results of Oh Hell's commands. In a table, an estimate `x` has the columns `x`, `x_low` and `x_high`."""

from __future__ import annotations

from ...sims.oh_hell.rules import MOST_PLAYERS
from ..results import BidAdvice, RulesSummary, Simulation
from ..stats import lazy_pandas as pd
from ..stats.estimates import Estimate
from ..studies.results import HandStudy, Study


class OhHellSummary(RulesSummary):
    schedule: list[int]  # the size of each hand of a game
    trumps: list[str]  # and its trumps
    scores: dict[int, list[list[float]]]  # by hand size, bid and tricks taken, before any doubling
    lowest_wins: bool
    deck: list[str]


class OhHellHands(Simulation):
    """Single hands of one size, with each player keeping its seat."""

    cards: int
    trumps: str
    made: Estimate  # the share of all bids
    seats: pd.DataFrame  # seat, player, and the estimates made, score, bid and tricks
    bids: pd.DataFrame  # seat, bid, hands, and the estimates share and made


class OhHellGames(Simulation):
    """Whole games, in which the deal rotates. Scores are a hand's; totals are a game's."""

    games: int
    unfinished: int  # games that never reached their target, or whose tie was never broken; each counts as shared
    dealer_cost: Estimate  # by how many points a hand the dealer does worse than the other seats' average
    seats: pd.DataFrame  # seat, and the estimates made and score
    people: pd.DataFrame  # person, player, and the estimates made, score, total and wins
    starts: pd.DataFrame  # seat in the first hand, and the estimates total and wins


class OhHellAdvice(BidAdvice):
    """Its `table` has make, score and cost; where the aim is to win, also win and win_cost."""

    turn_up: str | None
    trump: str  # "turn-up" where the card is turned only after the bids
    seen: list[str]  # in the forehead hand, the others' cards in bidding order
    earlier_bids: list[int]
    barred: int | None  # by the hook; the over-hook bars every lower bid too
    tricks: pd.DataFrame  # bid, tricks, and the estimate chance


class OhHellBids(HandStudy):
    kind = "oh-hell-bids"
    topics = "hand-size", "table-size", "seat", "bid", "tricks", "total", "hook", "players"

    made: Estimate
    by_table: pd.DataFrame
    by_table_and_cards: pd.DataFrame
    by_cards: pd.DataFrame
    by_seat: pd.DataFrame
    by_person: pd.DataFrame
    by_bid: pd.DataFrame
    by_cards_and_bid: pd.DataFrame
    by_cards_seat_and_bid: pd.DataFrame
    bids_and_tricks: pd.DataFrame
    by_total: pd.DataFrame
    hook: pd.DataFrame


class OhHellTrumps(HandStudy):
    kind = "oh-hell-trumps"
    topics = "cards", "trump-length", "worth", "no-trumps", "turn-up"

    card_wins: pd.DataFrame
    trump_length: pd.DataFrame
    voids: pd.DataFrame
    worth: pd.DataFrame
    turn_up: pd.DataFrame
    no_trumps: pd.DataFrame


class OneCard(Study):
    kind = "one-card"
    topics = tuple(f"one-card-{players}" for players in range(2, MOST_PLAYERS + 1))

    trumps: str
    seats: pd.DataFrame
    chart: pd.DataFrame
    thresholds: pd.DataFrame
    strategy: pd.DataFrame
