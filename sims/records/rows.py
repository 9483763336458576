"""Keep a row for each seat of each hand as the engine plays them, and hand the rows on in the order of the deals."""

from collections.abc import Callable, Iterable, Sequence
from queue import SimpleQueue
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..core.rules import Rules
from ..engine.batch import Batch
from ..engine.compiler.jit import Ints
from ..engine.table import Table
from ..play.columns import Column, Labels, small_numbers
from ..play.engine import engine_of
from ..play.trials import Play
from ..players.player import Player

Chunk = dict[str, Column]  # flat columns of some rows


class _Played(NamedTuple):
    """One hand of some trials."""

    trials: Ints
    columns: dict[str, Column]


class RowKeeper:
    """`play` may be called on any number of threads, and `release` on one."""

    def __init__(
        self, rules: Rules, people: Sequence[Player], take: Callable[[Chunk], None], recorded: Play | None = None
    ) -> None:
        """`recorded` plays the hands instead, and logs them, where a record is being written too."""
        self._rules = rules
        self._names = list(dict.fromkeys(person.name for person in people))
        self._codes = np.array([self._names.index(person.name) for person in people], np.int8)
        self._take = take
        self._recorded = recorded
        self._arrived: SimpleQueue[_Played] = SimpleQueue()
        self._waiting: list[_Played] = []
        self._deals = 0

    def play(
        self, table: Table, keys: Ints, trials: Iterable[int], first: Ints | None, standings: Ints | None
    ) -> Batch:
        engine = engine_of(self._rules)
        if self._recorded:
            batch = self._recorded(table, keys, trials, first, standings)
        else:
            before_cards = engine.last_step(table.terms) + 1 - self._rules.players * table.terms["cards"]
            batch = table.play(keys, first=first, standings=standings, logged=True, answered=before_cards)
        seats = np.arange(self._rules.players, dtype=np.int32)[:, None]
        people = seats if first is None else small_numbers((seats + first) % len(seats))
        columns: dict[str, Column] = {"seat": seats}
        if first is not None:
            columns["person"] = people
        columns["player"] = Labels(self._codes[people], self._names)
        columns |= engine.columns(self._rules, table.terms, batch)
        numbers = np.arange(trials.start, trials.stop) if isinstance(trials, range) else np.array(trials)
        self._arrived.put(_Played(numbers, columns))
        return batch

    def release(self, done: int) -> None:
        """Hand on the rows of the first so many trials, which must all be over."""
        while not self._arrived.empty():
            self._waiting.append(self._arrived.get())
        if ready := [each for each in self._waiting if each.trials[0] < done]:
            self._waiting = [each for each in self._waiting if each.trials[0] >= done]
            self._take(self._joined(ready))

    def _joined(self, parts: list[_Played]) -> Chunk:
        seats = self._rules.players
        trials = np.concatenate([part.trials for part in parts])
        order = np.argsort(trials, kind="stable")  # so a game's hands stay as they were played
        trials = trials[order]

        def flat(arrays: Iterable[NDArray[Any]]) -> NDArray[Any]:
            shapes = ((seats, len(part.trials)) for part in parts)
            by_deal = np.concatenate([np.broadcast_to(*each).T for each in zip(arrays, shapes, strict=True)])
            return (by_deal[order] if len(parts) > 1 else by_deal).ravel()

        chunk: Chunk = {"deal": np.repeat(self._deals + np.arange(len(trials)), seats)}
        self._deals += len(trials)
        if "person" in parts[0].columns:
            chunk["game"] = np.repeat(trials, seats)
            chunk["round"] = np.repeat(small_numbers(np.arange(len(trials)) - np.searchsorted(trials, trials)), seats)
        for name, column in parts[0].columns.items():
            every: list[Any] = [part.columns[name] for part in parts]
            is_labels = isinstance(column, Labels)
            chunk[name] = Labels(flat(each.codes for each in every), every[0].names) if is_labels else flat(every)
        return chunk
