"""Play a block of numbered trials of any game: single hands, or whole games."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import lru_cache, partial
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..core.rules import Round, Rules
from ..core.scorecard import Scorecard
from ..engine.batch import Batch
from ..engine.compiler.jit import Ints
from ..engine.draws import keys_of, random_choice, stream
from ..engine.table import Table
from ..games import game_of
from ..players.player import IN_PYTHON, OWN, Player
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
    is_of_all: bool = False  # whether those are all the games, in order

    @property
    def at(self) -> Ints | slice:
        """To index those games by. A slice is much quicker."""
        return slice(None) if self.is_of_all else self.going


def _joined(hands: Sequence[PlayedHand]) -> PlayedHand:
    if len(hands) == 1:
        return hands[0]
    parts = ((*hand[:3], *np.broadcast_arrays(*hand.results)) for hand in hands)
    going, first, outcome, *results = (np.concatenate(each, axis=-1) for each in zip(*parts, strict=True))
    return PlayedHand(going, first, outcome, Results(*results))


def _table_at(rules: Rules, people: tuple[Player, ...], place: int) -> tuple[Round | None, Table]:
    round_, hands_left, last_trumps = engine_of(rules).setting(rules, place)
    return round_, set_table(rules, people, round_, None, hands_left, last_trumps)


_shared_table_at = lru_cache(maxsize=512)(_table_at)  # compiled players keep nothing, so blocks can share their tables


class GameBlock:
    """Iterating plays them, hand by hand. Its rows are by side, as the sides sat in each game's first hand."""

    def __init__(
        self, rules: Rules, people: Sequence[Player], seed: int, games: range, play: Play | None = None
    ) -> None:
        self._rules = rules
        self._engine = engine_of(rules)
        self._people = tuple(people)
        self._tables: dict[int, tuple[Round | None, Table]] = {}  # by place
        self._stream = partial(stream, seed, rules.game)
        self._games = games
        self._play = play or _play_plainly
        self._keys = keys_of(self._stream("dealer"), games)  # each draws a game's first dealer, and its people
        self._starters = random_choice(self._keys, rules.players)
        self.sides = game_of(rules).sides(rules)
        self.totals, self.bids, self.made = np.zeros((3, self.sides, len(games)), np.int64)
        self.winners = np.zeros((self.sides, len(games)), bool)  # nobody, in a game that is left unfinished
        self.length = np.zeros(len(games), np.int64)
        self._places = np.zeros(len(games), np.int64)

    def give_head_start(self, points: int) -> None:
        """To person 0's side, in the game's units and signed so that more is better."""
        self.totals[-self._starters % self.sides, np.arange(len(self._games))] = points

    def start_from(self, card: Scorecard[Any]) -> None:
        """Have every game go on from this score. The rows are then by side as the sides sit in its next hand."""
        game = game_of(self._rules)
        scores = np.array(card.standings()["scores"]) * game.unit * game.sign(self._rules)
        self.totals[:] = np.rint(scores)[:, None]
        self._places[:] = self._engine.place_of(self._rules, card)

    def __iter__(self) -> Iterator[PlayedHand]:
        going = np.arange(len(self._games))
        for number in range(self._engine.most_hands(self._rules)):
            if not len(going):
                return
            keys = keys_of(self._stream("games", number), self._games)
            places = self._places[going]
            is_in_step = places.min() == places.max()
            groups = [going] if is_in_step else [going[places == place] for place in np.unique(places)]
            yield _joined([self._play_hand(number, keys, group) for group in groups])
            going = np.flatnonzero(~np.logical_or.reduce(self.winners))

    def _play_hand(self, number: int, keys: Ints, games: Ints) -> PlayedHand:
        """These games are all at one place."""
        rules = self._rules
        place = int(self._places[games[0]])
        round_, table = self._table_at(place)
        is_of_all = len(games) == len(self._games)
        at = slice(None) if is_of_all else games
        turned = np.arange(rules.players) + number
        first = (turned % rules.players).take(self._starters[at])
        starts = turned % self.sides  # of the side in each seat
        standings = self.totals[starts] if is_of_all else self.totals.take(games, axis=1)[starts]
        outcome = self._play(table.among(self._keys[at]), keys[at], games + self._games.start, first, standings).outcome
        results = self._engine.results(rules, round_, outcome)
        settled = self._engine.settle(rules, place, standings[: self.sides] + results.points, outcome)
        for side, start in enumerate(starts[: self.sides].tolist()):
            self.totals[start][at] = settled.totals[side]
            self.winners[start][at] = settled.winners[side]
            self.bids[start][at] += results.bids if isinstance(results.bids, int) else results.bids[side]
            self.made[start][at] += results.made if isinstance(results.made, int) else results.made[side]
        self.length[at] += 1
        self._places[at] = settled.places
        return PlayedHand(games, first, outcome, results, is_of_all)

    def _table_at(self, place: int) -> tuple[Round | None, Table]:
        if place not in self._tables:
            has_state = any(person.kind in (*IN_PYTHON, OWN) for person in self._people)
            setter = _table_at if has_state else _shared_table_at
            self._tables[place] = setter(self._rules, self._people, place)
        return self._tables[place]

    @property
    def wins(self) -> Ints:
        """In parts of the engine's `whole_win`. A tie is shared, and so is a game that is left unfinished."""
        sharing = self.winners | ~self.winners.any(axis=0)
        return np.asarray(sharing * (self._engine.whole_win // sharing.sum(axis=0)))

    def by_person(self, rows: NDArray[Any]) -> Ints:
        """The same rows, for the sides of person 0, person 1 and so on."""
        return np.take_along_axis(rows, (np.arange(self.sides)[:, None] - self._starters) % self.sides, axis=0)
