"""Blocks of Rook hands and of whole games, each reduced to integer tallies."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np

from ...engine.compiler.jit import Ints, kernel
from ...engine.tally import Moments
from ...play.trials import GameBlock, Play, PlayedHand, play_deals
from ...players.player import Player
from ...storage.tallies import storable
from ..play import calls_of
from ..rules import SEATS, Rook
from .hand import BIDDER, IS_MADE, IS_MOON, SCORE, TAKEN, WINNING_BID

HANDS_A_BLOCK = 10_000  # no power of two, at which the rows of a tally would evict each other from the cache
GAMES_A_BLOCK = 5000

# The rows that are tallied for each hand, or summed over each game. BOUGHT and MADE have one for each seat, and
# POINTS one for each side. For games those three follow again by person, and then how the game ended.
DEALT, PLAYED, BIDS, SET, TOOK, BOUGHT, MADE, POINTS = 0, 1, 2, 3, 4, 5, 9, 13
BY_PERSON = 10
FINISHED = 25
LENGTH = 26
WINS = 27
_HAND_ROWS = 15
_GAME_ROWS = 29


@storable("rook hands", "moments", "contracts")
@dataclass(frozen=True)
class Tally:
    moments: Moments
    contracts: Ints  # hands by the place of the winning bid among all calls, and by whether it was set

    def __add__(self, other: "Tally") -> "Tally":
        return Tally(self.moments + other.moments, self.contracts + other.contracts)


def tally_hands(rules: Rook, people: Sequence[Player], seed: int, play: Play | None, deals: range) -> Tally:
    outcome = play_deals(rules, None, people, seed, deals, play)
    rows = np.zeros((_HAND_ROWS, len(deals)), np.int64)
    columns = np.arange(len(deals))
    _add_hands(outcome, columns, columns[:0], rows)
    return Tally(Moments.of(rows), _contracts(rules, outcome))


def tally_games(rules: Rook, people: Sequence[Player], seed: int, play: Play | None, games: range) -> Tally:
    played = GameBlock(rules, people, seed, games, play)
    rows, contracts = game_rows(rules, played, played)
    return Tally(Moments.of(rows), contracts)


def game_rows(rules: Rook, games: GameBlock, hands: Iterable[PlayedHand]) -> tuple[Ints, Ints]:
    """The rows with a column for each game, and the contracts of all its hands together."""
    rows = np.zeros((_GAME_ROWS, len(games.length)), np.int64)
    contracts = np.zeros((len(calls_of(rules)), 2), np.int64)
    for hand in hands:
        _add_hands(hand.outcome, hand.going, hand.first, rows)
        contracts += _contracts(rules, hand.outcome)
    rows[WINS : WINS + 2] = games.by_person(
        games.winners * whole_win(rules) // np.maximum(games.winners.sum(axis=0), 1)
    )
    rows[FINISHED] = games.winners.any(axis=0)
    rows[LENGTH] = rows[FINISHED] * rows[DEALT]
    return rows, contracts


def whole_win(rules: Rook) -> int:
    """In the rows of WINS. A tie can stand only where the hands are counted."""
    return 1 if rules.game_hands == "none" else 2


def _contracts(rules: Rook, outcome: Ints) -> Ints:
    counts = np.zeros((rules.bids[-1] + 2, 2), np.int64)
    _count_contracts(outcome, counts)
    return counts[rules.bids if rules.moon == "none" else [*rules.bids, -1]]


@kernel
def _count_contracts(outcome: Ints, counts: Ints) -> None:
    for hand in range(outcome.shape[1]):
        counts[outcome[WINNING_BID, hand] + outcome[IS_MOON, hand], 1 - outcome[IS_MADE, hand]] += 1


@kernel
def _add_hands(outcome: Ints, trials: Ints, first: Ints, rows: Ints) -> None:
    """Add each hand to the column of its trial. `first` is the person in seat 0, or is empty for single hands."""
    for hand, trial in enumerate(trials):
        bid, bidder = outcome[WINNING_BID, hand], outcome[BIDDER, hand]
        played = bid > 0
        took = outcome[TAKEN + bidder % 2, hand]
        rows[DEALT, trial] += 1
        rows[PLAYED, trial] += played
        rows[BIDS, trial] += bid
        rows[SET, trial] += 1 - outcome[IS_MADE, hand]
        rows[TOOK, trial] += took
        for by_person in range(1 + (len(first) > 0)):
            shift = BY_PERSON * by_person
            turned = first[hand] if by_person else 0
            rows[shift + BOUGHT + (bidder + turned) % SEATS, trial] += played
            rows[shift + MADE + (bidder + turned) % SEATS, trial] += played * outcome[IS_MADE, hand]
            for side in range(2):
                rows[shift + POINTS + (side + turned) % 2, trial] += outcome[SCORE + side, hand]
