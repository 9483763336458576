"""The course of whole games of Oh Hell, for comparing variants."""

from collections.abc import Sequence

import numpy as np

from ....sims.engine.bits import each_seat
from ....sims.engine.compiler.jit import Ints
from ....sims.oh_hell.compiled import runs
from ....sims.oh_hell.compiled.hand import BIDS, TRICKS
from ....sims.oh_hell.rules import OhHell
from ....sims.players.player import Player
from ...studies.measures import Fractions, course


def measure(rules: OhHell, people: Sequence[Player], stake: float, seed: int, games: range) -> Fractions:
    outcomes: list[Ints] = []
    runs.play_games(rules, people, seed, games, outcomes)
    seats, sizes, ones = rules.players, [cards for cards, _ in rules.rounds], np.ones(len(games), np.int64)
    # Each as [hand, seat, game].
    bids, tricks = (np.array([each_seat(each[row], seats) for each in outcomes]) for row in (BIDS, TRICKS))
    payoffs = rules.scoring.sign * np.array(
        [runs.points_of(rules, *each) for each in zip(sizes, outcomes, strict=True)]
    )
    totals = np.cumsum([np.roll(hand, number, axis=0) for number, hand in enumerate(payoffs)], axis=0)
    found, made, by_seat = course(totals, len(sizes) * ones, stake), bids == tricks, payoffs.sum(axis=0)
    wins, every_bid = found["start_wins"][0], seats * len(sizes) * ones
    return found | {
        "dealer_edge": ((seats * by_seat[-1] - by_seat.sum(axis=0)) / (seats - 1) / stake, len(sizes) * ones),
        "first_dealer": (wins[-1] - 1 / seats, ones),
        "ties": (wins.max(axis=0) < 1, ones),
        "made": (made.sum(axis=(0, 1)), every_bid),
        "bid_level": (bids.sum(axis=(0, 1)), sum(sizes) * ones),
        "zero_bids": ((bids == 0).sum(axis=(0, 1)), every_bid),
        "zeros_made": ((made & (bids == 0)).sum(axis=(0, 1)), (bids == 0).sum(axis=(0, 1))),
        "seat_made": (made.sum(axis=0), len(sizes) * ones),
    }
