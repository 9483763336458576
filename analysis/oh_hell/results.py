"""The results of Oh Hell's commands. In a table, an estimate `x` has the columns `x`, `x_low` and `x_high`."""

from dataclasses import dataclass, field

import pandas as pd

from ..results import Advice, RulesSummary, Simulated
from ..stats.estimates import Estimate


@dataclass(frozen=True, kw_only=True, eq=False)
class OhHellSummary(RulesSummary):
    schedule: list[int]  # the size of each hand of a game
    trumps: list[str]  # and its trumps
    scores: dict[int, list[list[float]]]  # by hand size, bid and tricks taken
    lowest_wins: bool


@dataclass(frozen=True, kw_only=True, eq=False)
class OhHellHands(Simulated):
    """Single hands of one size, with each player keeping its seat."""

    hands: int
    cards: int
    trumps: str
    made: Estimate  # the share of all bids
    seats: pd.DataFrame  # seat, player, and the estimates made, score, bid and tricks
    bids: pd.DataFrame  # seat, bid, hands, and the estimates share and made


@dataclass(frozen=True, kw_only=True, eq=False)
class OhHellGames(Simulated):
    """Whole games, in which the deal rotates. Scores are a hand's; totals are a game's."""

    games: int
    hands: int
    dealer_cost: Estimate  # by how many points a hand the dealer does worse than the other seats' average
    seats: pd.DataFrame  # seat, and the estimates made and score
    people: pd.DataFrame  # person, player, and the estimates made, score, total and wins
    starts: pd.DataFrame  # seat in the first hand, and the estimates total and wins


@dataclass(frozen=True, kw_only=True, eq=False)
class OhHellAdvice(Advice):
    turn_up: str | None
    trump: str
    earlier_bids: list[int]
    barred: int | None  # by the hook
    best: int
    too_close: list[int]  # bids that these deals cannot tell from the best
    # bid, and the estimates make, score and cost; where the aim is to win, also win and win_cost
    table: pd.DataFrame = field(metadata={"json": "bids"})
    tricks: pd.DataFrame  # bid, tricks, and the estimate chance
