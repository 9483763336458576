"""Play a block of numbered trials of any game: single hands, or whole games."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..core.rules import Round, Rules
from ..engine.batch import Batch
from ..engine.compiler.jit import Ints
from ..engine.draws import keys_of, random_choice, stream
from ..engine.table import Table
from ..games import game_of
from ..players.player import Player
from .engine import Results, engine_of
from .seating import set_table

# Plays one hand of each trial: from the table, the keys, the trials' numbers, who is in seat 0, and the standings.
Play = Callable[[Table, Ints, Iterable[int], Ints | None, Ints | None], Batch]


def _play_plainly(table: Table, keys: Ints, trials: Iterable[int], first: Ints | None, standings: Ints | None) -> Batch:
    return table.play(keys, first=first, standings=standings)


def hands_stream(rules: Rules, seed: int) -> int:
    return stream(seed, rules.game, "hands")


def play_deals(
    rules: Rules, round_: Round | None, people: Sequence[Player], seed: int, deals: range, play: Play | None = None
) -> Ints:
    """Their outcome. Each person keeps one seat."""
    keys = keys_of(hands_stream(rules, seed), deals)
    return (play or _play_plainly)(set_table(rules, people, round_), keys, deals, None, None).outcome


class PlayedHand(NamedTuple):
    """One hand of each game that was still going."""

    going: Ints  # those games' places in the block
    first: Ints  # the person in seat 0
    outcome: Ints
    results: Results


class GameBlock:
    """Iterating plays them, hand by hand. Its rows are by side, as the sides sat in each game's first hand."""

    def __init__(
        self, rules: Rules, people: Sequence[Player], seed: int, games: range, play: Play | None = None
    ) -> None:
        self._rules = rules
        self._table_for = partial(set_table, rules, people)
        self._stream = partial(stream, seed, rules.game)
        self._games = games
        self._play = play or _play_plainly
        self._starters = random_choice(keys_of(self._stream("dealer"), games), rules.players)
        self.sides = game_of(rules).sides(rules)
        self.totals, self.bids, self.made = np.zeros((3, self.sides, len(games)), np.int64)
        self.winners = np.zeros((self.sides, len(games)), bool)  # nobody, in a game that is left unfinished
        self.length = np.zeros(len(games), np.int64)

    def __iter__(self) -> Iterator[PlayedHand]:
        rules = self._rules
        engine = engine_of(rules)
        schedule = engine.schedule(rules)
        going = np.arange(len(self._games))
        for number, round_ in enumerate(schedule):
            hands_left = len(schedule) - number - 1
            if round_ or not number:
                table = self._table_for(round_, None, hands_left)
            at = slice(None) if len(going) == len(self._games) else going  # a slice is much quicker
            keys = keys_of(self._stream("games", number), self._games)[at]
            first = (self._starters[at] + number) % rules.players
            starts = (np.arange(rules.players) + number) % self.sides  # of the side in each seat
            outcome = self._play(table, keys, going + self._games.start, first, self.totals[:, at][starts]).outcome
            results = engine.results(rules, round_, outcome)
            for sums, gains in zip((self.totals, self.bids, self.made), results, strict=True):
                for side, gain in enumerate(np.broadcast_to(gains, results.points.shape)):
                    sums[starts[side]][at] += gain
            self.length[at] += 1
            self.winners[:, at] = winners = engine.winners(rules, self.totals[:, at], hands_left)
            yield PlayedHand(going, first, outcome, results)
            going = going[~winners.any(axis=0)]
            if not len(going):
                return

    @property
    def wins(self) -> Ints:
        """In parts of the engine's `whole_win`. A tie is shared, and so is a game that is left unfinished."""
        sharing = self.winners | ~self.winners.any(axis=0)
        return np.asarray(sharing * (engine_of(self._rules).whole_win // sharing.sum(axis=0)))

    def by_person(self, rows: NDArray[Any]) -> Ints:
        """The same rows, for the sides of person 0, person 1 and so on."""
        return np.take_along_axis(rows, (np.arange(self.sides)[:, None] - self._starters) % self.sides, axis=0)
