"""What a figure shows, as plain data: `drawing` makes the picture, and `numbers` the same as a table of text."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from math import isnan
from typing import TYPE_CHECKING, Any, NamedTuple

from ...analysis.stats.estimates import UNKNOWN, Estimate, scaled
from ...analysis.stats.frames import rows_of
from ...analysis.stats.wording import lowered, percent, points

if TYPE_CHECKING:
    import pandas as pd

THIN_MARK = "†"


class Cell(NamedTuple):
    estimate: Estimate = UNKNOWN
    thin: bool = False


class Scale(NamedTuple):
    label: str
    is_share: bool = False
    reference: float | None = None  # where a line is drawn: zero, or a fair share

    def shown(self, estimate: Estimate) -> Estimate:
        return scaled(estimate, 100) if self.is_share else estimate

    def text(self, cell: Cell) -> str:
        value, low, high = shown = self.shown(cell.estimate)
        reach = max(high - value, value - low)
        decimals = 0 if reach >= 10 else 1 if self.is_share or reach >= 1 else 2 if reach >= 0.02 or not reach else 3
        text = percent(cell.estimate, decimals) if self.is_share else points(shown, decimals)
        return text + THIN_MARK if cell.thin and not isnan(value) else text


class Numbers(NamedTuple):
    headings: Sequence[str]
    rows: Sequence[Sequence[str]]
    caption: str = ""


@dataclass(frozen=True, kw_only=True)
class Chart:
    topic: str  # the finding that it shows, whose headline is its title
    or_topic: str = ""  # a second, for where the first finds nothing
    subject: str  # what is drawn, which is also the title where there is no finding
    title: str = ""  # in place of any finding's headline
    remark: str = ""  # what the terminal must say first, where it shows this chart alone
    marks: str = ""  # what a line or an outline in the picture means

    def numbers(self) -> Numbers | None:
        return None


@dataclass(frozen=True, kw_only=True)
class Dots(Chart):
    """A row for each thing, and a panel for each measure of it."""

    heading: str
    labels: Sequence[str]
    panels: Sequence[tuple[Scale, Sequence[Cell]]]
    marked: Sequence[int] = ()  # rows that stand out

    def numbers(self) -> Numbers:
        rows = [
            [label, *(scale.text(each[row]) for scale, each in self.panels)] for row, label in enumerate(self.labels)
        ]
        return Numbers([self.heading, *(scale.label for scale, _ in self.panels)], rows, self.subject)


@dataclass(frozen=True, kw_only=True)
class Curves(Chart):
    """A line for each series, over numbers or over names in their order. Panels go one under another."""

    across: str
    places: Sequence[Any]
    panels: Sequence[tuple[Scale, Mapping[str, Sequence[Cell]]]]

    def numbers(self) -> Numbers:
        series = [
            (f"{scale.label}: {lowered(name)}" if name and len(self.panels) > 1 else name or scale.label, scale, each)
            for scale, lines in self.panels
            for name, each in lines.items()
        ]
        rows = [
            [name_of(place), *(scale.text(each[at]) for _, scale, each in series)]
            for at, place in enumerate(self.places)
        ]
        return Numbers([self.across, *(name for name, _, _ in series)], rows, self.subject)


@dataclass(frozen=True, kw_only=True)
class Heat(Chart):
    across: str
    down: str
    columns: Sequence[str]
    rows: Sequence[str]
    scale: Scale
    cells: Sequence[Sequence[Cell]]
    key: dict[str, float] = field(default_factory=dict)  # for exact values, what the colours mean
    best: tuple[str, str] | None = None  # the row and the column of a cell to outline
    divide: int = 0  # a line is drawn after so many columns

    def numbers(self) -> Numbers | None:
        rows = [[label, *map(self.scale.text, row)] for label, row in zip(self.rows, self.cells, strict=True)]
        return None if self.key else Numbers([f"{self.down} \\ {self.across}", *self.columns], rows, self.subject)


@dataclass(frozen=True, kw_only=True)
class Bands(Chart):
    """A row for each thing, cut along a scale of whole numbers into bands that each have a number of their own."""

    across: str
    down: str
    columns: Sequence[int]
    rows: Sequence[str]
    values: Sequence[Sequence[int]]
    verb: str  # that goes before a number, in the table
    zero: str = ""  # what that number is called, if it has a word

    def numbers(self) -> Numbers:
        def span(row: Sequence[int], value: int) -> str:
            places = [column for column, each in zip(self.columns, row, strict=True) if each == value]
            if len(places) in (0, len(row)):
                return "any" if places else "·"
            first, last = (str(each).replace("-", "−") for each in (places[0], places[-1]))
            if places[0] == self.columns[0] or places[-1] == self.columns[-1]:
                return f"≤{last}" if places[0] == self.columns[0] else f"{first}+"
            return first if first == last else f"{first}{' to ' if places[0] < 0 else '–'}{last}"

        every = sorted({value for row in self.values for value in row})
        names = {value: f"{self.verb} {value}" if value or not self.zero else self.zero for value in every}
        rows = [[name, *(span(row, value) for row in self.values)] for value, name in names.items()]
        return Numbers([f"{self.down}:", *self.rows], rows, self.subject)


@dataclass(frozen=True, kw_only=True)
class Scatter(Chart):
    """A named point for each thing, by two measures of it."""

    heading: str
    labels: Sequence[str]
    panels: Sequence[tuple[Scale, Sequence[Cell]]]  # across, and up

    def numbers(self) -> Numbers:
        return Dots(
            topic="", subject=self.subject, heading=self.heading, labels=self.labels, panels=self.panels
        ).numbers()


def is_wordy(cell: str) -> bool:
    """Whether it is set left, as words are."""
    return cell[:1].isalpha() and cell != "any"


def name_of(place: Any) -> str:
    return f"{place:g}" if isinstance(place, float) else str(place)


def cells(frame: pd.DataFrame, column: str) -> list[Cell]:
    return [Cell(row[column], row.get("thin", False)) for row in rows_of(frame)]


def shares(frame: pd.DataFrame, column: str) -> list[Cell]:
    """Of a share that rests on all the cases, however few are a row's own."""
    return [Cell(row[column]) for row in rows_of(frame)]


def cells_at(frame: pd.DataFrame, column: str, key: str, places: Sequence[Any]) -> list[Cell]:
    """A place that has no row gets an empty cell."""
    found = dict(zip(frame[key], cells(frame, column), strict=True))
    return [found.get(place, Cell()) for place in places]


def heat(frame: pd.DataFrame, keys: tuple[str, str], column: str, **rest: Any) -> Heat:
    """From a tidy table, whose `keys` give each cell's row and column."""
    rows, columns = (sorted(set(frame[key])) for key in keys)
    grid = [cells_at(frame[frame[keys[0]] == row], column, keys[1], columns) for row in rows]
    return Heat(rows=[*map(name_of, rows)], columns=[*map(name_of, columns)], cells=grid, **rest)


class Chapter(NamedTuple):
    """One study, ready to be laid out in the terminal or on a page."""

    title: str
    method: str
    charts: Sequence[Chart] = ()
    tables: Sequence[Numbers] = ()  # where there are any, the terminal shows them in place of the charts' numbers
    steps: Sequence[str] = ()  # for using the tables
    remarks: Sequence[str] = ()  # which follow them
