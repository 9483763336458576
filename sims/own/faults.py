"""Say what is wrong in a user's file, and on which line."""

import ast
import os
import re
import traceback

from ..errors import InputError, listing, suggestion
from ..players.code_files import Code
from .answers import CHOOSES_A_CARD, wrapper_of
from .view import CARD, View

_PREAMBLE = re.compile(r'Failed in \w+ mode pipeline|During: |File "')
_COLOUR = re.compile(r"\x1b\[[\d;]*m")
_FUNCTION = re.compile(r"Function\(<[\w -]*? ?'?(\w+)'?(?: at \w+)?>\)")
_NUMBERED = {"rank": "the ace is 14", "suit": "suits are 0 to 3", "trump": "suits are 0 to 3"}
_LISTED_CARD = "load_from_data_pointer"
# For what a beginner tries first, by a sign of it in Numba's message.
_HINTS = {
    _LISTED_CARD: "Cards cannot go into a Python list. Loop, or pick some as view.legal[view.legal.is_trump].",
    r"yield in a closure": "Write it as a for loop, or count as (view.hand.rank == 14).sum().",
    r"function (max|min|sorted)>.*\s+>>> \w+\(array\(Record": (
        "Cards come sorted: view.legal[0] is the lowest, and view.legal[-1] the highest."
    ),
    r">>> bool\(array": "To ask whether there are any, write len(...) > 0.",
}


def place_in(code: Code, line: int | None) -> str:
    return f"In {code.path}, line {line}" if line else f"In {code.path}"


def raised(code: Code, error: Exception) -> str:
    """For an exception from running it in Python."""
    lines = [each.lineno for each in traceback.extract_tb(error.__traceback__) if each.filename == code.path]
    line = lines[-1] if lines else getattr(error, "lineno", None)
    return f"{place_in(code, line)}: {type(error).__name__}: {error}."


def check_comparisons(code: Code) -> None:
    """A number is never equal to a word, and the compiler would let that pass."""
    for node in ast.walk(ast.parse(code.text)):
        if isinstance(node, ast.Compare):
            sides = node.left, *node.comparators
            numbers = [each.attr for each in sides if isinstance(each, ast.Attribute) and each.attr in _NUMBERED]
            parts = (part for each in sides for part in [each, *getattr(each, "elts", ())])
            if numbers and any(isinstance(each, ast.Constant) and isinstance(each.value, str) for each in parts):
                raise InputError(
                    f"{place_in(code, node.lineno)}: a {numbers[0]} is a number, not text: {_NUMBERED[numbers[0]]}."
                )


def explained(code: Code, decision: str, error: Exception, first_line: int) -> str:
    """For one from compiling the decision at that line. Numba's message names the innermost line first."""
    text = _COLOUR.sub("", str(error))
    found = re.search(rf'{re.escape(os.path.basename(code.path))}(?:", line | \()(\d+)', text)
    line = int(found[1]) if found else first_line
    nodes = list(ast.walk(ast.parse(code.text)))
    reason = next((hint for sign, hint in _HINTS.items() if re.search(sign, text)), "") or _reworded(code, text)
    if f"function {wrapper_of(decision).__name__}" in text:
        wanted = "a card of view.legal" if decision in CHOOSES_A_CARD else "a number"
        return f"{place_in(code, line)}: {decision} must return {wanted}, or None."
    if isinstance(error, KeyError):  # which is all that Numba says of a field that a record lacks
        uses = (each for each in nodes if isinstance(each, ast.Attribute) and each.attr == error.args[0])
        line = min((each.lineno for each in uses), default=line)
        reason = _lacks(code, "Record", error.args[0])
    elif _LISTED_CARD in text:  # nor does it say where a list was made
        makes_list = (each for each in nodes if isinstance(each, ast.ListComp | ast.List | ast.Lambda))
        line = min((each.lineno for each in makes_list if each.lineno >= first_line), default=line)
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
