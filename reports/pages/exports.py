"""A review or a score sheet as one file: a page that needs nothing else, or a table for a spreadsheet."""

from pathlib import Path
from typing import Any

from ...analysis.reviews.results import Review
from ...analysis.sheets.sheet import Sheet
from ...sims.errors import InputError, quote
from ...sims.storage.files import FilePath, check_writable, write_atomically
from ..layout.phrases import table_of
from ..text import reviews, sheets
from .blocks import as_plain_data
from .spreadsheets import as_csv
from .templating import render

_ENDINGS = ".html", ".htm", ".csv"
_PHONE_CHARACTERS = 30  # that fit across the narrowest screen
_PADDING_CHARACTERS = 2  # of each column


def checked_export(path: FilePath) -> str:
    if (ending := Path(path).suffix.lower()) not in _ENDINGS:
        raise InputError(f"The file's name must end in .html or .csv, not {quote(Path(path).name)}.")
    check_writable(path)
    return ending


def export(result: Review | Sheet, path: FilePath) -> None:
    """Write all of a review or a sheet to a .html file, or its decisions or its players to a .csv file."""
    if not isinstance(result, Review | Sheet):
        raise InputError(f"Only a review or a sheet can be exported, not a {type(result).__name__}.")
    contents: str | bytes
    if checked_export(path) != ".csv":
        page = (
            reviews.page(result, every_hand=True) if isinstance(result, Review) else sheets.page(result, every_row=True)
        )
        contents = render("blocks.html", blocks=as_plain_data(page), is_wide=_is_wide)
    elif isinstance(result, Review):
        frame = result.decisions.map(lambda cell: " ".join(map(str, cell)) if isinstance(cell, list) else cell)
        contents = as_csv(frame, {"rules": result.rules, "table": table_of(result.players), "seed": result.seed})
    else:
        contents = as_csv(result.table, {"rules": result.rules, "model": result.model.name, "seed": result.seed})
    write_atomically(path, contents)


def _is_wide(table: dict[str, Any]) -> bool:
    """Whether a phone must show each of its rows as a card. Only a heading can wrap."""
    columns = zip(table["headings"], *table["rows"], strict=True)
    widths = [max(map(len, [*heading.split(), *cells]), default=0) for heading, *cells in columns]
    return sum(widths) + _PADDING_CHARACTERS * len(widths) > _PHONE_CHARACTERS
