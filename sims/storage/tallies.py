"""Tallies as JSON text and back, exactly. Only the classes that are marked `storable` can be read: nothing is pickled.

A class is stored under the name that its mark gives, with its parts in that order. Neither may change. A new part goes
last, with a default on the class for the checkpoints that lack it.
"""

import base64
import hashlib
import inspect
import json
import zlib
from collections.abc import Callable
from math import prod
from typing import Any, TypeVar

import numpy as np

Kind = TypeVar("Kind", bound=type)

_MOST_ARRAY_BYTES = 256 << 20
_KINDS: dict[str, type] = {}
_PARTS: dict[type, tuple[str, tuple[str, ...]]] = {}


def storable(name: str, *parts: str) -> Callable[[Kind], Kind]:
    """Mark a class whose state is these attributes."""

    def mark(kind: Kind) -> Kind:
        if unlisted := set(inspect.get_annotations(kind)) - set(parts):
            raise TypeError(f"{kind.__name__} would be stored without {unlisted}")
        _KINDS[name] = kind
        _PARTS[kind] = name, parts
        return kind

    return mark


def as_text(tally: Any) -> str:
    return json.dumps(_encoded(tally), separators=(",", ":"))


def from_text(text: str) -> Any:
    return _decoded(json.loads(text))


def digest(value: Any) -> str:
    """Of plain data, which may hold objects that say how they are `stored_as`. No class's name can get into it."""
    return hashlib.sha256(_spelled(value).encode()).hexdigest()[:16]


def _spelled(value: Any) -> str:
    if type(value) is dict:
        return "{" + ", ".join(f"{_spelled(key)}: {_spelled(item)}" for key, item in value.items()) + "}"
    if type(value) in (list, tuple):
        items = ", ".join(map(_spelled, value))
        return f"[{items}]" if type(value) is list else f"({items})"
    return repr(value) if value is None or type(value) in (bool, int, float, str) else value.stored_as


def _encoded(value: Any) -> Any:
    if type(value) in _PARTS:
        name, parts = _PARTS[type(value)]
        return {name: [_encoded(getattr(value, part)) for part in parts]}
    match value:
        case np.ndarray() if value.dtype == object:
            return {"integers": [value.shape, [int(each) for each in value.flat]]}
        case np.ndarray():
            return {
                "array": [value.dtype.str, value.shape, base64.b64encode(zlib.compress(value.tobytes(), 1)).decode()]
            }
        case range():
            return {"range": [value.start, value.stop]}
        case dict():
            return {"pairs": _encoded([list(pair) for pair in value.items()])}
        case tuple():
            return {"tuple": _encoded(list(value))}
        case list():
            return [_encoded(item) for item in value]
    return value.item() if isinstance(value, np.generic) else value


def _decoded(value: Any) -> Any:
    if not isinstance(value, dict):
        return [_decoded(item) for item in value] if isinstance(value, list) else value
    ((name, inside),) = value.items()
    match name:
        case "integers":
            return np.array(inside[1], object).reshape(inside[0])
        case "array":
            kind = np.dtype(inside[0])
            shape = inside[1]
            size = min(prod(shape) * kind.itemsize, _MOST_ARRAY_BYTES)
            return np.frombuffer(zlib.decompressobj().decompress(base64.b64decode(inside[2]), size + 1), kind).reshape(
                shape
            )
        case "range":
            return range(*inside)
        case "pairs":
            return dict(_decoded(inside))
        case "tuple":
            return tuple(_decoded(inside))
    if issubclass(_KINDS[name], tuple):
        return _KINDS[name](*_decoded(inside))
    made: Any = object.__new__(_KINDS[name])
    vars(made).update(zip(_PARTS[_KINDS[name]][1], _decoded(inside), strict=False))
    return made
