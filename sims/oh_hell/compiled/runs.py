"""Blocks of Oh Hell hands and of whole games, each reduced to integer tallies."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import lcm

import numpy as np

from ...engine.bits import byte, each_seat
from ...engine.compiler.jit import Ints, kernel
from ...engine.draws import first_seated, keys_of, stream
from ...engine.table import Play, play_plainly
from ...engine.tally import add_one
from ...players.player import Player
from ...storage.tallies import storable
from ..rules import MOST_PLAYERS, OhHell, Round, thousandths
from .engine import set_table
from .hand import BIDS, TRICKS

HANDS_A_BLOCK = 1 << 16
GAMES_A_BLOCK = 1 << 12
WHOLE_WIN = lcm(*range(1, MOST_PLAYERS + 1))  # so that any tie shares it exactly

# What is tallied for each game. Each has a row for every seat, person, or seat in the first hand.
GAME_ROWS = ("seat_made", "seat_points", "made", "points", "wins", "start_points", "start_wins")


@storable("oh-hell hands", "results", "makers")
@dataclass(frozen=True)
class HandTally:
    results: Ints  # hands by seat, bid and tricks taken
    makers: Ints  # hands by how many seats made their bids

    def __add__(self, other: "HandTally") -> "HandTally":
        return HandTally(self.results + other.results, self.makers + other.makers)


def play_hands(rules: OhHell, round_: Round, people: Sequence[Player], seed: int, deals: range) -> HandTally:
    seats, bids = rules.players, round_.cards + 1
    counts = np.zeros((seats + 1, bids, max(bids, seats + 1)), np.int64)
    set_table(rules, round_, people).count(stream(seed, rules.game, "hands"), deals, count_results, counts)
    return HandTally(counts[:seats, :, :bids], counts[seats, 0, : seats + 1])


def outcome_of(rules: OhHell, round_: Round, people: Sequence[Player], seed: int, deals: range) -> Ints:
    return set_table(rules, round_, people).play(keys_of(stream(seed, rules.game, "hands"), deals)).outcome


def points_of(rules: OhHell, cards: int, outcome: Ints) -> Ints:
    """In thousandths, with the seat as the first axis."""
    bids, tricks = (each_seat(outcome[row], rules.players) for row in (BIDS, TRICKS))
    return np.asarray(np.array(thousandths(rules, cards))[bids, tricks])


def play_games(
    rules: OhHell,
    people: Sequence[Player],
    seed: int,
    games: range,
    outcomes: list[Ints] | None = None,
    play: Play = play_plainly,
) -> Ints:
    """The GAME_ROWS, with a column for each game. Each hand's outcome is added to `outcomes`."""
    players, rounds = rules.players, rules.rounds
    starter = first_seated(stream(seed, rules.game, "dealer"), games, players)
    # Until the end, each person's results are kept by seat in the first hand, which turns alike in every game.
    by_seat, by_start = np.zeros((2, 2, players, len(games)), np.int64)
    for number, round_ in enumerate(rounds):
        table = set_table(rules, round_, people, hands_left=len(rounds) - number - 1)
        keys = keys_of(stream(seed, rules.game, "games", number), games)
        standings = rules.scoring.sign * np.roll(by_start[1], -number, axis=0)
        outcome = play(table, keys, range(len(games)), (starter + number) % players, standings).outcome
        _add_scores(outcome, np.array(thousandths(rules, round_.cards)), number, by_seat, by_start)
        if outcomes is not None:
            outcomes.append(outcome)
    leads = (payoff := rules.scoring.sign * by_start[1]) == payoff.max(axis=0)
    wins = leads * (WHOLE_WIN // leads.sum(axis=0))
    start_of = (np.arange(players)[:, None] - starter) % players
    by_person = [np.take_along_axis(rows, start_of, axis=0) for rows in (*by_start, wins)]
    return np.concatenate([*by_seat, *by_person, by_start[1], wins])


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
def _add_scores(outcome: Ints, scores: Ints, number: int, by_seat: Ints, by_start: Ints) -> None:
    """Add the bids made and the points to each pair of rows."""
    players = by_seat.shape[1]
    for seat in range(players):
        start = (seat + number) % players
        for game in range(outcome.shape[1]):
            bid, tricks = byte(outcome[BIDS, game], seat), byte(outcome[TRICKS, game], seat)
            for row, gain in enumerate((np.int64(bid == tricks), scores[bid, tricks])):
                by_seat[row, seat, game] += gain
                by_start[row, start, game] += gain
