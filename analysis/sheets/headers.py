"""The header of a table whose hands run down: one row of headings, or two where names and roles stand apart."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import NamedTuple

from ...sims.errors import InputError, quote
from .headings import IGNORED, Column, Headings, column_of
from .rows import Row
from .values import folded, is_figure, is_nothing, is_verdict, words


class IncompleteError(InputError):
    """Why a row is no whole header. It is shown only if no other row is one."""


class Header(NamedTuple):
    row: Row
    columns: dict[Column, int]
    below: Sequence[Row] = ()  # the first rows under it, which show what its columns hold
    given: Mapping[str, str] = {}  # the user's headings, each with its role

    def has(self, *roles: str) -> bool:
        return any((role, "") in self.columns for role in roles)

    def owners(self, *roles: str) -> list[str]:
        """Those who have a column of any of these roles."""
        return list(dict.fromkeys(owner for role, owner in self.columns if owner and role in roles))

    def sample(self, place: int) -> list[str]:
        return [cell for row in self.below if not is_nothing(cell := row.at(place))]

    def holds(self, place: int, is_such: Callable[[str], object]) -> bool:
        """Whether half or more of a column's first cells are such."""
        cells = self.sample(place)
        return 2 * sum(bool(is_such(cell)) for cell in cells) >= len(cells) > 0

    def keeping(self, is_read: Callable[[str, str], bool]) -> "Header":
        return self._replace(columns={column: place for column, place in self.columns.items() if is_read(*column)})


class Layout(NamedTuple):
    """How one game's sheets are headed."""

    headings: Headings
    read: Callable[[Header], Header]  # keeps the columns that the game reads, or raises IncompleteError
    example: str  # of the user's own headings


def has_figures(row: Row) -> bool:
    return any(map(is_figure, row.cells))


def has_known_headings(row: Row, headings: Headings) -> bool:
    if has_figures(row):
        return False
    known = [cell for cell in row.cells if headings.is_known(cell)]
    return len(known) > 1 and not all(map(is_verdict, known))


def header_in(row: Row, above: Row | None, below: Sequence[Row], layout: Layout) -> Header:
    spelled = dict[str, str]()
    found = [(role, spelled.setdefault(folded(owner), owner)) for role, owner in _columns(row, above, layout.headings)]
    columns = dict[Column, int]()
    for place, column in enumerate(found):
        if column != IGNORED:
            columns.setdefault(column, place)
    header = layout.read(Header(row, columns, below, layout.headings.given))
    for place, column in enumerate(found):
        if column[0] not in ("name", "trumps") and header.columns.get(column, place) != place:
            one = quote(row.cells[columns[column]])
            raise InputError(f"{row}: the columns {one} and {quote(row.cells[place])} mean the same. Keep one.")
    return header


def _columns(row: Row, above: Row | None, headings: Headings) -> Iterator[Column]:
    above = above if above and not has_figures(above) else Row("", 0, [])
    repeats = Counter(map(words, row.cells))
    roles_above = {headings.repeatable(cell) for cell in above.filled if len(cell) > 1} - {None}
    if len(roles_above) > 1 and len(set(row.filled)) < len(row.filled):
        return _under_roles(row, above, headings)
    # An initial that comes only once is a name.
    roles = [headings.repeatable(cell) if len(cell) > 1 or repeats[words(cell)] > 1 else None for cell in row.cells]
    roles = [role if role and roles.count(role) > 1 else None for role in roles]
    if any(roles):
        return _under_names(row, above, roles, headings)
    return map(headings.column, row.cells)


def _under_names(row: Row, above: Row, roles: list[str | None], headings: Headings) -> Iterator[Column]:
    """Each run of repeated roles belongs to the name that stands just before it, or else over any part of it."""
    runs: list[list[int]] = []
    for place, role in enumerate(roles):
        if role:
            if not runs or runs[-1][-1] != place - 1 or role in (roles[each] for each in runs[-1]):
                runs.append([])
            runs[-1].append(place)
    names = [row.cells[run[0] - 1] if run[0] else "" for run in runs]
    if not all(headings.column(name)[0] == "name" for name in names) or len(set(names)) < len(names):
        names = [next(filter(None, map(above.at, run)), "") for run in runs]
    owners = {place: name for run, name in zip(runs, names, strict=True) for place in run}
    for place, role in enumerate(roles):
        if role and owners[place]:
            yield column_of(role, owners[place])
        else:
            yield headings.column(row.cells[place] or above.at(place))


def _under_roles(row: Row, above: Row, headings: Headings) -> Iterator[Column]:
    """A role in the row above holds until the next one."""
    role = None
    for place, cell in enumerate(row.cells):
        role = headings.repeatable(above.at(place)) if above.at(place) else role
        column = headings.column(cell or above.at(place))
        yield column_of(role, cell) if role and column[0] == "name" else column
