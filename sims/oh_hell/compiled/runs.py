"""Blocks of Oh Hell hands and of whole games, each reduced to integer tallies."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from math import lcm

import numpy as np

from ...core.rules import Round
from ...engine.bits import byte
from ...engine.compiler.jit import Ints, kernel
from ...engine.tally import add_one
from ...play.engine import Results
from ...play.seating import set_table
from ...play.trials import GameBlock, Play, hands_stream, play_deals
from ...players.player import Player
from ...storage.tallies import storable
from ..rules import MOST_PLAYERS, OhHell, is_open_ended, thousandths
from .hand import BIDS, TRICKS, TRUMPS
from .terms import doubling

HANDS_A_BLOCK = 1 << 16
GAMES_A_BLOCK = 1 << 12
WHOLE_WIN = lcm(*range(1, MOST_PLAYERS + 1))  # so that any tie shares it exactly

# What is tallied for each game. Each has a row for every seat, person, or seat in the first hand.
GAME_ROWS = ("seat_made", "seat_points", "made", "points", "wins", "start_points", "start_wins")
FINISHED, LENGTH = -2, -1


@storable("oh-hell hands", "results", "makers", "doubled")
@dataclass(frozen=True)
class HandTally:
    results: Ints  # hands by seat, bid and tricks taken
    makers: Ints  # hands by how many seats made their bids
    doubled: Ints | int = 0  # those of the results that scored double

    def __add__(self, other: "HandTally") -> "HandTally":
        return HandTally(self.results + other.results, self.makers + other.makers, self.doubled + other.doubled)


def tally_hands(
    rules: OhHell, round_: Round, people: Sequence[Player], seed: int, play: Play | None, deals: range
) -> HandTally:
    seats = rules.players
    bids = round_.cards + 1
    counts = np.zeros((seats + 1, bids, max(bids, seats + 1)), np.int64)
    doubled = np.zeros_like(counts)
    if play or doubling(rules):
        outcome = play_deals(rules, round_, people, seed, deals, play)
        count_results(outcome, counts)
        count_results(np.ascontiguousarray(outcome[:, outcome[TRUMPS] & doubling(rules) != 0]), doubled)
    else:
        set_table(rules, people, round_).count(hands_stream(rules, seed), deals, count_results, counts)
    return HandTally(counts[:seats, :, :bids], counts[seats, 0, : seats + 1], doubled[:seats, :, :bids])


def results_of(rules: OhHell, cards: int, outcome: Ints) -> Results:
    points, made = np.empty((2, rules.players, *outcome.shape[1:]), np.int64)
    lookup = _signed_scores(rules, cards)
    by_deal = np.ascontiguousarray(outcome).reshape(len(outcome), -1)
    _score(by_deal, lookup, points.reshape(rules.players, -1), made.reshape(rules.players, -1))
    if doubling(rules):
        points[:, outcome[TRUMPS] & doubling(rules) != 0] *= 2
    return Results(points, 1, made)


@lru_cache(maxsize=512)
def _signed_scores(rules: OhHell, cards: int) -> Ints:
    return np.asarray(rules.scoring.sign * np.array(thousandths(rules, cards)))


def game_rows(rules: OhHell, people: Sequence[Player], seed: int, games: range, play: Play | None = None) -> Ints:
    """The GAME_ROWS, with a column for each game. Where games differ in length, two more say if and when it ended."""
    played = GameBlock(rules, people, seed, games, play)
    seat_made, seat_points = np.zeros((2, rules.players, len(games)), np.int64)
    for hand in played:
        seat_made[:, hand.at] += hand.results.made
        seat_points[:, hand.at] += hand.results.points
    totals = rules.scoring.sign * played.totals
    wins = played.wins
    by_person = map(played.by_person, (played.made, totals, wins))
    ending = [played.winners.any(axis=0), played.length] if is_open_ended(rules) else []
    return np.vstack([seat_made, rules.scoring.sign * seat_points, *by_person, totals, wins, *ending])


@kernel
def count_results(outcome: Ints, counts: Ints) -> None:
    """By seat, bid and tricks. After the seats comes a row of hands by how many made their bids."""
    seats = len(counts) - 1
    for deal in range(outcome.shape[1]):
        made = 0
        for seat in range(seats):
            bid, tricks = byte(outcome[BIDS, deal], seat), byte(outcome[TRICKS, deal], seat)
            add_one(counts[seat, bid], tricks)
            made += bid == tricks
        add_one(counts[seats, 0], made)


@kernel
def _score(outcome: Ints, lookup: Ints, points: Ints, made: Ints) -> None:
    for seat in range(len(points)):
        for deal in range(outcome.shape[1]):
            bid = byte(outcome[BIDS, deal], seat)
            tricks = byte(outcome[TRICKS, deal], seat)
            points[seat, deal] = lookup[bid, tricks]
            made[seat, deal] = bid == tricks
