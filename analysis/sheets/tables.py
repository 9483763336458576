"""Find a sheet's tables, whichever way their hands run. Where there is none, say what was found in its place."""

from collections.abc import Sequence
from itertools import takewhile

from ...sims.errors import InputError, quote
from . import across
from .headers import Header, IncompleteError, Layout, has_figures, has_known_headings, header_in
from .headings import ANY_NAME
from .remarks import Remarks, some_of
from .rows import Row
from .values import is_figure, words

_SAMPLE = 60  # rows under a header, from which to tell what its columns hold
_MOST_HEADINGS = 16  # that a refusal lists


def tables_in(rows: Sequence[Row], layout: Layout, remarks: Remarks) -> list[Header | Row]:
    """Each header, followed by its rows with a hand or less in each. Rows that stand under no header are flagged."""
    found = list[Header | Row]()
    near = list[tuple[Row, str]]()
    header = None
    place = tried = 0
    while place < len(rows):
        row = rows[place]
        above = rows[place - 1] if place and rows[place - 1].page == row.page else None
        header = header if above else None
        try:
            if place >= tried and (top := _top_at(rows, place, header, layout)):
                tried = across.end_of(rows, place, top, layout.headings)
                found += across.turned(rows[place:tried], top, layout, remarks)
                place = tried
                header = None
                continue
            if begun := _header_at(rows, place, above, header, layout):
                if above and found and found[-1] is above and not has_figures(above):
                    found.pop()  # it held the names, or a title
                found.append(header := begun)
                _note_unread(header, layout, remarks)
                place += 1
                continue
        except IncompleteError as cause:
            near.append((row, str(cause)))
        if header:
            found.append(row)
        elif sum(map(is_figure, row.cells)) > 1:
            _flag_unheaded(row, near[-1] if near else None, remarks)
        place += 1
    if not found:
        raise _refusal(near, layout)
    return found


def _flag_unheaded(row: Row, near: tuple[Row, str] | None, remarks: Remarks) -> None:
    remarks.flag(row, "it has numbers, but no header stands above it", counted=False)
    if near and near[0].page == row.page and near[0].number in (row.number, row.number - 1):
        remarks.notes.append(f"{near[0]} is not a whole header. {near[1]}".strip())


def _top_at(rows: Sequence[Row], place: int, header: Header | None, layout: Layout) -> across.Top | None:
    """Under a header, only a row with no number in it can begin another table."""
    if header and has_figures(rows[place]):
        return None
    return across.top_at(rows, place, layout.headings, may_be_bare=not header)


def _header_at(
    rows: Sequence[Row], place: int, above: Row | None, last: Header | None, layout: Layout
) -> Header | None:
    """Within a table, a row of mere words is a new header only if it is headed as the last one was."""
    row = rows[place]
    if has_figures(row) or len(row.filled) < 2:
        return None
    if last and not has_known_headings(row, layout.headings):
        names = {place for (role, _), place in last.columns.items() if role == "name"}
        is_headed = any(layout.headings.column(cell)[0] in ("hand", "cards") for cell in row.cells)
        if not is_headed and not (names and row.at(min(names)) and not last.has("bid", "bidder")):
            return None
    below = _rows_under(rows, place)
    if not below and has_known_headings(row, layout.headings) and not _is_next_known(rows, place, layout):
        below = _rows_under(rows, place + 1)  # past a row of explanations
    return header_in(row, above, below, layout)


def _is_next_known(rows: Sequence[Row], place: int, layout: Layout) -> bool:
    following = rows[place + 1 : place + 2]
    return all(row.page != rows[place].page or has_known_headings(row, layout.headings) for row in following)


def _rows_under(rows: Sequence[Row], place: int) -> list[Row]:
    """Up to the next row that may be a header."""
    following = (rows[at] for at in range(place + 1, min(place + 1 + _SAMPLE, len(rows))))
    on_page = takewhile(lambda row: row.page == rows[place].page, following)
    return list(takewhile(has_figures, (row for row in on_page if len(row.filled) > 1)))


def _note_unread(header: Header, layout: Layout, remarks: Remarks) -> None:
    read = set(header.columns.values())
    unread = [
        quote(cell)
        for place, cell in enumerate(header.row.cells)
        if place not in read and layout.headings.column(cell)[1] and header.holds(place, is_figure)
    ]
    if unread:
        remarks.notes.append(f"Not read, since it is not known what they hold: the numbers under {some_of(unread)}.")


def check_given(rows: Sequence[Row], layout: Layout) -> None:
    """Each heading that the user gave must be on the sheet."""
    if given := [heading for heading in layout.headings.given if heading != ANY_NAME]:
        text = " | ".join({f" {words(cell)} " for row in rows for cell in row.cells})
        for heading in given:
            if words(heading) not in text:
                worded = [row for row in rows if not has_figures(row)] or rows
                found = f" {_headings(max(worded, key=lambda row: len(row.filled)))}" if rows else ""
                raise InputError(f"No column is headed {quote(heading)}.{found}")


def _headings(row: Row) -> str:
    return f"{row} has the headings {some_of(map(quote, row.filled), _MOST_HEADINGS)}."


def _refusal(near: list[tuple[Row, str]], layout: Layout) -> InputError:
    if not near:
        return InputError("No header was found. Begin the table with a row that names its columns.")
    row, cause = max(near, key=lambda each: (has_known_headings(each[0], layout.headings), len(each[0].filled)))
    return InputError(
        f"{row} is not a whole header. It has the headings {some_of(map(quote, row.filled), _MOST_HEADINGS)}. {cause} "
        f'Say which is which, as in `columns="{layout.example}"`.'
    )
