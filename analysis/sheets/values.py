"""What a cell says: a number or several, made or missed, or nothing."""

import re
from functools import lru_cache

from ...sims.inputs import typed
from .rows import UNSAVED

DASHES = {"", "-", "?", UNSAVED}
_NOTHING = DASHES | {"n/a", "na", "nan", "none", "null"}
# Words that say how a bid fared, whatever heads their column; and those that only answer its heading.
_VERDICTS = dict.fromkeys(("made", "make", "hit", "exact", "won", "ok"), True)
_VERDICTS |= dict.fromkeys(("missed", "miss", "set", "fail", "failed", "bust", "lost", "plump"), False)
_ANSWERS = dict.fromkeys(("yes", "y", "true", "ja", "1", "✓", "✔", "✅", "√"), True)
_ANSWERS |= dict.fromkeys(("no", "n", "false", "nej", "nee", "0", "✗", "✘", "❌"), False)
CROSSES = {"x", "×", "*"}  # a tick to some, and a miss to others

_GROUPED = re.compile(r"[+-]?[1-9][0-9]{0,2}([,. '][0-9]{3}){1,2}")
_DECIMAL = re.compile(r"[+-]?[0-9]{1,9}([.,]([0-9]{1,2}|0+))?|[+-]?[0-9]{1,9}\.[0-9]{4,20}")
_BETWEEN = r" ?[/|:\\(\[=>-] ?|[,;] | "
_PART = r"[+-]?[0-9]{1,4}(?:\.[0-9])?"
_SEVERAL = re.compile(rf"([0-9]{{1,3}})(?:{_BETWEEN})({_PART})[)\]]?(?:(?:{_BETWEEN})({_PART})[)\]]?)?")
_MARKED = re.compile(r"([0-9]{1,2}) ?[/(-]? ?([^\d/()]+)\)?")
_HAND = re.compile(r"(?:(?:hand|round|deal|rnd|rd|r|h|runda|ronde|runde|#)[ ._#-]{0,2})?([0-9]{1,5})(?:st|nd|rd|th)?")

folded = lru_cache(maxsize=4096)(typed.folded)


@lru_cache(maxsize=4096)
def words(cell: str) -> str:
    return " ".join(re.findall(r"[^\W_]+|#", folded(cell)))


def is_nothing(cell: str) -> bool:
    return folded(cell) in _NOTHING


@lru_cache(maxsize=4096)
def number_in(cell: str) -> float | None:
    text = re.sub(r"^\((.*)\)$", r"-\1", folded(cell).lstrip("'"))
    text = re.sub(r"^(.*\d) ?-$", r"-\1", text)
    text = re.sub(r"^([+-]) ", r"\1", text)
    if _GROUPED.fullmatch(text):
        return float(re.sub(r"[,. ']", "", text))
    return float(text.replace(",", ".")) if _DECIMAL.fullmatch(text) else None


@lru_cache(maxsize=4096)
def parts_in(cell: str) -> tuple[str, ...]:
    """Those of a cell such as `2/1`, `2-1 (11)` or `2 made`. Any other cell has none."""
    text = folded(cell).lstrip("'")
    if number_in(cell) is not None:
        return ()
    if found := _SEVERAL.fullmatch(text):
        return tuple(filter(None, found.groups()))
    if (found := _MARKED.fullmatch(text)) and (found[2] in CROSSES or is_verdict(found[2])):
        return found.groups()
    return ()


def is_figure(cell: str) -> bool:
    """Whether it holds a number, alone or as one of its parts."""
    return number_in(cell) is not None or bool(parts_in(cell))


@lru_cache(maxsize=4096)
def hand_number(cell: str) -> float | None:
    """The same for `3`, `Hand 3` and `R3`."""
    return float(found[1]) if (found := _HAND.fullmatch(folded(cell))) else number_in(cell)


def label_in(cell: str) -> str:
    """The same for `2` and `2.0`."""
    return cell if (number := number_in(cell)) is None else f"{number:.10g}"


def truth_in(cell: str, role: str = "made") -> bool | None:
    """Whether the bid was made, under a heading of `made` or of `missed`."""
    word = folded(label_in(cell))
    return _ANSWERS[word] == (role == "made") if word in _ANSWERS else _VERDICTS.get(word)


def is_verdict(cell: str) -> bool:
    return number_in(cell) is None and truth_in(cell) is not None
