"""A moment in a hand, as the seat on turn knows it."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import Any, NamedTuple

from .rules import Rules
from .tricks import Tricks

PositionLine = dict[str, Any]  # a position as plain data, with the keys of a line for the bot


class SmallCards(NamedTuple):
    """The x's of one suit, in a class of hands. Cards are from low to high."""

    label: str
    pool: list[str]  # what each could be
    stand_ins: list[str]  # and what they are in the position


@dataclass(frozen=True, kw_only=True)
class Position(ABC):
    rules: Rules
    phase: str  # one of the game's `phases`
    seat: int
    hand: list[str]
    tricks: Tricks
    standings: list[int]  # by seat, in the game's units
    hands_left: int | None = None  # after this one, in a game of fixed length
    small: tuple[SmallCards, ...] = ()

    @property
    def trump(self) -> str:
        return self.tricks.trumps

    @property
    def plays(self) -> list[str]:
        return [card for _, card in self.tricks.plays]

    @abstractmethod
    def legal(self) -> Any:
        """A list of the moves. Where they are too many to list, what a move is put together from."""

    @abstractmethod
    def checked(self, move: Any) -> Any:
        """A move as `legal` spells it. An illegal one is refused with the rule that it breaks."""

    @abstractmethod
    def seen(self) -> list[Any]:
        """What tells it from other positions. Checkpoints store this list, so it never changes."""
