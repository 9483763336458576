"""Formulas that a workbook holds without their values, as it does until a spreadsheet has opened and saved it."""

from collections.abc import Sequence

from ...sims.errors import InputError, plural
from .lines import Line
from .remarks import Remarks, some_of
from .rows import UNSAVED, Row, column_name

_MEND = "Open the workbook in a spreadsheet, let it calculate, and save it again."


def unsaved_in(rows: Sequence[Row]) -> str:
    """A sentence that says where they are, if there are any."""
    cells = [
        f"{column_name(place)}{row.number}" + (f" of {row.page}" if row.page else "")
        for row in rows
        for place, cell in enumerate(row.cells)
        if cell == UNSAVED
    ]
    return (
        f"The workbook has {plural(len(cells), 'formula')} with no saved value, in {some_of(cells, 3)}."
        if cells
        else ""
    )


def refusal(unsaved: str) -> InputError:
    return InputError(f"{unsaved} {_MEND}")


def check_unsaved(unsaved: str, lines: Sequence[Line], remarks: Remarks) -> None:
    """They may be done without where they only score the tricks, or add up the scores."""
    for line in lines:
        for (role, owner), place in line.header.columns.items():
            sources = {"score": ("tricks",), "running": ("tricks", "score", "name")}.get(role, ())
            if line.row.at(place) == UNSAVED and not any(line.cell(each, owner) for each in sources):
                raise refusal(unsaved)
    remarks.notes.append(f"{unsaved} The totals here do without them. To have them read: {_MEND[0].lower()}{_MEND[1:]}")
