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
from numba.extending import overload
from numba.np.unsafe.ndarray import to_fixed_tuple

from ..engine.compiler.jit import Record
from ..errors import InputError
from ..players.code_files import MOST_PARAMETERS, Code
from .faults import explained, place_in, raised
from .view import A_CARD, CARD, ESTIMATE, NO_ANSWER, RAISED, SEEN, WHOLE_NUMBER, View, view_of

VALUES = np.dtype([("values", np.float64, MOST_PARAMETERS)], align=True)
CHOOSES_A_CARD = "play", "discard"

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
        compiled = {name: _entry(code, name, jitted[name], parameters) for name in code.decisions}
    return Program({name: plain[name] for name in code.decisions}, compiled, parameters)


def _entry(code: Code, name: str, function: Any, parameters: Any) -> Any:
    size = len(parameters._fields)
    first_line = getattr(function, "py_func", function).__code__.co_firstlineno
    if getattr(function, "py_func", function).__code__.co_argcount != 2:
        raise InputError(f"{place_in(code, first_line)}: {name} must take two arguments, as in {name}(view, p).")
    arguments = _view_type(), numba.typeof(parameters(*[0.0] * size))
    try:
        function.compile(arguments)
    except Exception as error:
        raise InputError(explained(code, error, first_line)) from None
    returned = function.overloads[arguments].signature.return_type
    if _kind_of(returned) not in (NO_ANSWER, *([A_CARD] if name in CHOOSES_A_CARD else [WHOLE_NUMBER, ESTIMATE])):
        wanted = "a card of view.legal" if name in CHOOSES_A_CARD else "a number"
        raise InputError(f"{place_in(code, first_line)}: {name} must return {wanted}, or None.")

    def answer(seen: Record, _: Record, own: Record) -> None:
        try:
            _note(seen, function(view_of(seen), parameters(*to_fixed_tuple(own.values, size))))  # type: ignore[call-arg]
        except Exception:
            seen.answer_kind = RAISED

    return numba.cfunc(types.void(numba.from_dtype(SEEN), numba.from_dtype(VALUES), numba.from_dtype(VALUES)))(answer)


@lru_cache(maxsize=1)
def _view_type() -> Any:
    arrays = numba.typeof(view_of(np.zeros(1, SEEN).view(np.recarray)[0]))
    return types.NamedTuple(list(arrays), View)


def _kind_of(returned: Any) -> int | None:
    kind = returned.type if isinstance(returned, types.Optional) else returned
    if kind == numba.from_dtype(CARD):
        return A_CARD
    kinds = {types.NoneType: NO_ANSWER, types.Integer | types.Boolean: WHOLE_NUMBER, types.Float: ESTIMATE}
    return next((answer for sort, answer in kinds.items() if isinstance(kind, sort)), None)


def _note(seen: Record, answer: Any) -> None:
    """Only compiled code calls it, in the form that suits the answer's type."""


@overload(_note)
def _noting(seen: Any, answer: Any) -> Any:
    kind = _kind_of(answer)

    def note_none(seen: Any, answer: Any) -> None:
        seen.answer_kind = NO_ANSWER

    def note_card(seen: Any, answer: Any) -> None:
        seen.answer_kind = NO_ANSWER
        if answer is not None:
            seen.answer = answer.code
            seen.answer_kind = kind

    def note_number(seen: Any, answer: Any) -> None:
        seen.answer_kind = NO_ANSWER
        if answer is not None:
            seen.answer = answer + 0.0
            seen.answer_kind = kind

    return note_none if kind == NO_ANSWER else note_card if kind == A_CARD else note_number
