"""A score sheet's file as rows of text, from CSV, TSV or xlsx."""

import csv
import io
import re
from collections import Counter
from collections.abc import Callable, Iterator

from ...sims.errors import InputError
from ...sims.storage.files import FilePath, read_bytes
from ...sims.storage.text import decoded
from .rows import Row, rows_from
from .workbooks import worksheets

MOST_BYTES = 4 << 20
_SAMPLE = 20_000  # characters, from which the separator is told
_SEPARATORS = ",;\t|"
_ZIP = b"PK\x03\x04"
_OLD_EXCEL = b"\xd0\xcf\x11\xe0"
_THREE_ZEROS = re.compile(r"[+-]?[0-9]{1,9}[.,]000")
_THOUSANDS = set(range(-20, 21)) - {0}  # that a score may well come to


def read_rows(path: FilePath, is_header: Callable[[Row], bool]) -> list[Row]:
    """Those that are not empty."""
    data = read_bytes(path, MOST_BYTES)
    if data.startswith(_OLD_EXCEL):
        raise InputError("This is an old Excel file, or one with a password. Save it as .xlsx or CSV.")
    if data.startswith(_ZIP):
        return worksheets(data)
    text = decoded(data, path)
    return _without_decimals(list(_lines(text, _separator(text[:_SAMPLE], is_header))))


def _separator(text: str, is_header: Callable[[Row], bool]) -> str:
    """The one that brings a header to light, or else that divides the most rows evenly."""

    def merit(separator: str) -> tuple[bool, int, int]:
        rows = [row for row in _lines(text, separator, check=False) if len(row.cells) > 1]
        widths = Counter(len(row.cells) for row in rows)
        return any(map(is_header, rows)), len(rows), max(widths.values(), default=0)

    return max((each for each in _SEPARATORS if each in text), key=merit, default=",")


def _lines(text: str, separator: str, *, check: bool = True) -> Iterator[Row]:
    reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True)
    try:
        yield from rows_from("", reader, check=check)
    except csv.Error:
        raise InputError(f"Row {reader.line_num} cannot be read: a quotation mark is left open.") from None


def _without_decimals(rows: list[Row]) -> list[Row]:
    """`1,000` is a thousand, but in a column that is shown with three decimals it is one."""
    for place in {place for row in rows for place, cell in enumerate(row.cells) if _THREE_ZEROS.fullmatch(cell)}:
        padded = [row for row in rows if _THREE_ZEROS.fullmatch(row.at(place))]
        has_plain = any(row.at(place).lstrip("-").isdigit() for row in rows)
        are_thousands = all(int(row.cells[place][:-4]) in _THOUSANDS for row in padded)
        if not are_thousands or (len(padded) > 1 and not has_plain):
            for row in padded:
                row.cells[place] = row.cells[place][:-4]
    return rows
