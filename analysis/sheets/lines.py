"""The rows of play under a sheet's headers. Titles and totals are passed over."""

import re
from typing import NamedTuple

from ...sims.errors import InputError, quote
from .cells import Row
from .headers import TOTAL, Header, Layout
from .remarks import Remarks
from .values import DASHES, folded, is_nothing, number_in, words

_NAMES = "player", "dealer", "bidder", "side"
_GAME_TITLE = re.compile(
    r"(new |next )?(game|match) ?(# ?)?(\d+|one|two|three|four|five|six|seven|eight|nine|ten)?\b.*"
)
_ENDING = re.compile(r"(winners?|final|mean|results?|standings?)( .*)?")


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
            whose = f" of {owner}" if owner else ""
            column = f"column of {owner}" if role == "name" else f"{role} column{whose}"
            raise InputError(
                f"the {column} has {quote(cell)}, which is no {'number' if value is None else 'whole number'}"
            )
        return int(value)


def lines_in(rows: list[Row], layout: Layout, remarks: Remarks) -> list[Line]:
    lines = list[Line]()
    header = None
    part = 0
    for place, row in enumerate(rows):
        above = rows[place - 1] if place else None
        filled = [cell for cell in row.cells if cell]
        numbers = sum(number_in(cell) is not None for cell in filled)
        if above and above.page != row.page:
            header = above = None
        if found := layout.header(row, above):
            if lines and lines[-1].row is above and not any(number_in(cell) is not None for cell in above.cells):
                lines.pop()  # it held the names
            header = found
            part += 1
        elif not header:
            if numbers > 2:
                remarks.flag(row, "it has numbers, but no header stands above it", counted=False)
        elif _is_total(line := Line(row, header, part), filled[0]):
            part += not header.has("player")  # with a row for each player, totals may follow every hand
        elif numbers < 2 and _GAME_TITLE.fullmatch(words(filled[0])) and not any(map(line.cell, ("player", "bidder"))):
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
    if any(map(TOTAL.fullmatch, labels)):
        return True
    if first in map(line.cell, _NAMES) or any(number_in(line.cell(role)) is not None for role in ("hand", "cards")):
        return False
    is_ending = _ENDING.fullmatch(words(first)) and number_in(line.cell("bid")) is None
    return bool(is_ending or TOTAL.fullmatch(words(first)))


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
