"""A game's kernel with its rules and its players: the one door from Python into the engine."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from . import helper
from .batch import Batch, new_batch
from .jit import Ints, Record
from .lanes import new_state
from .seats import Lineup, Seat, Who

Script = Mapping[int, tuple[int, int]]


class Game(NamedTuple):
    play_hands: Callable[[Record, Batch, Ints], None]
    state: np.dtype[Any]
    outcome_rows: int
    module: str  # where it is named GAME

    def seat(self, people: Sequence[Who], prepare: Callable[[Who], Seat], terms: Mapping[str, Any]) -> "Table":
        compiling = helper.start(self.module, f"play_hands-{self.play_hands.__module__}")
        try:
            return Table(self, terms, Lineup(people, prepare))
        finally:
            helper.finish(compiling)

    def compile(self) -> None:
        nothing = np.zeros(0, np.int64)
        self.play_hands(new_state(self.state, {}), new_batch(nothing, 0, self.outcome_rows), nothing[None])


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
        terms = {**self.terms, "keeps_plays": any(seat.reads_plays for seat in self.lineup.seats)}
        self.game.play_hands(new_state(self.game.state, terms), batch, self.lineup.addresses)
        for seat in self.lineup.seats:
            if seat.faults:
                raise seat.faults[0]
        return batch
