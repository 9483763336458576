"""What is measured in whole games, to compare variants. But for the winning bid, no measure is in points."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ...sims.games import GAMES

# For each measure, what each game adds above the line and below it. Seats' measures have a row for each.
Fractions = dict[str, tuple[Any, Any]]


class Measure(NamedTuple):
    name: str  # as a sentence has it
    label: str  # and as a table or an axis does
    is_share: bool = True


MEASURES = {
    "skill": Measure("skill", "Games won by the stronger player"),
    "lift": Measure("skill", "The same, from 0% at chance to 100% at always"),
    "underdog": Measure("the weaker player's wins", "Games won by one weaker player among stronger"),
    "underdog_behind": Measure(
        "how far the weaker player trails", "How far it ends behind the winner, in stakes", False
    ),
    "never_bidding": Measure("the games won by never bidding", "Games won by never bidding"),
    "never_bidding_edge": Measure("how well never bidding scores", "Edge of never bidding, in stakes a hand", False),
    "dealer_edge": Measure("how the dealer fares", "Dealer's edge, in stakes a hand", False),
    "first_dealer": Measure("how the first dealer fares", "First dealer's wins, less a fair share"),
    "comebacks": Measure("comebacks", "Games won from behind at halfway"),
    "from_last": Measure("wins from last place", "Games won from last place at halfway"),
    "lead_changes": Measure("changes of leader", "Changes of leader in a game", False),
    "settled": Measure("when the winner is settled", "Share played until the winner leads for good"),
    "ties": Measure("ties", "Games that end level at the top"),
    "spread": Measure("the spread of scores", "From first to last at the end, in stakes", False),
    "length": Measure("the length of a game", "Deals in a game", False),
    "made": Measure("bids made", "Bids made"),
    "bid_level": Measure("how high players bid", "Bids, as a share of what can be taken"),
    "zero_bids": Measure("how often zero is bid", "Bids that are zero"),
    "zeros_made": Measure("how often zero is made", "Bids of zero made"),
    "winning_bid": Measure("the winning bid", "Mean winning bid", False),
    "at_minimum": Measure("contracts bought at the minimum", "Contracts bought at the minimum bid"),
    "thrown_in": Measure("deals thrown in", "Deals thrown in"),
    "unfinished": Measure("unfinished games", "Games that never finish"),
}
# For each measure that gets a finding, what is said of the variant where it is highest.
SAID = {
    "underdog": "A weaker player wins more games",
    "underdog_behind": "A weaker player ends further behind",
    "never_bidding": "Never bidding wins more games",
    "never_bidding_edge": "Never bidding scores better",
    "dealer_edge": "The dealer does better",
    "first_dealer": "The first dealer does better",
    "comebacks": "Comebacks are commoner",
    "from_last": "More games are won from last place",
    "lead_changes": "The lead changes more often",
    "settled": "The winner is settled later",
    "ties": "Ties are commoner",
    "spread": "Scores spread wider",
    "length": "Games last longer",
    "thrown_in": "More deals are thrown in",
    "at_minimum": "More contracts go for the minimum bid",
    "made": "Bids succeed more often",
    "bid_level": "Players bid higher",
}
# Those that are a chance, and not merely shown as a percentage.
CHANCES = {name for name, each in MEASURES.items() if each.is_share} - {"lift", "first_dealer", "bid_level"}


def worded(text: str, game: str) -> str:
    """With never bidding called what it is in this game."""
    idle = GAMES[game].least_bid
    return text.replace("never bidding", idle).replace("Never bidding", idle.capitalize())


def course(totals: NDArray[np.int64], winners: NDArray[np.bool], length: NDArray[np.int64], stake: float) -> Fractions:
    """From the totals after each hand as [hand, side, game], higher being better. They stand still once a game ends."""
    leads = totals == totals.max(axis=1, keepdims=True)
    is_won = (np.arange(len(totals))[:, None] >= length - 1) & winners.any(axis=0)
    leads = np.where(is_won[:, None], winners, leads)  # under some rules, a side can win from behind
    leader = np.where(leads.sum(axis=1) == 1, leads.argmax(axis=1), -1)
    wins = leads[-1] / leads[-1].sum(axis=0)
    games = np.ones(len(length))
    halfway = totals[np.maximum(length // 2 - 1, 0), :, np.arange(len(length))].T
    behind = halfway < halfway.max(axis=0)
    changes = 0 * games
    latest = leader[0]
    settled = games
    for number, now in enumerate(leader):
        changes = changes + ((now != latest) & (now >= 0) & (latest >= 0))
        latest = np.where(now >= 0, now, latest)
        settled = np.where(now != leader[-1], number + 2, settled)
    return {
        "start_wins": (wins, games),
        "comebacks": ((wins * behind).sum(axis=0), games),
        "from_last": ((wins * behind * (halfway == halfway.min(axis=0))).sum(axis=0), games),
        "lead_changes": (changes, games),
        "settled": (np.where(leader[-1] < 0, 1, settled / length), games),
        "spread": (np.ptp(totals[-1], axis=0) / stake, games),
        "length": (length, games),
    }
