"""What an Oh Hell sheet tells of how its group bids and plays."""

from collections import defaultdict
from functools import partial
from math import nan

import numpy as np

from ....sims.errors import InputError
from ....sims.oh_hell.rules import MOST_PLAYERS, OhHell
from ....sims.players.player import Player
from ...sheets.fitting import Evidence, Measures, Stratum
from .checks import Hand
from .settings import Setting, settings_of

_MEASURES = (
    "Bids less the tricks, a hand",
    "Gap between bids and tricks, a hand",
    "Share of bids made",
    "Tricks off, a bid",
)
_DEVIATIONS = {"boldness": 0.2, "bid_noise": 0.12, "card_noise": 0.1}


def evidence(hands: list[Hand], rules: OhHell) -> Evidence:
    alike = defaultdict[Setting, list[Hand]](list)
    for hand, setting in zip(hands, settings_of(hands, rules), strict=True):
        if setting and len(hand.entries) == hand.players:
            alike[setting].append(hand)
    strata = [Stratum(_seen(some, setting), partial(_played, setting)) for setting, some in alike.items()]
    if not (strata := [each for each in strata if not np.isnan(each.seen).all()]):
        raise InputError(
            "No hand can be fitted to. That needs a hand's cards and everyone's bid or result, at a table of 2 to "
            f"{MOST_PLAYERS} players with one deck."
        )
    return Evidence(_MEASURES, strata, _DEVIATIONS)


def _seen(hands: list[Hand], setting: Setting) -> Measures:
    """A bid that only a score tells is a bid made, so such bids are no fair sample."""
    figures = [
        [
            (entry.bid if entry.line.cell("bid", entry.owner) else nan, entry.tricks, entry.is_made)
            for entry in hand.entries
        ]
        for hand in hands
    ]
    bids, tricks, made = np.array(figures, np.float64).T
    is_counted = [all(entry.line.cell("tricks", entry.owner) for entry in hand.entries) for hand in hands]
    return _measures(setting[1].cards, bids, np.where(is_counted, tricks, nan), made)


def _played(setting: Setting, people: Player, seed: int, deals: range) -> Measures:
    from ....sims.engine.bits import each_seat
    from ....sims.oh_hell.compiled.hand import BIDS, TRICKS
    from ....sims.play.trials import play_deals

    rules, round_ = setting
    outcome = play_deals(rules, round_, [people] * rules.players, seed, deals)
    bids, tricks = (each_seat(outcome[row], rules.players).astype(np.float64) for row in (BIDS, TRICKS))
    return _measures(round_.cards, bids, tricks, (bids == tricks).astype(np.float64))


def _measures(cards: int, bids: Measures, tricks: Measures, made: Measures) -> Measures:
    """From arrays of [seat, hand]."""
    over = bids.sum(axis=0) - cards
    return np.stack([over, np.abs(over), made.mean(axis=0), np.abs(bids - tricks).mean(axis=0)], axis=1)
