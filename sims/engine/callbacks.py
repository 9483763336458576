"""A seat whose player is written in Python. The engine calls it as it calls any other, with the same view."""

import ctypes
from collections.abc import Callable
from typing import Any

import numpy as np

from .compiler.jit import Record
from .random_play import no_weights
from .seats import Seat

Answer = Callable[[int, Record, Record, int], int]  # from the task, the view, the public record and the lane

_STAGE = ctypes.CFUNCTYPE(None, ctypes.c_void_p, ctypes.c_void_p, ctypes.c_void_p)


class PythonStage:
    def __init__(self, function: Callable[[int, int, int], None]) -> None:
        self._callback = _STAGE(function)
        self.address = ctypes.cast(self._callback, ctypes.c_void_p).value


def callback_seat(state: np.dtype[Any], tasks: int, answer: Answer, faults: list[BaseException]) -> Seat:
    """An exception cannot pass through compiled code. So it is kept, the batch runs out unasked, and it is raised.

    All Python seats of a table share the list of `faults`, so none is asked about a hand that has gone wrong.
    """

    def stage(task: int) -> PythonStage:
        def answer_all(view_address: int, public_address: int, _: int) -> None:
            view = record_at(view_address, state["tables"]["turn"])
            public = record_at(public_address, state["public"])
            view["action"] = 0
            if faults:
                return
            try:
                for lane in np.flatnonzero(view["legal"][: view["count"]]).tolist():
                    view["action"][lane] = answer(task, view, public, lane)
            except BaseException as fault:
                faults.append(fault)

        return PythonStage(answer_all)

    return Seat([stage(task) for task in range(tasks)], no_weights(), faults)


def record_at(address: int, kind: np.dtype[Any]) -> Record:
    return np.frombuffer(memoryview((ctypes.c_char * kind.itemsize).from_address(address)), kind)[0]
