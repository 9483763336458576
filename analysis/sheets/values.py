"""What a cell says: a number, made or missed, or nothing."""

import re
from functools import lru_cache

from ...sims.inputs import typed

DASHES = {"", "-", "?"}
_NOTHING = DASHES | {"n/a", "na", "nan", "none", "null"}
# Words that say how a bid fared, whatever heads their column; and those that only answer its heading.
_VERDICTS = dict.fromkeys(("made", "make", "hit", "exact", "won", "ok"), True)
_VERDICTS |= dict.fromkeys(("missed", "miss", "set", "fail", "failed", "bust", "lost", "plump"), False)
_ANSWERS = dict.fromkeys(("yes", "y", "true", "ja", "1", "✓", "✔", "✅", "√"), True)
_ANSWERS |= dict.fromkeys(("no", "n", "false", "nej", "nee", "0", "✗", "✘", "❌"), False)
CROSSES = {"x", "×", "*"}  # a tick to some, and a miss to others

folded = lru_cache(maxsize=4096)(typed.folded)


@lru_cache(maxsize=4096)
def words(cell: str) -> str:
    return " ".join(re.findall(r"[^\W_]+|#", folded(cell)))


def is_nothing(cell: str) -> bool:
    return folded(cell) in _NOTHING


@lru_cache(maxsize=4096)
def number_in(cell: str) -> float | None:
    text = re.sub(r"^\((.*)\)$", r"-\1", folded(cell).lstrip("'").replace(" ", ""))
    text = re.sub(r"^(.*\d)-$", r"-\1", text)
    if re.fullmatch(r"[+-]?[0-9]{1,9}([.,]([0-9]{1,2}|0+))?|[+-]?[0-9]{1,9}\.[0-9]{4,20}", text):
        return float(text.replace(",", "."))
    return None


def label_in(cell: str) -> str:
    """The same for `2` and `2.0`."""
    return cell if (number := number_in(cell)) is None else f"{number:.10g}"


def truth_in(cell: str, role: str = "made") -> bool | None:
    """Whether the bid was made, under a heading of `made` or of `missed`."""
    word = folded(label_in(cell))
    return _ANSWERS[word] == (role == "made") if word in _ANSWERS else _VERDICTS.get(word)


def is_verdict(cell: str) -> bool:
    return number_in(cell) is None and truth_in(cell) is not None
