"""What the reading of a sheet has to say about it."""

from dataclasses import dataclass, field

from .cells import Row


@dataclass
class Remarks:
    """What cannot be right, by row; and what had to be assumed."""

    flags: list[tuple[Row, str, bool]] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)

    def flag(self, row: Row, problem: str, *, counted: bool) -> None:
        self.flags.append((row, problem, counted))

    def rows(self) -> list[dict[str, object]]:
        ordered = sorted({(row.page, row.number, text, counted) for row, text, counted in self.flags})
        return [dict(zip(("sheet", "row", "problem", "counted"), each, strict=True)) for each in ordered]
