"""Where one game on a sheet ends and the next begins."""

from collections import Counter, defaultdict

from ...sims.errors import quote
from .lines import Line
from .remarks import Remarks
from .values import label_in


class Games:
    """Names the game of each hand in turn. One ends where its label changes or the hands' numbers begin again."""

    def __init__(self, remarks: Remarks) -> None:
        self._remarks = remarks
        self._titles = Counter[str]()
        self._title = ""
        self._label = ""
        self._part = 0
        self._number: float | None = None
        self._hands = defaultdict[str, list[Line]](list)

    def of(self, line: Line, number: float | None) -> str:
        label = label_in(line.cell("game")) or self._label
        last = self._number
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
            if self._titles[name] > 1:
                self._remarks.notes.append(
                    f"Game {quote(name)} begins more than once. Each was counted as a game of its own."
                )
            self._title = name if self._titles[name] == 1 else f"{name} ({self._titles[name]})"
        elif number is not None and last is not None and not goes_on:
            self._remarks.flag(line.row, f"hand {number:g} comes after hand {last:g}", counted=True)
        self._label = label
        self._part = line.part
        self._number = last if number is None else number
        self._hands[self._title].append(line)
        return self._title

    def note_strays(self) -> None:
        """Among longer games, one of a single hand may have a mistyped label or number."""
        if any(len(lines) > 1 for lines in self._hands.values()):
            for title, (line, *more) in self._hands.items():
                if not more:
                    self._remarks.notes.append(f"{line.row} is the only hand of game {quote(title)}. Is that mistyped?")
