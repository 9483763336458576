"""Play a table's hands on the GPU."""

import threading
import weakref
from collections.abc import Callable
from functools import cache
from itertools import accumulate
from math import prod
from types import ModuleType
from typing import Any, ClassVar

import numpy as np

from ..engine.batch import TO_THE_END, Batch
from ..engine.compiler.jit import Ints
from ..engine.seats import PLAY, Seat
from ..engine.table import Table
from ..errors import InputError
from .driver import Driver, Queue
from .layout import COPIES, THREADS, is_learned, stages_of, term_words, weights_for_gpu
from .library import code_for

_GIVEN = "keys", "seating", "traits", "hands", "standings", "tries"
_FILLED = "answers", "outcome", "log"
_LINE = 16  # words

Shapes = dict[str, tuple[int, ...]]


class _Memory:
    """Named arrays, one after another in a queue's memory. Those up to `last_on_host` are in the host's too."""

    def __init__(self, queue: Queue, shapes: Shapes, last_on_host: str) -> None:
        sizes = [prod(shape) + -prod(shape) % _LINE for shape in shapes.values()]
        self._queue = queue
        self._shapes = shapes
        self.starts = dict(zip(shapes, accumulate(sizes, initial=0), strict=False))
        self.end = self.starts[last_on_host] + prod(shapes[last_on_host])
        queue.reserve(sum(sizes), self.end)

    def __getitem__(self, name: str) -> Ints:
        return self._queue.host[self.starts[name] :][: prod(self._shapes[name])].reshape(self._shapes[name])

    def address(self, name: str) -> int:
        return self._queue.address + 8 * self.starts[name]

    def argument(self, name: str) -> list[int]:
        """An array as Numba passes it: two unused words, its size, its item's, its address, shape and strides."""
        shape = self._shapes[name]
        strides = [8 * prod(shape[axis + 1 :]) for axis in range(len(shape))]
        return [0, 0, prod(shape), 8, self.address(name), *shape, *strides]


class _Setting:
    """What the playing kernel needs to know of a table."""

    _kept: ClassVar[dict[int, Ints]] = {}  # each player's weights, for as long as the processor's copy lasts

    def __init__(self, table: Table) -> None:
        game = table.game
        seats = table.lineup.seats
        by_stage = {kind.STAGES[PLAY]: kind for kind in game.kinds.values()}
        try:
            kinds = [by_stage[seat.stages[PLAY].function] for seat in seats]
        except AttributeError:
            raise InputError('A player written in Python cannot play on a GPU. Use `device="cpu"`.') from None
        learned = any(map(is_learned, kinds))
        numbers = {stage[:2]: number for number, stage in enumerate(stages_of(game, learned=learned))}
        self.order = f"play {game.module} {'learned' if learned else 'plain'}"
        self._stages = [[numbers[task, each.function] for task, each in enumerate(seat.stages)] for seat in seats]
        self._weights = list(map(self._converted, kinds, seats))
        self._terms = [int(word) for name in term_words(game.state) for word in np.ravel(table.terms.get(name, 0))]
        self.shapes: Shapes = {f"weights {number}": each.shape for number, each in enumerate(self._weights)}
        self.shapes["lineup"] = len(seats), len(self._stages[0]) + 1

    @classmethod
    def _converted(cls, kind: ModuleType, seat: Seat) -> Ints:
        if (key := id(seat.weights)) not in cls._kept:
            cls._kept[key] = weights_for_gpu(kind, seat.weights)
            weakref.finalize(seat.weights, cls._kept.pop, key, None)
        return cls._kept[key]

    def write(self, memory: _Memory) -> None:
        for number, weights in enumerate(self._weights):
            memory[f"weights {number}"][:] = weights
            memory["lineup"][number] = [*self._stages[number], memory.address(f"weights {number}")]

    def arguments(self, memory: _Memory, last_step: int) -> list[int]:
        parts = ([last_step] if name == "last_step" else memory.argument(name) for name in (*Batch._fields, "lineup"))
        return [*self._terms, *(word for part in parts for word in part)]


class Gpu:
    def __init__(self) -> None:
        self._driver = Driver()
        self.name = self._driver.name
        self._kernels: dict[str, Any] = {}

    def play(self, table: Table, batch: Batch) -> None:
        """The last deal is repeated to fill its block of threads."""
        if not (deals := len(batch.keys)):
            return
        setting = _Setting(table)
        threads = deals + -deals % THREADS
        arrays = batch._asdict()
        shapes = {name: (*arrays[name].shape[:-1], threads) for name in (*_GIVEN, *_FILLED)}
        kernel = self._kernel(setting.order)
        with self._driver.queue() as queue:
            memory = _Memory(queue, {**setting.shapes, "script": batch.script.shape, **shapes}, _FILLED[-1])
            setting.write(memory)
            memory["script"][:] = batch.script
            for name in _GIVEN:
                memory[name][..., :deals] = arrays[name]
                memory[name][..., deals:] = arrays[name][..., -1:]
            queue.send(first_filled := memory.starts[_FILLED[0]])
            queue.clear(first_filled, memory.end)
            queue.launch(kernel, threads, setting.arguments(memory, batch.last_step))
            queue.fetch(first_filled, memory.end)
            for name in _FILLED:
                arrays[name][:] = memory[name][:, :deals]

    def count(self, table: Table, stream: int, deals: range, counter: Callable[..., None], counts: Ints) -> None:
        setting = _Setting(table)
        threads = len(deals) + -len(deals) % THREADS
        shapes: Shapes = {"copies": (COPIES, *counts.shape), "script": (0, 2)}
        shapes |= dict.fromkeys((*_GIVEN, *_FILLED), (0, threads))
        shapes |= {"keys": (threads,), "seating": (threads,), "outcome": (table.game.outcome_rows, threads)}
        orders = "seat", setting.order, f"count {counter.__module__} {counter.__name__} {counts.ndim}"
        seat, play, count = map(self._kernel, orders)
        with self._driver.queue() as queue:
            memory = _Memory(queue, setting.shapes | shapes, "copies")
            setting.write(memory)
            queue.send(first_copy := memory.starts["copies"])
            queue.clear(first_copy, memory.end)
            source = stream, deals.start, table.lineup.seating()
            queue.launch(seat, threads, [*source, *memory.argument("keys"), *memory.argument("seating")])
            queue.launch(play, threads, setting.arguments(memory, TO_THE_END))
            queue.launch(count, threads, [len(deals), *memory.argument("outcome"), *memory.argument("copies")])
            queue.fetch(first_copy, memory.end)
            counts += memory["copies"].sum(axis=0)

    def _kernel(self, order: str) -> Any:
        if order not in self._kernels:
            with _ONE_AT_A_TIME:
                if order not in self._kernels:
                    self._kernels[order] = self._driver.loaded(code_for(self._driver.model, order))
        return self._kernels[order]


_ONE_AT_A_TIME = threading.Lock()
opened = cache(Gpu)
