"""Several figures under one heading, as `2/1` for a bid of 2 that took 1, spread into columns of their own."""

from collections.abc import Iterator
from itertools import groupby

from ....sims.errors import InputError, quote
from ...sheets.headers import Header
from ...sheets.lines import Line
from ...sheets.names import BESIDE, is_date
from ...sheets.remarks import Remarks
from ...sheets.values import hand_number, label_in, number_in, parts_in

_HOLDERS = "name", "bid", "made", "tricks", "score"  # the roles whose cells may hold several
_USUAL_HAND = 9  # no smaller than most bids and tricks, where the sheet gives no cards
_MEANINGS = {
    "bid": "the bid",
    "tricks": "the tricks",
    "made": "the result",
    "score": "the score",
    "running": "the total",
}

_Cells = list[tuple[Line, dict[str, tuple[str, ...]]]]  # each line, with its parts by their owner


def spread(lines: list[Line], remarks: Remarks) -> list[Line]:
    tables = [(header, list(under)) for header, under in groupby(lines, lambda line: line.header)]
    holders = [_holders(header, under) for header, under in tables]
    cells = [
        [(line, {owner: _parts(line, role, owner) for owner, role in held.items()}) for line in under]
        for (_, under), held in zip(tables, holders, strict=True)
    ]
    if not any(holders):
        return lines
    roles = _roles([each for table in cells for each in table if each[1]])
    remarks.notes.append(f"Each player's figures were read as {', then '.join(_MEANINGS[role] for role in roles)}.")
    return [
        line
        for (header, _), held, table in zip(tables, holders, cells, strict=True)
        for line in _rewritten(header, held, table, roles)
    ]


def _holders(header: Header, lines: list[Line]) -> dict[str, str]:
    """Whose cells hold several figures, and under what role."""
    found = dict[str, str]()
    for role, owner in header.columns:
        if role in _HOLDERS:
            cells = [cell for line in lines if (cell := line.cell(role, owner))]
            dates = [cell for cell in cells if is_date(cell) and not parts_in(cell)]
            if dates and (len(dates) == len(cells) or any(map(parts_in, cells))):
                raise InputError(
                    f"{header.row}: the column {quote(header.row.at(header.columns[role, owner]))} has the date "
                    f"{quote(dates[0])}. A spreadsheet makes a date of 2/1, and its order is then lost. Format the "
                    "column as text, and type such cells again."
                )
            if (
                2 * sum(bool(parts_in(cell)) for cell in cells) >= len(cells) > 0
                or (BESIDE[0], owner) in header.columns
            ):
                found.setdefault(owner, role)
    others = [owner for owner in header.owners("name") if owner not in found]
    return found | dict.fromkeys(others if len(found) > len(others) else (), "name")


def _parts(line: Line, role: str, owner: str) -> tuple[str, ...]:
    if (BESIDE[0], owner) in line.header.columns:
        return tuple(line.cell(each, owner) for each in (role, *BESIDE) if (each, owner) in line.header.columns)
    return parts_in(line.cell(role, owner)) or (line.cell(role, owner),)


def _roles(cells: _Cells) -> tuple[str, ...]:
    """The first is a bid if it is no more than the cards, and the second the tricks if that is too."""
    every = [(parts, _size(line)) for line, by_owner in cells for parts in by_owner.values() if any(parts[1:])]
    if not every:
        raise InputError(f"{cells[0][0].header.row}: each name has a second column, and it is empty. Take those out.")
    third = ("score",) if 2 * sum(len(parts) > 2 for parts, _ in every) > len(every) else ()

    def are_counts(place: int) -> bool:
        numbers = [(number_in(parts[place]), size) for parts, size in every]
        return 10 * sum(number is not None and not 0 <= number <= size for number, size in numbers) <= len(every)

    if not are_counts(0):
        return "score", "running"
    if 2 * sum(number_in(parts[1]) is None for parts, _ in every) > len(every):
        return "bid", "made", *third
    if not are_counts(1):
        return ("bid", "score", "running") if third else ("bid", "score")
    if _adding_up(cells, 0) > _adding_up(cells, 1):
        return "tricks", "bid", *third
    return "bid", "tricks", *third


def _size(line: Line) -> float:
    return number_in(line.cell("cards")) or _USUAL_HAND


def _adding_up(cells: _Cells, place: int) -> int:
    """In how many hands the figures in this place come to the cards, as the tricks must."""
    count = 0
    for _, each in groupby(cells, lambda each: _hand_of(each[0])):
        hand = list(each)
        total = sum(number_in(parts[place]) or 0 for _, by_owner in hand for parts in by_owner.values() if parts[1:])
        count += total == hand_number(hand[0][0].cell("cards") or hand[0][0].cell("hand"))
    return count


def _hand_of(line: Line) -> object:
    return (
        [label_in(line.cell(role)) for role in ("game", "hand", "cards")] if line.header.has("player") else line.order
    )


def _rewritten(header: Header, held: dict[str, str], cells: _Cells, roles: tuple[str, ...]) -> Iterator[Line]:
    if not held:
        yield from (line for line, _ in cells)
        return
    width = max(*(len(line.row.cells) for line, _ in cells), max(header.columns.values()) + 1)
    kept = header.keeping(lambda role, owner: held.get(owner) != role and role not in BESIDE).columns
    added = [(role, owner) for owner in held for role in roles]
    columns = {column: place for place, column in enumerate(added, width)} | kept
    header = header._replace(columns=columns)
    for line, by_owner in cells:
        parts = [part for each in by_owner.values() for part in (*each, "", "")[: len(roles)]]
        row = line.row._replace(cells=[*map(line.row.at, range(width)), *parts])
        yield line._replace(row=row, header=header)
