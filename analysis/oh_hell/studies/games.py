"""The course of whole games of Oh Hell, for comparing variants."""

from collections.abc import Sequence

import numpy as np

from ....sims.engine.bits import each_seat
from ....sims.engine.compiler.jit import Ints
from ....sims.oh_hell.compiled.hand import BIDS
from ....sims.oh_hell.rules import OhHell
from ....sims.play.trials import GameBlock, PlayedHand
from ...studies.measures import Fractions


def measure(rules: OhHell, games: GameBlock, hands: Sequence[PlayedHand], totals: Ints) -> Fractions:
    bids = np.array([each_seat(hand.outcome[BIDS], rules.players) for hand in hands])  # as [hand, seat, game]
    made = np.array([hand.results.made for hand in hands])
    zeros = (bids == 0).sum(axis=(0, 1))
    return {
        "ties": (games.winners.sum(axis=0) > 1, 1),
        "bid_level": (bids.sum(axis=(0, 1)), sum(cards for cards, _ in rules.rounds)),
        "zero_bids": (zeros, rules.players * games.length),
        "zeros_made": ((made & (bids == 0)).sum(axis=(0, 1)), zeros),
        "seat_made": (made.sum(axis=0), games.length),
    }
