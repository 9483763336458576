"""A study's result as a file, from which its tables, figures and pages can be made again without simulating.

The file is JSON. A value that JSON has no form for is an object with one key, which begins with `$` and says what it
is. A checksum catches damage, so that nothing is ever drawn from half a result.
"""

from __future__ import annotations

import hashlib
import json
import os
from collections.abc import Mapping
from dataclasses import dataclass, fields
from math import isfinite
from typing import TYPE_CHECKING, Any

from ...sims.core.rules import Rules, stored_rules
from ...sims.errors import InputError, quote
from ...sims.games import GAMES
from ...sims.players.player import Player
from ...sims.storage.files import FilePath, read_bytes, write_atomically
from ...sims.storage.text import decoded
from ..stats.estimates import Estimate
from ..stats.frames import is_frame
from .results import KINDS, Study

if TYPE_CHECKING:
    import pandas as pd

FORMAT = 1
FILE_NAME = "results.json"
MOST_BYTES = 64 << 20


@dataclass(frozen=True)
class RecordedPlayer:
    """Who played in a saved result. It is only a record: its weights or its code may be long gone."""

    name: str
    kind: str
    parameters: dict[str, float]
    weights: str | None = None
    people: list[dict[str, Any]] | None = None
    code: str | None = None
    helper: dict[str, Any] | None = None

    def to_dict(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if value is not None}

    def __str__(self) -> str:
        return self.name


def as_text(study: Study) -> str:
    if not isinstance(study, Study):
        raise InputError(f"Only the result of a study can be saved, not a {type(study).__name__}.")
    result = _parsed(json.dumps(_encoded(study)))
    return json.dumps({"format": FORMAT, "checksum": _checksum(result), "result": result}, separators=(",", ":"))


def save_study(study: Study, path: FilePath) -> None:
    """Write a study's result, with its rules, players, seed and versions, for `load_study` to read."""
    write_atomically(path, as_text(study))


def load_study(path: FilePath) -> Study:
    """Read a saved result: a file, or the one in a report's folder."""
    path = os.path.join(path, FILE_NAME) if os.path.isdir(path) else path
    data = read_bytes(path, MOST_BYTES)
    name = quote(os.fspath(path))
    try:
        saved = _parsed(decoded(data, name))
        version = saved["format"]
        checksum = saved["checksum"]
        result = saved["result"]
    except (ValueError, TypeError, LookupError, RecursionError):
        raise InputError(f"{name} is not a saved study, or is cut short. Give a report's {FILE_NAME}.") from None
    if isinstance(version, int) and version > FORMAT:
        raise InputError(f"{name} has format {quote(version)}, and this release reads {FORMAT}. Upgrade tricklab.")
    try:
        if (version, checksum) == (FORMAT, _checksum(result)) and isinstance(study := _decoded(result), Study):
            return study
    except (ValueError, TypeError, LookupError, AttributeError, RecursionError):
        pass
    raise InputError(f"{name} has been edited or damaged since it was saved. Run the study again.")


def _parsed(text: str) -> Any:
    """Programs differ on whether 1 is written 1.0, so a whole number is always read as an integer."""
    return json.loads(text, parse_float=lambda digits: int(n) if (n := float(digits)).is_integer() else n)


def _checksum(result: Any) -> str:
    """Of the contents, however a program has indented them or ordered their keys."""
    return hashlib.sha256(json.dumps(result, sort_keys=True).encode()).hexdigest()


def _encoded(value: Any) -> Any:
    match value:
        case Study():
            named = {each.name: _encoded(getattr(value, each.name)) for each in fields(value)}
            return {"$study": {"kind": value.kind, **named}}
        case Rules():
            return {"$rules": {"game": value.game, **value.to_dict()}}
        case Player() | RecordedPlayer():
            return {"$player": value.to_dict()}
        case Estimate():
            return {"$estimate": _encoded(list(value))}
        case _ if is_frame(value):
            return {"$table": [[name, _type_of(value[name]), _encoded(value[name].tolist())] for name in value]}
        case Mapping():
            return {"$pairs": _encoded([[key, item] for key, item in value.items()])}
        case tuple():
            return {"$tuple": _encoded(list(value))}
        case list():
            return [_encoded(item) for item in value]
        case float() if not isfinite(value):
            return {"$number": str(value)}
        case int() if abs(value) >= 2**53:  # a seed, which a program that reads all numbers as floats would spoil
            return {"$whole": str(value)}
    return value


def _type_of(column: pd.Series[Any]) -> str:
    return {"f": "float64", "i": "int64", "b": "bool"}.get(column.dtype.kind, "text")


def _decoded(value: Any) -> Any:
    if isinstance(value, list):
        return [_decoded(item) for item in value]
    if not isinstance(value, dict):
        return value
    ((tag, inside),) = value.items()
    match tag:
        case "$study":
            return KINDS[inside["kind"]](**{key: _decoded(item) for key, item in inside.items() if key != "kind"})
        case "$rules":
            return stored_rules(GAMES[inside["game"]].rules, inside)
        case "$player":
            return RecordedPlayer(**inside)
        case "$estimate":
            return Estimate(*map(float, _decoded(inside)))
        case "$table":
            import pandas as pd

            return pd.DataFrame(
                {
                    name: pd.Series(_decoded(cells), dtype=None if kind == "text" else kind)
                    for name, kind, cells in inside
                }
            )
    kinds: dict[str, Any] = {"$pairs": dict, "$tuple": tuple, "$number": float, "$whole": int}
    return kinds[tag](_decoded(inside))
