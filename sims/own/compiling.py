"""Run a user's file, and compile each of its decisions as a C function of what the seat sees."""

import threading
import warnings
from collections import namedtuple
from collections.abc import Callable
from functools import lru_cache
from types import FunctionType
from typing import Any, NamedTuple

import numba
import numpy as np
from numba import types
from numba.core import errors
from numba.np.unsafe.ndarray import to_fixed_tuple

from ..engine.compiler.jit import Record
from ..errors import InputError
from ..players.code_files import MOST_PARAMETERS, Code
from .answers import answering
from .faults import check_comparisons, explained, place_in, raised
from .view import RAISED, SEEN, View, view_of

VALUES = np.dtype([("values", np.float64, MOST_PARAMETERS)], align=True)

_LOCK = threading.Lock()


class Program(NamedTuple):
    plain: dict[str, Callable[..., Any]]  # each decision as it runs in Python
    compiled: dict[str, Any]  # and as a C function of the seen record, anything, and the values
    parameters: Any  # the class of `p`


def program_of(code: Code) -> Program:
    with _LOCK:
        return _compiled(code)


@lru_cache(maxsize=32)
def _compiled(code: Code) -> Program:
    check_comparisons(code)
    plain: dict[str, Any] = {"__name__": "tricklab_own_player", "__file__": code.path}
    try:
        exec(compile(code.text, code.path, "exec"), plain)
    except Exception as error:
        raise InputError(raised(code, error)) from None
    jitted = dict(plain)
    for name, value in plain.items():
        if isinstance(value, FunctionType) and value.__globals__ is plain:
            copy = FunctionType(value.__code__, jitted, value.__name__, value.__defaults__, value.__closure__)
            jitted[name] = numba.njit(copy, boundscheck=True)
    parameters = namedtuple("Parameters", [each.name for each in code.parameters] or ["none"])  # type: ignore[misc]
    with warnings.catch_warnings(action="ignore", category=errors.NumbaWarning):
        compiled = {name: _entry(code, name, answering(code, name, jitted), parameters) for name in code.decisions}
    return Program({name: plain[name] for name in code.decisions}, compiled, parameters)


def _entry(code: Code, name: str, plain: Any, parameters: Any) -> Any:
    size = len(parameters._fields)
    first_line = plain.__code__.co_firstlineno
    if plain.__code__.co_argcount != 2:
        raise InputError(f"{place_in(code, first_line)}: {name} must take two arguments, as in {name}(view, p).")
    function = numba.njit(plain, boundscheck=True, forceinline=True)  # so the view's unread fields are never built
    try:
        function.compile((_view_type(), numba.typeof(parameters(*[0.0] * size))))
    except Exception as error:
        raise InputError(explained(code, name, error, first_line)) from None

    def answer(seen: Record, _: Record, own: Record) -> None:
        try:
            values = parameters(*to_fixed_tuple(own.values, size))  # type: ignore[call-arg]
            seen.answer, seen.answer_kind = function(view_of(seen), values)
        except Exception:
            seen.answer_kind = RAISED

    return numba.cfunc(types.void(numba.from_dtype(SEEN), numba.from_dtype(VALUES), numba.from_dtype(VALUES)))(answer)


@lru_cache(maxsize=1)
def _view_type() -> Any:
    arrays = numba.typeof(view_of(np.zeros(1, SEEN).view(np.recarray)[0]))
    return types.NamedTuple(list(arrays), View)
