"""A row of a score sheet, and the limits on a sheet's size."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from ...sims.errors import InputError
from ...sims.storage.text import as_cell

MOST_ROWS = 20_000
MOST_COLUMNS = 200
MOST_CHARACTERS = 500
UNSAVED = "\0"  # in place of a formula that has no saved value. No text that is read has this character.
_MOST_EMPTY_ROWS = 10_000  # after which a worksheet is taken to have ended
_LETTERS = 26


class Row(NamedTuple):
    page: str  # the worksheet, where there are several
    number: int
    cells: list[str]
    column: str = ""  # where hands run across, the cells are those of this column, from the row down

    @property
    def place(self) -> tuple[str, int, str]:
        return self.page, self.number, self.column

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]

    def at(self, place: int) -> str:
        return self.cells[place] if place < len(self.cells) else ""

    def __str__(self) -> str:
        where = f"{self.page}, row {self.number}" if self.page else f"Row {self.number}"
        return f"{where}, column {self.column}" if self.column else where


def column_name(place: int) -> str:
    """A spreadsheet's letters for a column that is counted from 0."""
    rounds, letter = divmod(place, _LETTERS)
    return (column_name(rounds - 1) if rounds else "") + chr(ord("A") + letter)


def rows_from(page: str, lines: Iterable[Iterable[object]], *, check: bool = True) -> Iterator[Row]:
    """Those that are not empty. Without the check, one that is too large is skipped."""
    kept = last = 0
    for number, values in enumerate(lines, 1):
        cells = ["" if value is None else _unguarded(str(value).strip()) for value in values]
        while cells and not cells[-1]:
            cells.pop()
        if not cells:
            if page and number - last > _MOST_EMPTY_ROWS:
                return
            continue
        row = Row(page, number, cells)
        kept += 1
        last = number
        check_count(kept)
        if len(cells) <= MOST_COLUMNS and max(map(len, cells)) <= MOST_CHARACTERS:
            yield row
        elif check:
            raise InputError(
                f"{row} is too large: the limits are {MOST_COLUMNS} columns and {MOST_CHARACTERS} characters a cell. "
                "Is a quotation mark left open?"
            )


def check_count(rows: int) -> None:
    if rows > MOST_ROWS:
        raise InputError(f"There are too many rows: the limit is {MOST_ROWS:,}.")


def _unguarded(cell: str) -> str:
    """Without the apostrophe that keeps a spreadsheet from running text as a formula."""
    return cell[1:] if cell.startswith("'") and as_cell(cell[1:]) == cell else cell
