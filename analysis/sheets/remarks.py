"""What the reading of a sheet has to say about it."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from ...sims.errors import listing
from .rows import Row

_MOST_LISTED = 8


@dataclass
class Remarks:
    """What cannot be right, by row; and what had to be assumed."""

    flags: list[tuple[Row, str, bool]] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)

    def flag(self, row: Row, problem: str, *, counted: bool) -> None:
        self.flags.append((row, problem, counted))

    def note_unplayed(self, rows: list[Row]) -> None:
        if rows:
            self.notes.append(f"Nothing is written for the hand in {places(rows)}, so it was taken as not played.")

    def rows(self) -> list[dict[str, object]]:
        distinct = {
            (row.page, row.number, f"in column {row.column}, {problem}" if row.column else problem, counted)
            for row, problem, counted in self.flags
        }
        return [dict(zip(("sheet", "row", "problem", "counted"), each, strict=True)) for each in sorted(distinct)]


def some_of(items: Iterable[object], most: int = _MOST_LISTED) -> str:
    """The first few, and how many more there are."""
    distinct = list(dict.fromkeys(items))
    rest = [f"{len(distinct) - most:,} more"] if len(distinct) > most else []
    return listing([*distinct[:most], *rest], "and")


def places(rows: Iterable[Row]) -> str:
    """`rows 2, 3 and 5`. Where hands run across, they are cells: `C1 and D1`."""
    listed = list(rows)
    names = dict.fromkeys(f"{row.column}{row.number}" + (f" of {row.page}" if row.page else "") for row in listed)
    noun = "column" if listed[0].column else "row"
    return f"{noun}{'s' if len(names) > 1 else ''} {some_of(names)}"
