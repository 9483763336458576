"""A game's kernel with its rules and its players: the one door from Python into the engine."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from .batch import Batch, new_batch
from .jit import Ints, Record
from .lanes import new_state
from .seats import Lineup

Script = Mapping[int, tuple[int, int]]


class Game(NamedTuple):
    play_hands: Callable[[Record, Batch, Ints], None]
    state: np.dtype[Any]
    outcome_rows: int


@dataclass(frozen=True)
class Table:
    game: Game
    terms: Mapping[str, Any]
    lineup: Lineup

    def play(
        self,
        keys: Ints,
        *,
        first: Ints | None = None,
        hands: Ints | None = None,
        standings: Ints | None = None,
        script: Script | None = None,
        tries: Ints | None = None,
        last_step: int | None = None,
        logged: bool = False,
    ) -> Batch:
        """Play a hand for each key. `first` says which person is in seat 0 of each, if not person 0."""
        seating = self.lineup.seating() if first is None else self.lineup.seatings(first)
        batch = new_batch(
            keys,
            seating,
            self.game.outcome_rows,
            hands=hands,
            standings=standings,
            script=script,
            tries=tries,
            last_step=last_step,
            logged_seats=len(self.lineup.people) * logged,
        )
        self.game.play_hands(new_state(self.game.state, self.terms), batch, self.lineup.addresses)
        for seat in self.lineup.seats:
            if seat.faults:
                raise seat.faults[0]
        return batch
