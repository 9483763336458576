"""The course of whole games of Oh Hell, for comparing variants."""

from collections.abc import Sequence

import numpy as np

from ....sims.engine.bits import each_seat
from ....sims.engine.compiler.jit import Ints
from ....sims.oh_hell.compiled.hand import BIDS, TRICKS
from ....sims.oh_hell.rules import OhHell
from ....sims.play.trials import GameBlock, PlayedHand
from ...studies.measures import Fractions


def measure(rules: OhHell, games: GameBlock, hands: Sequence[PlayedHand], totals: Ints) -> Fractions:
    claimed, tricks, zeros, zeros_made = np.zeros((4, len(games.length)), np.int64)
    made = np.zeros_like(games.totals)
    for hand in hands:
        bids = each_seat(hand.outcome[BIDS], rules.players)
        claimed[hand.at] += bids.sum(axis=0)
        tricks[hand.at] += each_seat(hand.outcome[TRICKS], rules.players).sum(axis=0)
        zeros[hand.at] += (bids == 0).sum(axis=0)
        zeros_made[hand.at] += (hand.results.made & (bids == 0)).sum(axis=0)
        made[:, hand.at] += hand.results.made
    return {
        "ties": (games.winners.sum(axis=0) > 1, 1),
        "bid_level": (claimed, tricks),
        "zero_bids": (zeros, rules.players * games.length),
        "zeros_made": (zeros_made, zeros),
        "seat_made": (made, games.length),
    }
