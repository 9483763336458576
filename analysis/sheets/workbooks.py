"""The visible worksheets of an xlsx workbook, as rows of text."""

import io
import re
import warnings
import zipfile
from collections.abc import Iterator
from typing import Any

from ...sims.errors import InputError
from .rows import MOST_COLUMNS, UNSAVED, Row, check_count, rows_from

MOST_UNPACKED = 32 << 20
_HIDDEN = re.compile(rb'state="(hidden|veryHidden)"')
_FILLED_ROW = re.compile(rb"(?<=[^>\s])</(?:v|t></is)></c></row>")  # those that end in a value
_FORMULA = re.compile(rb"<(\w+:)?f[ >/]")


def worksheets(data: bytes) -> list[Row]:
    try:
        has_formulas = _look_over(data)
        with warnings.catch_warnings(action="ignore"):  # about styles and extensions, which play no part here
            rows = _rows(data, has_formulas)
    except InputError:
        raise
    except Exception:  # a damaged workbook can fail in any way while it is read
        raise InputError("This is damaged, or is no .xlsx workbook. Save it again as .xlsx or CSV.") from None
    return rows if len({row.page for row in rows}) > 1 else [row._replace(page="") for row in rows]


def _look_over(data: bytes) -> bool:
    """Refuse what is plainly too large, without the seconds that parsing takes. Returns whether there are formulas."""
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        parts = archive.infolist()
        if sum(part.file_size for part in parts) > MOST_UNPACKED:
            raise InputError(f"The workbook is too large: the limit is {MOST_UNPACKED >> 20} MiB, unpacked.")
        pages = [archive.read(part) for part in parts if "worksheets/" in part.filename]
        books = [archive.read(part) for part in parts if part.filename.endswith("workbook.xml")]
    if not any(map(_HIDDEN.search, books)):
        check_count(sum(len(_FILLED_ROW.findall(page)) for page in pages))
    return any(map(_FORMULA.search, pages))


def _rows(data: bytes, has_formulas: bool) -> list[Row]:
    """openpyxl gives a cell's formula or its saved value, so a workbook with formulas is opened twice."""
    pages = _pages(data, saved_values=True)
    typed = _pages(data, saved_values=False) if has_formulas else []
    rows = list[Row]()
    results = set[object]()
    formulas = set[tuple[str, int, int]]()
    for place, page in enumerate(pages):
        lines = _checked(page, typed[place], formulas, results) if typed else _cells(page, values_only=True)
        rows += rows_from(page.title, lines)
        check_count(len(rows))
    if results == {0} and len(formulas) > 2:  # a program that cannot calculate may save 0 for every formula
        return [_without(row, formulas) for row in rows]
    return rows


def _pages(data: bytes, *, saved_values: bool) -> list[Any]:
    import openpyxl

    book = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=saved_values)
    return [page for page in book.worksheets if page.sheet_state == "visible"]


def _cells(page: Any, *, values_only: bool) -> Iterator[Any]:
    page.reset_dimensions()
    for line in page.iter_rows(values_only=values_only):
        yield line[: MOST_COLUMNS + 1]


def _checked(
    page: Any, typed: Any, formulas: set[tuple[str, int, int]], results: set[object]
) -> Iterator[list[object]]:
    """The saved values, with a mark where one is missing. Adds to the `formulas` and to their `results`."""
    lines = zip(_cells(page, values_only=False), _cells(typed, values_only=False), strict=True)
    for number, (saved, written) in enumerate(lines, 1):
        values = [cell.value for cell in saved]
        for place, cell in enumerate(written):
            if cell.data_type == "f":
                formulas.add((page.title, number, place))
                results.add(values[place])
                if values[place] is None and saved[place].data_type != "str":  # which is a result of ""
                    values[place] = UNSAVED
        yield values


def _without(row: Row, formulas: set[tuple[str, int, int]]) -> Row:
    cells = [UNSAVED if (row.page, row.number, place) in formulas else cell for place, cell in enumerate(row.cells)]
    return row._replace(cells=cells)
