"""Sort an Oh Hell sheet's lines into hands, whether it has a row for each player and hand, or for each hand."""

from collections import Counter
from itertools import groupby, pairwise
from typing import NamedTuple

from ....sims.errors import InputError
from ....sims.inputs import typed
from ...sheets.games import Games
from ...sheets.lines import Line
from ...sheets.outcomes import check_names
from ...sheets.remarks import Remarks
from ...sheets.values import folded, hand_number, label_in, number_in
from .layout import ROLES


class Part(NamedTuple):
    """Where one player's part in a hand is written."""

    line: Line
    owner: str
    name: str


class Written(NamedTuple):
    game: str
    label: str
    parts: list[Part]


def hands_written(lines: list[Line], remarks: Remarks) -> list[Written]:
    parts = _in_order(_parts(_filled_down(lines, remarks), remarks))
    check_names(part.name for part in parts)
    is_counter = _are_numbered(parts)
    games = Games(remarks)
    hands = list[Written]()
    for _, each in groupby(parts, _place):
        together: list[dict[str, Part]] = [{}]
        for part in each:
            if part.name not in together[-1]:
                together[-1][part.name] = part
            elif is_counter:
                remarks.flag(part.line.row, f"{part.name} is in this hand already. Is the row repeated?", counted=False)
            else:
                together.append({part.name: part})
        for hand in (list(each.values()) for each in together):
            label = hand[0].line.cell("hand")
            hands.append(Written(games.of(hand[0].line, hand_number(label) if is_counter else None), label, hand))
    games.note_strays()
    return hands


def _place(part: Part) -> tuple[object, ...]:
    """What all the parts of a hand have in common."""
    line = part.line
    if part.owner:
        return line.row.place
    return line.part, label_in(line.cell("game")), label_in(line.cell("hand") or line.cell("cards"))


def _filled_down(lines: list[Line], remarks: Remarks) -> list[Line]:
    """A blank cell repeats the one above, as merged cells do."""
    filled: list[Line] = []
    for line in lines:
        is_long = line.header.has("player")
        header = line.header
        if header.has("hand", "cards") and not any(map(line.cell, ("hand", "cards", "player"))):
            remarks.flag(line.row, "it names no hand, so it was taken for a row of totals", counted=False)
            continue
        cells = line.row.cells + [""] * (max(header.columns.values()) + 1 - len(line.row.cells))
        for role in ("game", "hand", "cards") if is_long and not line.cell("hand") else ("game",):
            if filled and filled[-1].part == line.part and header.has(role) and not line.cell(role):
                cells[header.columns[role, ""]] = filled[-1].cell(role)
        filled.append(line._replace(row=line.row._replace(cells=cells)))
    return filled


def _parts(lines: list[Line], remarks: Remarks) -> list[Part]:
    """A player with nothing written was not at the table, or the hand was ruled beforehand and never played."""
    names = dict[str, str]()
    parts = []
    unplayed = []
    for header, under in groupby(lines, lambda line: line.header):
        owners = [""] if header.has("player") else header.owners(*ROLES)
        for line in under:
            present = [owner for owner in owners if any(line.cell(role, owner) for role in ROLES)]
            if not present:
                unplayed.append(line.row)
            for owner in present:
                try:
                    name = typed.name(owner or line.cell("player"))
                    parts.append(Part(line, owner, names.setdefault(folded(name), name)))
                except InputError as error:
                    remarks.flag(line.row, f"its player cannot be read. {error}".rstrip("."), counted=False)
    remarks.note_unplayed(unplayed)
    return parts


def _in_order(parts: list[Part]) -> list[Part]:
    """Undo any sorting of the rows: by anything, if they name their game and hand, and otherwise by player."""
    games = dict[object, int]()
    runs = Counter[str]()
    last = dict[str, float]()
    keys = []
    for part in parts:
        line = part.line
        number = hand_number(part.line.cell("hand")) or 0
        runs[part.name] += number <= last.get(part.name, -1)
        last[part.name] = number
        game = games.setdefault((line.header.row.place, label_in(line.cell("game"))), len(games))
        keys.append((game, runs[part.name], number))
    places = {(game, number, part.name) for (game, _, number), part in zip(keys, parts, strict=True)}
    if all(part.line.header.has("game") for part in parts) and len(places) >= 0.98 * len(parts):
        keys = [(game, 0, number) for game, _, number in keys] if _count_from_one(keys) else keys
    if 2 * sum(one.name == other.name for one, other in pairwise(parts)) < len(parts) and any(
        run for _, run, _ in keys
    ):
        return parts
    return [parts[place] for place in sorted(range(len(parts)), key=keys.__getitem__)]


def _count_from_one(keys: list[tuple[int, int, float]]) -> bool:
    """Whether the hands' numbers were ever in rising order, as hand sizes that only go down were not."""
    return any(one[0] == other[0] and one[2] < other[2] for one, other in pairwise(keys))


def _are_numbered(parts: list[Part]) -> bool:
    """As opposed to being named by their size, which goes up and down."""
    numbers = [number for number, _ in groupby(hand_number(part.line.cell("hand")) for part in parts)]
    if len(known := [number for number in numbers if number is not None]) <= len(numbers) / 2:
        return False
    sizes = ((hand_number(part.line.cell("hand")), number_in(part.line.cell("cards"))) for part in parts)
    falls = any(after == before - 1 and after != 1 for before, after in pairwise(known))
    return not falls or any(cards not in (None, hand) for hand, cards in sizes)
