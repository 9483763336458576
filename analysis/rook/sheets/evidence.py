"""What a Rook sheet tells of how its group bids and plays."""

from functools import partial

import numpy as np

from ....sims.errors import InputError
from ....sims.players.player import Player
from ....sims.rook.rules import SEATS, Rook
from ...sheets.fitting import Evidence, Measures, Stratum
from .reading import Hand

_MEASURES = (
    "Winning bid",
    "Its distance from the group's mean",
    "Share of bids made",
    "Points that bidders took",
    "Share of deals thrown in",
)
_DEVIATIONS = {"boldness": 3.0, "bid_noise": 2.0, "card_noise": 0.1}
_MOST_MISSING = 0.05


def evidence(hands: list[Hand], rules: Rook) -> Evidence:
    """Few sheets list the deals that were thrown in, so their share counts only where one does."""
    if not all(hand.are_sides_fixed for hand in hands):
        raise InputError("A table can be fitted only to fixed partnerships, since tricklab plays no others.")
    contracts = [hand.contract for hand in hands if hand.contract and not hand.contract.is_moon]
    usable = [each for each in contracts if each.is_playable and each.bid in rules.bids]
    if 3 * len(usable) <= 2 * len(contracts):
        raise InputError(
            f"Only {len(usable):,} of the sheet's hands have a bid and a result that the rules {rules} allow, which is "
            "too few to fit a table to. Name your rules with `preset`."
        )
    thrown_in = sum(hand.is_thrown_in for hand in hands) if rules.all_pass == "throw-in" else 0
    figures = [(each.bid, each.is_made, each.took[0]) for each in usable] + [(0, False, 0)] * thrown_in
    bids, made, took = np.array(figures, np.float64).T
    mean_bid = float(np.mean([each.bid for each in usable]))
    seen = _measures(bids, made, took, mean_bid)
    if not thrown_in:
        seen[:, -1] = np.nan
    if np.isnan(took).mean() > _MOST_MISSING:  # they go missing after a set, so the rest would be no fair sample
        seen[:, -2] = np.nan
    return Evidence(_MEASURES, [Stratum(seen, partial(_played, rules, mean_bid))], _DEVIATIONS)


def _played(rules: Rook, mean_bid: float, people: Player, seed: int, deals: range) -> Measures:
    from ....sims.play.trials import play_deals
    from ....sims.rook.compiled.hand import BIDDER, IS_MADE, TAKEN, WINNING_BID

    outcome = play_deals(rules, None, [people] * SEATS, seed, deals).astype(np.float64)
    took = np.where(outcome[BIDDER] % 2 == 0, outcome[TAKEN], outcome[TAKEN + 1])
    return _measures(outcome[WINNING_BID], outcome[IS_MADE], took, mean_bid)


def _measures(bids: Measures, made: Measures, took: Measures, mean_bid: float) -> Measures:
    """A bid of 0 is a deal thrown in."""
    played = np.where(bids > 0, [bids, np.abs(bids - mean_bid), made, took], np.nan)
    return np.vstack([played, bids == 0]).T
