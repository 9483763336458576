"""The course of whole games of Rook, for comparing variants."""

from collections.abc import Sequence

import numpy as np

from ....sims.engine.compiler.jit import Ints
from ....sims.play.trials import GameBlock, PlayedHand
from ....sims.rook.compiled import runs
from ....sims.rook.compiled.hand import WINNING_BID
from ....sims.rook.rules import SEATS, Rook
from ...studies.measures import Fractions


def measure(rules: Rook, games: GameBlock, hands: Sequence[PlayedHand], totals: Ints) -> Fractions:
    rows = runs.game_rows(rules, games, hands)[0]
    played = rows[runs.PLAYED]
    cheapest = np.zeros_like(played)
    for hand in hands:
        cheapest[hand.going] += hand.outcome[WINNING_BID] == rules.minimum_bid
    is_tied = games.winners.all(axis=0)
    if rules.target != "none" and rules.going_out == "anyone":
        is_tied |= ((totals[:, 0] == totals[:, 1]) & (totals[:, 0] >= rules.target)).any(axis=0)
    return {
        "ties": (is_tied, 1),
        "bid_level": (rows[runs.BIDS], rules.points_in_play * played),
        "winning_bid": (rows[runs.BIDS], played),
        "at_minimum": (cheapest, played),
        "thrown_in": (games.length - played, games.length),
        "unfinished": (1 - rows[runs.FINISHED], 1),
        "seat_made": (rows[runs.MADE : runs.MADE + SEATS], rows[runs.BOUGHT : runs.BOUGHT + SEATS]),
    }
