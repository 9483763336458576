"""Say what is wrong in a user's file, and on which line."""

import ast
import os
import re
import traceback

from ..errors import listing, suggestion
from ..players.code_files import Code
from .view import CARD, View

_PREAMBLE = re.compile(r'Failed in \w+ mode pipeline|During: |File "')
_COLOUR = re.compile(r"\x1b\[[\d;]*m")
_FUNCTION = re.compile(r"Function\(<[\w -]*? ?'?(\w+)'?(?: at \w+)?>\)")


def place_in(code: Code, line: int | None) -> str:
    return f"In {code.path}, line {line}" if line else f"In {code.path}"


def raised(code: Code, error: Exception) -> str:
    """For an exception from running it in Python."""
    lines = [each.lineno for each in traceback.extract_tb(error.__traceback__) if each.filename == code.path]
    line = lines[-1] if lines else getattr(error, "lineno", None)
    return f"{place_in(code, line)}: {type(error).__name__}: {error}."


def explained(code: Code, error: Exception, first_line: int) -> str:
    """For one from compiling the function at that line. Numba's message names the innermost line first."""
    text = _COLOUR.sub("", str(error))
    found = re.search(rf'{re.escape(os.path.basename(code.path))}(?:", line | \()(\d+)', text)
    line = int(found[1]) if found else first_line
    reason = _reworded(code, text)
    if isinstance(error, KeyError):  # which is all that Numba says of a field that a record lacks
        name = error.args[0]
        uses = (each for each in ast.walk(ast.parse(code.text)) if isinstance(each, ast.Attribute))
        line = min((each.lineno for each in uses if each.attr == name), default=line)
        reason = _lacks(code, "Record", name)
    source = code.text.split("\n")[line - 1].strip()
    return f"{place_in(code, line)}: this cannot be compiled. {reason}\n    {source}"


def _reworded(code: Code, text: str) -> str:
    lines = [each for each in map(str.strip, text.splitlines()) if each and not _PREAMBLE.match(each)] or [""]
    if missing := re.match(r"Unknown attribute '(\w+)' of type (View|Parameters|array\(Record|Record)", lines[0]):
        return _lacks(code, missing[2].removeprefix("array("), missing[1])
    reason = f"There is no {lines[1].lstrip('> ')}" if lines[0].startswith("No implementation") else lines[0]
    return _FUNCTION.sub(r"\1", re.sub(r"Record\([^()]*\)", "card", reason)).rstrip(".:") + "."


def _lacks(code: Code, kind: str, name: str) -> str:
    thing, names = {
        "View": ("The view", list(View._fields)),
        "Parameters": ("p", [each.name for each in code.parameters]),
        "Record": ("A card", [each for each in CARD.names or () if each != "code"]),
    }[kind]
    return f"{thing} has no {name!r}.{suggestion(name, names)} It has {listing(names, 'and') or 'nothing'}."
