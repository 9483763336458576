"""Where one game on a sheet ends and the next begins."""

from collections import Counter

from .lines import Line
from .remarks import Remarks
from .values import label_in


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
