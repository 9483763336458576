"""A game's kernel with its rules and its players: the one door from Python into the engine."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, replace
from functools import cached_property, partial
from types import ModuleType
from typing import Any, NamedTuple

import numpy as np

from .batch import Batch, new_batch
from .compiler import helper
from .compiler.jit import Ints, Record
from .draws import keys_of
from .joint import Joint, joint_of
from .lanes import new_state
from .seats import PLAY, Lineup, stages_of, weights_record

Script = Mapping[int, tuple[int, int]]


# Whatever plays this thread's tables in the processor's place.
_accelerator: ContextVar[Any] = ContextVar("accelerator", default=None)


@contextmanager
def playing_on(accelerator: Any) -> Iterator[None]:
    """None is the processor."""
    before = _accelerator.set(accelerator)
    try:
        yield
    finally:
        _accelerator.reset(before)


class CompiledGame(NamedTuple):
    play_hands: Callable[[Record, Batch, Ints], None]
    state: np.dtype[Any]
    outcome_rows: int
    kinds: Mapping[str, ModuleType]  # the compiled players
    module: str  # where it is named COMPILED
    bid_least: Callable[..., None] | None = None  # a stage that bids as little as the rules allow

    def jobs(self, kinds: Iterable[str]) -> list[helper.Job]:
        """What there is to compile for it and these players, roughly the slowest first."""
        modules = sorted(map(self.kinds.__getitem__, kinds), key=lambda kind: -weights_record(kind).itemsize)
        stages = [each for kind in modules for each in stages_of(self.state, tuple(kind.STAGES), weights_record(kind))]
        entries = [helper.Job(each.entry.function, partial(getattr, each, "address")) for each in stages]
        return [*entries[:1], helper.Job(self.play_hands, self.compile), *entries[1:]]

    def compile(self) -> None:
        nothing = np.zeros(0, np.int64)
        self.play_hands(new_state(self.state, {}), new_batch(nothing, 0, self.outcome_rows), nothing[None])


@dataclass(frozen=True)
class Table:
    game: CompiledGame
    terms: Mapping[str, Any]
    lineup: Lineup
    company: Ints | None = None  # for each deal, the key that draws its people, if that is not the deal's own

    def among(self, company: Ints) -> "Table":
        return replace(self, company=company) if self.lineup.crowd else self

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
        answered: int = 0,
    ) -> Batch:
        """Play a hand for each key. `first` says which person is in seat 0 of each, if not person 0."""
        seating: int | Ints
        traits = None
        if self.lineup.crowd:
            seating, traits = self.lineup.crowd.seated(keys if self.company is None else self.company, first)
        else:
            seating = self.lineup.seating() if first is None else self.lineup.seatings(first)
        batch = new_batch(
            keys,
            seating,
            self.game.outcome_rows,
            traits=traits,
            hands=hands,
            standings=standings,
            script=script,
            tries=tries,
            last_step=last_step,
            logged_seats=len(self.lineup.people) * logged,
            answered=answered,
        )
        if gpu := _accelerator.get():
            gpu.play(self, batch)
            return batch
        terms = {**self.terms, "keeps_plays": any(seat.reads_plays for seat in self.lineup.seats)}
        addresses = self._addresses
        joint = self._joint  # the kernel reads it, and another thread may put its own in the cache meanwhile
        terms |= joint.terms if joint else {}
        self.game.play_hands(new_state(self.game.state, terms), batch, addresses)
        for seat in self.lineup.seats:
            if seat.faults:
                raise seat.faults[0]
        return batch

    def count(self, stream: int, deals: range, counter: Callable[[Ints, Ints], None], counts: Ints) -> None:
        """Play these deals of a stream, and have a kernel add their outcomes to `counts`.

        No hand leaves a GPU, unless its people are drawn.
        """
        if (gpu := _accelerator.get()) and not self.lineup.crowd:
            gpu.count(self, stream, deals, counter, counts)
        else:
            counter(self.play(keys_of(stream, deals)).outcome, counts)

    @cached_property
    def _joint(self) -> Joint | None:
        return joint_of(self.lineup, self.game.state)

    @cached_property
    def _addresses(self) -> Ints:
        playing = [getattr(seat.stages[PLAY], "function", None) for seat in self.lineup.seats]
        kinds = [name for name, kind in self.game.kinds.items() if kind.STAGES[PLAY] in playing]
        helper.compile_together(self.game.module, " ".join(kinds))
        return self.lineup.addresses()
