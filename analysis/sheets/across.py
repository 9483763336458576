"""A table whose hands run across and whose players run down, turned to be read like any other."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby, pairwise
from typing import NamedTuple

from .headers import Header, IncompleteError, Layout, has_figures, has_known_headings
from .headings import IGNORED, TOTAL, Column, Headings, column_of
from .remarks import Remarks
from .rows import MOST_COLUMNS, Row, column_name
from .values import folded, hand_number, is_verdict, label_in, number_in, words

_WITH_ROLE = re.compile(r"(.*\d)[\W_]+(\D+?)\)?"), re.compile(r"(\D+?)[\W_]*(\d+)")  # `Hand 1 bid`, and `Bid 1`
_SHORTEST_RUN = 3  # of bare numbers, that is taken for the hands' without a word before it


class Top(NamedTuple):
    """The row that names the hands."""

    row: Row
    hands: list[dict[str, int]]  # each one's columns, by their roles; or its only column, under no role
    labels: list[str]
    depth: int  # 2 where the roles stand in a row below

    @property
    def first(self) -> int:
        return min(self.hands[0].values())


class _Strip(NamedTuple):
    """One row of the table, and what it holds."""

    row: Row
    game: str
    column: Column


def top_at(rows: Sequence[Row], place: int, headings: Headings, *, may_be_bare: bool) -> Top | None:
    """Bare numbers are taken for the hands' only where they cannot be a row of another table."""
    row = rows[place]
    labels = {at: found for at, cell in enumerate(row.cells) if (found := _label(cell, headings))}
    worded = {at: found for at, found in labels.items() if number_in(row.cells[at]) is None}
    if len(worded) > 1:
        labels = worded
    elif len(labels) < 2 or not _is_run(row, list(labels), headings, may_be_bare):
        return None
    if not min(labels):
        return None
    under = rows[place + 1] if place + 1 < len(rows) and rows[place + 1].page == row.page else Row("", 0, [])
    roles = {
        at: role for at, cell in enumerate(under.cells) if at >= min(labels) and (role := headings.repeatable(cell))
    }
    has_roles = len(set(roles.values())) > 1 and not has_figures(under)
    if has_roles:
        labels = dict(_spread(row, labels, roles))
    hands = list[dict[str, int]]()
    names = list[str]()
    for at, (label, role) in labels.items():
        if not hands or label != names[-1] or role in hands[-1]:
            hands.append({})
            names.append(label)
        hands[-1][role] = at
    return Top(row, hands, names, 2 if has_roles else 1) if hands else None


def _label(cell: str, headings: Headings) -> tuple[str, str] | None:
    """The hand that a heading names, and any role that it gives."""
    if hand_number(cell) is not None:
        return f"{hand_number(cell):g}", ""
    for pattern, order in zip(_WITH_ROLE, (1, -1), strict=True):
        if found := pattern.fullmatch(cell):
            hand, role = found.groups()[::order]
            is_worded = order < 0 or number_in(hand) is None  # `1 bid` may be the bid of a player called 1
            if is_worded and hand_number(hand) is not None and len(role) > 1 and (known := headings.repeatable(role)):
                return f"{hand_number(hand):g}", known
            if order < 0 and headings.column(role) == ("hand", ""):
                return hand, ""
    return None


def _is_run(row: Row, places: list[int], headings: Headings, may_be_bare: bool) -> bool:
    numbers = [hand_number(row.cells[at]) or 0 for at in places]
    steps = [abs(after - before) for before, after in pairwise(numbers)]
    stubs = [cell for cell in row.cells[: places[0]] if cell]
    if min(numbers) < 1:
        return False
    if {headings.column(cell) for cell in stubs} & {("hand", ""), ("cards", ""), ("player", "")}:
        return may_be_bare or max(steps) <= 1
    is_steady = len(numbers) >= _SHORTEST_RUN and max(steps) == 1 and 3 * sum(steps) > 2 * len(steps)
    return may_be_bare and is_steady and (all(map(headings.repeatable, stubs)) or len(numbers) > 2 * _SHORTEST_RUN)


def _spread(
    row: Row, labels: dict[int, tuple[str, str]], roles: dict[int, str]
) -> Iterator[tuple[int, tuple[str, str]]]:
    """A hand's label holds for the roles under it and to its right."""
    label = ""
    for at, role in roles.items():
        if row.at(at):
            label = labels[at][0] if at in labels else ""
        if label:
            yield at, (label, role)


def turned(rows: Sequence[Row], top: Top, layout: Layout, remarks: Remarks) -> list[Header | Row]:
    """A header and its rows for each game."""
    strips = _without_lone_roles(list(_strips(rows, top, layout.headings, remarks)))
    found = list[Header | Row]()
    for game, each in groupby(strips, lambda strip: strip.game):
        for some in _games(each, remarks):
            found += _game_turned(top, game, some, layout)
    if not found:
        raise IncompleteError("")
    return found


def end_of(rows: Sequence[Row], start: int, top: Top, headings: Headings) -> int:
    """At the next header. The hands may be named again over another role, as `Tricks` after `Bids`."""
    sections = {_section(top.row, top, headings)}
    has_players = False
    for place in range(start + top.depth, len(rows)):
        row = rows[place]
        if row.page != top.row.page or (has_players and _is_header(row, top, headings)):
            return place
        again = top_at(rows, place, headings, may_be_bare=False) if has_players else None
        if again or (has_players and _repeats(row, top, headings)):
            section = _section(row, top, headings)
            if not section or sections & {None, section} or not _repeats(row, top, headings):
                return place
            sections.add(section)
        has_players |= any(headings.column(cell)[1] for cell in row.cells[: top.first])
    return len(rows)


