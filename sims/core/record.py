"""What a game is given of a record, and what it makes of each hand."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from ..errors import InputError
from .rules import Round


class Line(NamedTuple):
    number: int
    text: str


@dataclass
class Section:
    """The heading, or one hand."""

    line: int
    game: int = 0
    number: int = 0  # within its game
    keys: dict[str, list[Line]] = field(default_factory=dict)
    holdings: list[tuple[str, Line]] = field(default_factory=list)  # lines that begin with anything else, as a name
    tricks: list[tuple[int, int]] = field(default_factory=list)  # each `trick` line, with its number or 0
    is_last: bool = False  # of the record, so that it may stop part way

    def get(self, key: str) -> Line:
        """With no text if it is absent."""
        return self.keys.get(key, [Line(self.line, "")])[0]

    def need(self, key: str, example: str) -> Line:
        if not (line := self.get(key)).text:
            raise InputError(f"Line {line.number}: a line such as `{key}: {example}` is missing.")
        return line


@contextmanager
def at(line: int) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        raise type(error)(str(error) if str(error).startswith("Line ") else f"Line {line}: {error}") from None


class Decision(NamedTuple):
    seat: int
    kind: str  # bid, trump, nest or card
    trick: int  # from 1, or 0 before the play
    made: Any
    seen: dict[str, Any]  # all that the seat knew, as `read_position` takes it


class Stop(NamedTuple):
    """Where the record of an unfinished hand ends."""

    place: str  # such as "after trick 3"
    unjudged: list[
        tuple[int, str]
    ]  # the seat and the kind of each decision that was made with cards that are not known


@dataclass(frozen=True)
class RecordedHand:
    round: Round  # with no trumps named, where all hands are alike; of no cards, if their number is not known
    decisions: list[Decision]
    scores: list[float]  # by seat, or none if it is unfinished
    renege: bool = False  # whether the last decision was one, and ended the hand
    trump: str = ""
    result: Any = field(default=None, compare=False)  # for a scorecard
    stop: Stop | None = None  # where it is unfinished
    doubt: str = ""  # a sentence, where it might have been read otherwise


class Written(NamedTuple):
    """One hand, for its record."""

    holdings: list[list[str]]
    keys: dict[str, str]  # the lines between the cards and the tricks
    plays: list[str]
