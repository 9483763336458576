"""A score sheet's file as rows of text, from CSV, TSV or xlsx."""

import csv
import io
import warnings
import zipfile
from collections.abc import Callable, Iterable, Iterator
from typing import Any, NamedTuple

from ...sims.errors import InputError
from ...sims.storage.files import FilePath, read_bytes
from ...sims.storage.text import decoded

MOST_BYTES, MOST_UNPACKED = 4 << 20, 32 << 20
MOST_ROWS = 20_000
MOST_COLUMNS = 200
MOST_CHARACTERS = 500
_MOST_EMPTY_ROWS = 10_000  # after which a worksheet is taken to have ended
_SEPARATORS = ",;\t|"
_ZIP = b"PK\x03\x04"
_OLD_EXCEL = b"\xd0\xcf\x11\xe0"


class Row(NamedTuple):
    page: str  # the worksheet, where there are several
    number: int
    cells: list[str]

    def __str__(self) -> str:
        return f"{f'{self.page}, row' if self.page else 'Row'} {self.number}"


def read_rows(path: FilePath, is_header: Callable[[Row], bool]) -> list[Row]:
    """Those that are not empty. The separator is the one that brings a header to light."""
    data = read_bytes(path, MOST_BYTES)
    if data.startswith(_OLD_EXCEL):
        raise InputError("This is an old Excel file, or one with a password. Save it as .xlsx or CSV.")
    if data.startswith(_ZIP):
        return _worksheets(data)
    text = decoded(data, path)
    separator = next(
        (each for each in _SEPARATORS if any(map(is_header, _lines(text[:20_000], each, check=False)))), ","
    )
    return list(_lines(text, separator))


def _lines(text: str, separator: str, *, check: bool = True) -> Iterator[Row]:
    reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True)
    try:
        yield from _rows("", reader, check=check)
    except csv.Error:
        raise InputError(f"Row {reader.line_num} cannot be read: a quotation mark is left open.") from None


def _rows(page: str, lines: Iterable[Iterable[Any]], *, check: bool = True) -> Iterator[Row]:
    kept = last = 0
    for number, values in enumerate(lines, 1):
        cells = ["" if value is None else str(value).strip() for value in values]
        while cells and not cells[-1]:
            cells.pop()
        if not cells:
            if page and number - last > _MOST_EMPTY_ROWS:
                return
            continue
        row = Row(page, number, cells)
        kept += 1
        last = number
        if len(cells) <= MOST_COLUMNS and max(map(len, cells)) <= MOST_CHARACTERS:
            yield row
        elif check:
            raise InputError(
                f"{row} is too large: the limits are {MOST_COLUMNS} columns and {MOST_CHARACTERS} characters a cell. "
                "Is a quotation mark left open?"
            )
        if kept > MOST_ROWS:
            raise InputError(f"There are too many rows: the limit is {MOST_ROWS:,}.")


def _worksheets(data: bytes) -> list[Row]:
    import openpyxl

    rows: list[Row] = []
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            if sum(part.file_size for part in archive.infolist()) > MOST_UNPACKED:
                raise InputError(f"The workbook is too large: the limit is {MOST_UNPACKED >> 20} MiB, unpacked.")
        with warnings.catch_warnings(action="ignore"):  # about styles and extensions, which play no part here
            book = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True)
            for page in (each for each in book.worksheets if each.sheet_state == "visible"):
                page.reset_dimensions()
                rows += _rows(page.title, page.iter_rows(values_only=True, max_col=MOST_COLUMNS + 1))
                if len(rows) > MOST_ROWS:
                    raise InputError(f"There are too many rows: the limit is {MOST_ROWS:,}.")
    except InputError:
        raise
    except Exception:  # a damaged workbook can fail in any way while it is read
        raise InputError("This is damaged, or is no .xlsx workbook. Save it again as .xlsx or CSV.") from None
    return rows if len({row.page for row in rows}) > 1 else [row._replace(page="") for row in rows]
