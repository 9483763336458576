"""Words, ticks and crosses for made and missed."""

from collections.abc import Sequence

from ...sims.errors import InputError, quote
from .lines import Line
from .remarks import Remarks
from .values import CROSSES, folded, truth_in, words


class Marks:
    """How a sheet marks bids as made or missed. Where it marks only one of the two, a blank is the other."""

    def __init__(self, lines: Sequence[Line], remarks: Remarks) -> None:
        marks = {
            (role, folded(cell), words(line.header.row.at(place)))
            for line in lines
            for (role, owner), place in line.header.columns.items()
            if role in ("made", "missed") and (cell := line.cell(role, owner))
        }
        said = {truth_in(cell, role) for role, cell, _ in marks if cell not in CROSSES}
        crossed = [role == "made" and "made" in heading.split() for role, cell, heading in marks if cell in CROSSES]
        # A cross is whatever the other marks are not. On its own, it ticks its heading.
        self._cross = said == {False} if said else all(crossed)
        said |= {self._cross} if crossed else set()
        self._blank = said == {False} if said in ({True}, {False}) else None
        self._remarks = remarks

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
