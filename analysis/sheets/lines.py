"""The rows of play under a sheet's headers, and what both games read alike in them."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from ...sims.errors import InputError, quote
from .cells import Row
from .headers import TOTAL, Header, Layout
from .values import CROSSES, DASHES, folded, is_nothing, label_in, number_in, truth_in, words

_NAMES = "player", "dealer", "bidder", "side"
_GAME_TITLE = re.compile(
    r"(new |next )?(game|match) ?(# ?)?(\d+|one|two|three|four|five|six|seven|eight|nine|ten)?\b.*"
)
_ENDING = re.compile(r"(winners?|final|mean|results?|standings?)( .*)?")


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


class Line(NamedTuple):
    row: Row
    header: Header
    part: int  # goes up wherever a game may have ended: at a header, a title such as `Game 2`, or a row of totals

    def cell(self, role: str, owner: str = "") -> str:
        place = self.header.columns.get((role, owner), len(self.row.cells))
        text = self.row.cells[place] if place < len(self.row.cells) else ""
        return "" if (folded(text) in DASHES if role in _NAMES else is_nothing(text)) else text

    def whole(self, role: str, owner: str = "") -> int | None:
        if not (cell := self.cell(role, owner)):
            return None
        if (value := number_in(cell)) is None or not value.is_integer():
            column = f"column of {owner}" if role == "name" else f"{role} column{f' of {owner}' * bool(owner)}"
            raise InputError(
                f"the {column} has {quote(cell)}, which is no {'number' if value is None else 'whole number'}"
            )
        return int(value)


def lines_in(rows: list[Row], layout: Layout, remarks: Remarks) -> list[Line]:
    lines, header, part = list[Line](), None, 0
    for place, row in enumerate(rows):
        above, filled = rows[place - 1] if place else None, [cell for cell in row.cells if cell]
        numbers = sum(number_in(cell) is not None for cell in filled)
        if above and above.page != row.page:
            header = above = None
        if found := layout.header(row, above):
            if lines and lines[-1].row is above and not any(number_in(cell) is not None for cell in above.cells):
                lines.pop()  # it held the names
            header, part = found, part + 1
        elif not header:
            if numbers > 2:
                remarks.flag(row, "it has numbers, but no header stands above it", counted=False)
        elif _is_total(line := Line(row, header, part), filled[0]):
            part += not header.has("player")  # with a row for each player, totals may follow every hand
        elif numbers < 2 and len(filled) < 4 and _GAME_TITLE.fullmatch(words(filled[0])):
            part += 1
        elif len(filled) > 1:
            lines.append(line)
    if not part:
        near = next((row for row in rows if layout.might_be_header(row)), None)
        raise InputError(
            f"{f'{near} is not a whole header' if near else 'No header was found'}. It needs {layout.needs}."
        )
    return _without_summaries(lines, remarks)


def _is_total(line: Line, first: str) -> bool:
    """A person or a team may have any name, and a hand may be called the final."""
    if any(words(line.cell(role)) in ("total", "totals", "sum") for role in _NAMES):
        return True
    labels = [words(line.cell(role)) for role in ("game", "hand", "cards")]
    is_play = any(number_in(line.cell(role)) is not None for role in ("hand", "cards", "bid"))
    if not is_play and first not in map(line.cell, _NAMES):
        return bool(
            TOTAL.fullmatch(words(first)) or _ENDING.fullmatch(words(first)) or any(map(TOTAL.fullmatch, labels))
        )
    return any(map(TOTAL.fullmatch, labels)) or (
        line.header.has("hand", "cards") and not any(labels) and bool(TOTAL.fullmatch(words(first)))
    )


def _without_summaries(lines: list[Line], remarks: Remarks) -> list[Line]:
    """Beside tables that name their hands, one that does not is a table of totals."""
    if not any(line.header.has("hand", "cards") for line in lines):
        return lines
    for line in lines:
        if not line.header.has("hand", "cards"):
            remarks.flag(
                line.header.row, "the table under it names no hands, so it was taken for a summary", counted=False
            )
    return [line for line in lines if line.header.has("hand", "cards")]


class Marks:
    """How a sheet marks bids as made or missed. Where it marks only one of the two, a blank is the other."""

    def __init__(self, lines: Sequence[Line], remarks: Remarks) -> None:
        marks = {
            (role, folded(cell), words(line.header.row.cells[place]) if place < len(line.header.row.cells) else "")
            for line in lines
            for (role, owner), place in line.header.columns.items()
            if role in ("made", "missed") and (cell := line.cell(role, owner))
        }
        said = {truth_in(cell, role) for role, cell, _ in marks if cell not in CROSSES}
        crossed = [role == "made" and "made" in heading.split() for role, cell, heading in marks if cell in CROSSES]
        # A cross is whatever the other marks are not. On its own, it ticks its heading.
        self._cross = said == {False} if said else all(crossed)
        said |= {self._cross} if crossed else set()
        self._blank, self._remarks = said == {False} if said in ({True}, {False}) else None, remarks

    def is_made(self, line: Line, owner: str = "", *, blank_counts: bool) -> bool | None:
        roles = [role for role in ("made", "missed") if (role, owner) in line.header.columns]
        for role in roles:
            if cell := line.cell(role, owner):
                if (truth := self._cross if folded(cell) in CROSSES else truth_in(cell, role)) is None:
                    raise InputError(f"{quote(cell)} says neither made nor missed")
                return truth
        if not roles or not blank_counts or self._blank is None:
            return None
        self._remarks.notes.append(f"A bid with no mark was taken as {'made' if self._blank else 'missed'}.")
        return self._blank


class Games:
    """Names the game of each hand in turn. One ends where its label changes or the hands' numbers begin again."""

    def __init__(self, remarks: Remarks) -> None:
        self._remarks, self._titles = remarks, Counter[str]()
        self._title, self._label, self._part = "", "", 0
        self._number: float | None = None

    def of(self, line: Line, number: float | None) -> str:
        label, last = label_in(line.cell("game")) or self._label, self._number
        goes_on = number is not None and last is not None and number > last
        begins = number is not None and last is not None and not goes_on and number <= 1
        if (
            not self._title
            or (self._label and label != self._label)
            or begins
            or (line.part != self._part and not goes_on)
        ):
            name = label or str(self._titles.total() + 1)
            self._titles[name] += 1
            self._title = name if self._titles[name] == 1 else f"{name} ({self._titles[name]})"
        elif number is not None and last is not None and not goes_on:
            self._remarks.flag(line.row, f"hand {number:g} comes after hand {last:g}", counted=True)
        self._label, self._part, self._number = label, line.part, last if number is None else number
        return self._title
