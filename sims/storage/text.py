"""Turn the bytes of a user's file or request into text, and into JSON. And keep text as text in a spreadsheet."""

import json
import math
import re
from itertools import accumulate
from typing import Any

from ..errors import InputError
from .files import FilePath, read_bytes

MOST_NESTING = 16
# A few names are too little to tell one code page from another, so there is only one.
_ENCODINGS = ["utf_8", "utf_16", "cp1252"]
_JSON_STRING = re.compile(r'"(?:[^"\\]|\\.)*"?')
_FORMULA = "=", "+", "-", "@", "\t", "\r"


def read_text(path: FilePath, most: int) -> str:
    return decoded(read_bytes(path, most), path)


def decoded(data: bytes, what: FilePath) -> str:
    from charset_normalizer import from_bytes  # which a command that reads no text need not load

    # Validity alone decides. Judged by how much it looks like prose, a sheet in UTF-8 can lose to Windows-1252.
    match = from_bytes(
        data, cp_isolation=_ENCODINGS, steps=1, chunk_size=1, threshold=math.inf, preemptive_behaviour=False
    ).best()
    if match is None or "\0" in str(match):
        raise InputError(f"{what} is not plain text, or its encoding cannot be read. Use UTF-8.")
    return re.sub(r"\r+\n?", "\n", str(match)).rstrip("\x1a")


def read_json(data: bytes, what: str) -> Any:
    def without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
        if len(found := dict(pairs)) < len(pairs):
            raise InputError(f"{what} gives a key twice. Keep one.")
        return found

    text = decoded(data, what)
    check_nesting(_JSON_STRING.sub("", text), what)
    try:
        return json.loads(text, object_pairs_hook=without_repeats)
    except InputError:
        raise
    except ValueError as error:
        raise InputError(f"{what} is not valid JSON: {error}. Send one whole object.") from None


def check_nesting(structure: str, what: FilePath) -> None:
    """The structure is a text without its strings and comments."""
    depths = accumulate(1 if bracket in "[{" else -1 for bracket in re.findall(r"[\[\]{}]", structure))
    if max(depths, default=0) > MOST_NESTING:
        raise InputError(f"{what} is nested more than {MOST_NESTING} deep.")


def as_cell(value: object) -> object:
    """Text that a spreadsheet would run as a formula gets a quote before it."""
    return f"'{value}" if isinstance(value, str) and value.lstrip(" ").startswith(_FORMULA) else value
