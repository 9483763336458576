"""What each player's cells say of a hand, before it is set against the rules."""

import re
from dataclasses import dataclass, replace
from typing import NamedTuple

from ....sims.errors import InputError
from ....sims.oh_hell.cards import trump_name
from ...sheets.lines import Line
from ...sheets.marks import Marks
from ...sheets.remarks import Remarks
from ...sheets.rows import Row
from ...sheets.values import CROSSES, folded, is_verdict, number_in, truth_in
from .hands import Part, Written


@dataclass(frozen=True, slots=True)
class Entry:
    """One player's part in one hand. Whatever is not known is None."""

    line: Line
    owner: str  # of its columns
    name: str
    bid: int | None = None
    tricks: int | None = None
    is_made: bool | None = None
    score: float | None = None  # the sheet's own; until those are read, it may be a running total
    running: float | None = None
    carried: float = 0  # into the game
    seat: int | None = None

    @property
    def row(self) -> Row:
        return self.line.row

    @property
    def is_scored(self) -> bool:
        return self.score is not None or self.running is not None

    def without_result(self) -> "Entry":
        return replace(self, bid=None, tricks=None, is_made=None)


class Group(NamedTuple):
    """A hand, before it is checked."""

    game: str
    label: str
    cards: int | None
    dealer: str
    names: list[str]
    entries: list[Entry]
    row: Row
    trump: str | None


def groups_of(written: list[Written], marks: Marks, remarks: Remarks) -> list[Group]:
    counts_tricks = _made_counts_tricks(written, remarks)
    return [_group(each, marks, counts_tricks, remarks) for each in written]


def _group(hand: Written, marks: Marks, counts_tricks: bool, remarks: Remarks) -> Group:
    entries = []
    dealer = ""
    first = hand.parts[0].line.row
    cards = None
    for part in hand.parts:
        mark = part.line.cell("dealer")
        if not part.owner and folded(mark) in (*CROSSES, "d", "dealer", "1", "y", "yes", "true", "✓"):
            dealer = part.name
        elif mark and not is_verdict(mark) and number_in(mark) != 0:
            dealer = mark
        entry = Entry(*part)
        size = _cards(part.line)
        try:
            entry = _with_scores(entry)
        except InputError as error:
            remarks.flag(part.line.row, str(error), counted=bool(part.line.cell("tricks", part.owner)))
        try:
            if None not in (size, cards) and size != cards:
                raise InputError(f"it has {size} cards, but row {first.number} of the same hand has {cards}")
            cards = cards if size is None else size
            entries.append(_with_result(entry, part, marks, counts_tricks))
        except InputError as error:
            remarks.flag(part.line.row, str(error), counted=entry.is_scored)
            if entry.is_scored:
                entries.append(entry)
    trump = next(filter(None, (trump_name(part.line.cell("trumps")) for part in hand.parts)), None)
    return Group(hand.game, hand.label, cards, dealer, [part.name for part in hand.parts], entries, first, trump)


def _cards(line: Line) -> int | None:
    """The same for `7` and `7 cards`. Anything else is flagged later, as a hand without cards."""
    number = number_in(re.sub(r"(?i) ?cards?$", "", line.cell("cards")))
    return int(number) if number is not None and number.is_integer() else None


def _with_scores(entry: Entry) -> Entry:
    line = entry.line
    role = "score" if ("score", entry.owner) in line.header.columns else "name"
    cell = line.cell(role, entry.owner)
    if folded(cell) in CROSSES or (is_verdict(cell) and not truth_in(cell)):  # a miss is crossed out, and adds nothing
        return replace(entry, is_made=False, running=line.number("running", entry.owner))
    return replace(entry, score=line.number(role, entry.owner), running=line.number("running", entry.owner))


def _with_result(entry: Entry, part: Part, marks: Marks, counts_tricks: bool) -> Entry:
    line, owner, name = part
    bid = line.whole("bid", owner)
    tricks = None
    if is_verdict(cell := line.cell("tricks", owner)):
        is_made = truth_in(cell)
    elif counts_tricks and ("tricks", owner) not in line.header.columns:
        is_made = None
        tricks = line.whole("made", owner)
    else:
        tricks = line.whole("tricks", owner)
        is_made = marks.is_made(line, owner, blank_counts=tricks is None)
    if bid is not None and tricks is not None:
        if is_made not in (None, bid == tricks):
            raise InputError(f"{name} bid {bid} and took {tricks}, but is marked as {'made' if is_made else 'missed'}")
        is_made = bid == tricks
    if is_made:
        bid = tricks = bid if tricks is None else tricks
    is_made = entry.is_made if is_made is None else is_made
    return replace(entry, bid=bid, tricks=tricks, is_made=is_made, seat=line.whole("seat"))


def _made_counts_tricks(hands: list[Written], remarks: Remarks) -> bool:
    """`Bid` and `Made` often head two numbers. With nothing but 0 and 1 under `Made`, the sums must tell."""
    cells = [[part.line.cell("made", part.owner) for part in hand.parts] for hand in hands]
    numbers = [number_in(cell) for hand in cells for cell in hand if cell]
    if 2 * numbers.count(None) >= len(numbers):
        return False
    if 20 * sum((number or 0) > 1 for number in numbers) > len(numbers):
        return True
    adds_up = all(
        sum(number_in(cell) or 0 for cell in made) == number_in(hand.parts[0].line.cell("cards") or hand.label)
        for hand, made in zip(hands, cells, strict=True)
    )
    remarks.notes.append(
        "The numbers under Made add up to the cards, so they were read as tricks."
        if adds_up
        else "Under Made, 1 was read as made and 0 as missed. If they are tricks, head the column Tricks."
    )
    return adds_up
