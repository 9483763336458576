"""One recorded hand, checked against the rules by playing it through. What the games share is here."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from ..core.record import Line, Section, at
from ..core.tricks import Tricks
from ..errors import InputError

ONLY_THE_LAST = "Is a line missing? Only the last hand of a record may stop part way."


class RecordedPlay(NamedTuple):
    line: int
    card: str


def plays_of(section: Section, seats: int, read: Callable[[str, str], list[str]]) -> list[RecordedPlay]:
    plays: dict[str, int] = {}
    for number, text in section.keys.get("plays", ()):
        with at(number):
            for card in read(text, "the plays"):
                if card in plays:
                    raise InputError(f"{card} was played already, on line {plays[card]}.")
                plays[card] = number
    lines = list(plays.values())
    for line, stated in section.tricks:
        before = sum(each < line for each in lines)
        if stated not in (0, before // seats + 1):
            raise InputError(f"Line {line}: trick {stated} stands where trick {before // seats + 1} should.")
        if line < max(lines, default=0) and lines.count(line) not in (0, seats):
            raise InputError(f"Line {line}: a trick has {seats} cards, not {lines.count(line)}.")
    return [RecordedPlay(number, card) for card, number in plays.items()]


def played_by_seat(tricks: Tricks, plays: Sequence[RecordedPlay]) -> list[list[str]]:
    for line, card in plays:
        if card not in tricks.deck:
            raise InputError(f"Line {line}: {card} is not in the deck under these rules.")
        tricks.add(card)
    return [tricks.played_by(seat) for seat in range(tricks.seats)]


def holdings_of(lines: Sequence[Line | None], read: Callable[[str], list[str]]) -> list[list[str] | None]:
    holdings: list[list[str] | None] = []
    for line in lines:
        with at(line.number if line else 0):
            holdings.append(read(line.text) if line else None)
    return holdings
