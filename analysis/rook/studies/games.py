"""The course of whole games of Rook, for comparing variants."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from ....sims.engine.batch import Batch
from ....sims.engine.compiler.jit import Ints
from ....sims.engine.table import Table, play_plainly
from ....sims.players.player import Player
from ....sims.rook.compiled import runs
from ....sims.rook.compiled.hand import WINNING_BID
from ....sims.rook.rules import SEATS, Rook
from ...studies.measures import Fractions, course


def measure(rules: Rook, people: Sequence[Player], stake: float, seed: int, games: range) -> Fractions:
    history: list[Ints] = []
    cheapest = np.zeros(len(games), np.int64)

    def play(table: Table, keys: Ints, going: Any, first: Ints, standings: Ints) -> Batch:
        batch = play_plainly(table, keys, going, first, standings)
        cheapest[going] += batch.outcome[WINNING_BID] == rules.minimum_bid
        return batch

    rows, ones = runs.game_rows(rules, people, seed, games, history, play)[0], np.ones(len(games), np.int64)
    # The sides as they sat in the first hand, so that the second is the first dealer's.
    totals = np.where(runs.starters(seed, games) % 2, np.array(history)[:, ::-1], history)
    dealt, played, found = rows[runs.DEALT], rows[runs.PLAYED], course(totals, rows[runs.DEALT], stake)
    wins, is_level = found["start_wins"][0], totals[:, 0] == totals[:, 1]
    del found["from_last"]  # with two sides, it is the comebacks
    return found | {
        "start_wins": (np.tile(wins, (2, 1)), ones),
        "dealer_edge": ((rows[runs.POINTS + 1] - rows[runs.POINTS]) / stake, dealt),
        "first_dealer": (wins[1] - 1 / 2, ones),
        "ties": ((is_level & (totals[:, 0] >= rules.target)).any(axis=0), ones),
        "made": (played - rows[runs.SET], played),
        "bid_level": (rows[runs.BIDS], rules.points_in_play * played),
        "winning_bid": (rows[runs.BIDS], played),
        "at_minimum": (cheapest, played),
        "thrown_in": (dealt - played, dealt),
        "unfinished": (1 - rows[runs.FINISHED], ones),
        "seat_made": (rows[runs.MADE : runs.MADE + SEATS], rows[runs.BOUGHT : runs.BOUGHT + SEATS]),
    }
