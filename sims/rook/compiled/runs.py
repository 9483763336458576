"""Blocks of Rook hands and of whole games, each reduced to integer tallies."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ...engine.compiler.jit import Ints, kernel
from ...engine.draws import first_seated, keys_of, stream
from ...engine.table import Play, play_plainly
from ...engine.tally import Moments
from ...players.player import Player
from ...storage.tallies import storable
from ..rules import MOST_HANDS, SEATS, Rook, is_won
from .engine import set_table
from .hand import BIDDER, SCORE, TAKEN, WINNING_BID

HANDS_A_BLOCK = 10_000  # no power of two, at which the rows of a tally would evict each other from the cache
GAMES_A_BLOCK = 5000

# The rows that are tallied for each hand, or summed over each game. BOUGHT and MADE have one for each seat, and
# POINTS one for each side. For games those three follow again by person, and then how the game ended.
DEALT, PLAYED, BIDS, SET, TOOK, BOUGHT, MADE, POINTS = 0, 1, 2, 3, 4, 5, 9, 13
BY_PERSON = 10
FINISHED, LENGTH, WINS = 25, 26, 27
_HAND_ROWS, _GAME_ROWS = 15, 29


@storable("rook hands", "moments", "contracts")
@dataclass(frozen=True)
class Tally:
    moments: Moments
    contracts: Ints  # hands by the place of the winning bid among all bids, and by whether it was set

    def __add__(self, other: "Tally") -> "Tally":
        return Tally(self.moments + other.moments, self.contracts + other.contracts)


def play_hands(rules: Rook, people: Sequence[Player], seed: int, deals: range) -> Tally:
    rows, contracts = hand_rows(rules, people, seed, deals)
    return Tally(Moments.of(rows), contracts)


def hand_rows(rules: Rook, people: Sequence[Player], seed: int, deals: range) -> tuple[Ints, Ints]:
    """The rows with a column for each hand, and the contracts of all the hands together."""
    outcome = set_table(rules, people).play(keys_of(stream(seed, rules.game, "hands"), deals)).outcome
    rows, lanes = np.zeros((_HAND_ROWS, len(deals)), np.int64), np.arange(len(deals))
    _add_hands(outcome, lanes, lanes[:0], rows)
    return rows, _contracts(rules, outcome)


def play_games(rules: Rook, people: Sequence[Player], seed: int, games: range) -> Tally:
    rows, contracts = game_rows(rules, people, seed, games)
    return Tally(Moments.of(rows), contracts)


def starters(seed: int, games: range) -> Ints:
    """The person in seat 0 of each game's first hand."""
    return first_seated(stream(seed, Rook.game, "dealer"), games, SEATS)


def game_rows(
    rules: Rook,
    people: Sequence[Player],
    seed: int,
    games: range,
    history: list[Ints] | None = None,
    play: Play = play_plainly,
) -> tuple[Ints, Ints]:
    """As `hand_rows`, for games. The two sides' totals after each hand are added to `history`."""
    table, starter = set_table(rules, people), starters(seed, games)
    rows, contracts = np.zeros((_GAME_ROWS, len(games)), np.int64), np.zeros((len(rules.bids), 2), np.int64)
    totals, going = rows[BY_PERSON + POINTS : BY_PERSON + POINTS + 2], np.arange(len(games))
    for number in range(MOST_HANDS):
        keys, first = (
            keys_of(stream(seed, rules.game, "games", number), games)[going],
            (starter[going] + number) % SEATS,
        )
        standings = totals[(first + np.arange(SEATS)[:, None]) % 2, going]
        outcome = play(table, keys, going, first, standings).outcome
        _add_hands(outcome, going, first, rows)
        contracts += _contracts(rules, outcome)
        if history is not None:
            history.append(totals.copy())
        rows[WINS : WINS + 2, going] = wins = is_won(rules, totals[:, going], totals[::-1, going])
        if not len(going := going[~wins.any(axis=0)]):
            break
    rows[FINISHED] = rows[WINS] + rows[WINS + 1]
    rows[LENGTH] = rows[FINISHED] * rows[DEALT]
    return rows, contracts


def _contracts(rules: Rook, outcome: Ints) -> Ints:
    counts = np.zeros((rules.bids[-1] + 1, 2), np.int64)
    _count_contracts(outcome, counts)
    return counts[rules.bids]


@kernel
def _count_contracts(outcome: Ints, counts: Ints) -> None:
    for hand in range(outcome.shape[1]):
        bid = outcome[WINNING_BID, hand]
        counts[bid, int(outcome[TAKEN + outcome[BIDDER, hand] % 2, hand] < bid)] += 1


@kernel
def _add_hands(outcome: Ints, trials: Ints, first: Ints, rows: Ints) -> None:
    """Add each hand to the column of its trial. `first` is the person in seat 0, or is empty for single hands."""
    for hand, trial in enumerate(trials):
        bid, bidder = outcome[WINNING_BID, hand], outcome[BIDDER, hand]
        played, took = bid > 0, outcome[TAKEN + bidder % 2, hand]
        rows[DEALT, trial] += 1
        rows[PLAYED, trial] += played
        rows[BIDS, trial] += bid
        rows[SET, trial] += took < bid
        rows[TOOK, trial] += took
        for by_person in range(1 + (len(first) > 0)):
            shift, turned = BY_PERSON * by_person, first[hand] if by_person else 0
            rows[shift + BOUGHT + (bidder + turned) % SEATS, trial] += played
            rows[shift + MADE + (bidder + turned) % SEATS, trial] += played & (took >= bid)
            for side in range(2):
                rows[shift + POINTS + (side + turned) % 2, trial] += outcome[SCORE + side, hand]