def _is_header(row: Row, top: Top, headings: Headings) -> bool:
    return has_known_headings(row, headings) and not all(map(is_verdict, filter(None, row.cells[top.first :])))


def _repeats(row: Row, top: Top, headings: Headings) -> bool:
    """Whether it names the same hands again, as opposed to being a player's numbers that happen to match."""
    is_player = any(headings.column(cell)[1] and cell not in top.row.cells for cell in row.cells[: top.first])
    is_part = _section(row, top, headings) and not _section(top.row, top, headings)
    return row.cells[top.first :] == top.row.cells[top.first :] and not is_player and not is_part


def _section(row: Row, top: Top, headings: Headings) -> str | None:
    return next((headings.repeatable(cell) for cell in row.cells[: top.first] if len(cell) > 1), None)


def _strips(rows: Sequence[Row], top: Top, headings: Headings, remarks: Remarks) -> Iterator[_Strip]:
    """A name holds for the roles under it, and a role on a row of its own for the names under it."""
    stubs = [headings.column(rows[top.depth - 1].at(at) or top.row.at(at))[0] for at in range(top.first)]
    section = _section(top.row, top, headings)
    game = name = ""
    for row in rows[top.depth :]:
        cells = [(stub, cell) for stub, cell in zip(stubs, row.cells, strict=False) if cell]
        game = next((label_in(cell) for stub, cell in cells if stub == "game"), game)
        texts = [cell for stub, cell in sorted(cells, key=lambda each: each[0] != "player") if stub != "game"]
        texts = [cell for cell in texts if number_in(cell) is None] or texts[:1]
        named = next((column for column in map(headings.column, texts) if column[1]), None)
        word = next((cell for cell in texts if not headings.column(cell)[1]), "")
        own_role = headings.repeatable(word) if word else None
        if not any(row.cells[top.first :]) or (own_role and not named and _repeats(row, top, headings)):
            section = section if named else own_role or section
            name = named[1] if named else ""
        elif named:
            name = named[1]
            role = own_role or (named[0] if named[0] != "name" else section or "name")
            yield _Strip(row, game, column_of(role, name))
        elif own_role and name:
            yield _Strip(row, game, column_of(own_role, name))
        elif word:
            yield _Strip(row, game, headings.column(word))
        else:
            remarks.flag(row, "it names no player", counted=False)


def _without_lone_roles(strips: list[_Strip]) -> list[_Strip]:
    """A role that only one name seems to have is the table's, as is `Total` under the last player."""
    owners = defaultdict[str, set[str]](set)
    for role, owner in (strip.column for strip in strips):
        owners[role].add(owner)
    lone = {role for role, names in owners.items() if len(names - {""}) == 1 and role != "name"}
    kept = [strip._replace(column=(strip.column[0], "")) if strip.column[0] in lone else strip for strip in strips]
    return [strip for strip in kept if strip.column not in (IGNORED, ("running", ""))]


def _games(strips: Iterable[_Strip], remarks: Remarks) -> Iterator[list[_Strip]]:
    """Where the same players come again, another game begins."""
    game = dict[Column, _Strip]()
    for strip in strips:
        role, owner = strip.column
        column = role, folded(owner)
        if column in game and len({name for _, name in game} - {""}) > 1:
            yield list(game.values())
            game = {each: kept for each, kept in game.items() if not each[1] and each != column}
        if column in game or len(game) >= MOST_COLUMNS:
            remarks.flag(strip.row, "its table has such a row already, or too many rows", counted=False)
        else:
            game[column] = strip
    if any(name for _, name in game):
        yield list(game.values())


def _game_turned(top: Top, game: str, strips: list[_Strip], layout: Layout) -> list[Header | Row]:
    roles = list(dict.fromkeys(role for hand in top.hands for role in hand))
    spelled = dict[str, str]()
    sources = dict[Column, tuple[Row, str]]()  # the row of each, and its role within a hand's columns
    for row, _, (role, owner) in strips:
        for each in roles if role == "name" else [""]:
            sources[each or role, spelled.setdefault(folded(owner), owner)] = row, each
    is_sizes = any(layout.headings.column(cell)[0] == "cards" for cell in top.row.cells[: top.first])
    number = next(strip.row.number for strip in strips if strip.column[1])
    rows = []
    for label, hand in zip(top.labels, top.hands, strict=True):
        first = min(hand.values())
        cells = [row.at(hand.get(role, first)) if role in hand or not role else "" for row, role in sources.values()]
        rows.append(Row(top.row.page, number, [label, game, *cells], column_name(first)))
    for at, cell in enumerate(top.row.cells):
        if at > top.first and TOTAL.fullmatch(words(cell)):
            cells = [row.at(at) if owner else "" for (_, owner), (row, _) in sources.items()]
            rows.append(Row(top.row.page, number, [cell, "", *cells], column_name(at)))
    columns = [("cards" if is_sizes else "hand", ""), ("game", "") if game else IGNORED, *sources]
    titles = Row(top.row.page, number, [owner if role == "name" else f"{owner} {role}" for role, owner in columns])
    places = {column: place for place, column in enumerate(columns) if column != IGNORED}
    return [layout.read(Header(titles, places, rows, layout.headings.given)), *rows]
