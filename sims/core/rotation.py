"""What a whole game has in any game: people round a table, and a deal that moves clockwise."""

import random
from abc import ABC, abstractmethod
from typing import Generic, Protocol, TypeVar

from ..errors import IllegalMoveError
from ..inputs import typed


class _HasPhase(Protocol):
    @property
    def phase(self) -> str: ...


Hand = TypeVar("Hand", bound=_HasPhase)


def seeded(seed: object) -> random.Random:
    return random.Random(typed.whole_number(seed, "the seed"))


class Rotation(ABC, Generic[Hand]):
    def __init__(self, people: int, first_dealer: int | None, seed: int, dealers_seat: int = -1) -> None:
        self._dealers_seat = dealers_seat
        self.hands: list[Hand] = []
        self._people = people
        self._random = seeded(seed)
        drawn = self._random.randrange(people) if first_dealer is None else first_dealer
        self._first_dealer = typed.whole_number(drawn, "the first dealer", 0, people - 1)

    @property
    @abstractmethod
    def is_over(self) -> bool: ...

    @property
    def seating(self) -> list[int]:
        """The person in each seat of the current hand, in bidding order."""
        return self._seating(max(0, len(self.hands) - 1))

    def next_hand(self) -> Hand:
        """Pass the deal on, and deal the next hand."""
        if self.hands and self.hands[-1].phase != "over":
            raise IllegalMoveError("The current hand must be finished before the next is dealt.")
        if self.is_over:
            raise IllegalMoveError("No hand can be dealt: the game is over.")
        self.hands.append(self._deal())
        return self.hands[-1]

    @abstractmethod
    def _deal(self) -> Hand: ...

    def _finished(self) -> list[tuple[list[int], Hand]]:
        """Each finished hand, with the person in each of its seats."""
        return [(self._seating(number), hand) for number, hand in enumerate(self.hands) if hand.phase == "over"]

    def _seating(self, number: int) -> list[int]:
        return [
            (self._first_dealer + number + seat - self._dealers_seat) % self._people for seat in range(self._people)
        ]
