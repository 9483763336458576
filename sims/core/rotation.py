"""What a whole game has in any game: people round a table, and a deal that moves clockwise."""

import random
from abc import ABC, abstractmethod
from typing import Any, Generic, Protocol, TypeVar

from ..errors import IllegalMoveError
from ..inputs import typed
from .scorecard import Scorecard, seating_at


class _HasPhase(Protocol):
    @property
    def phase(self) -> str: ...


Hand = TypeVar("Hand", bound=_HasPhase)
Card = TypeVar("Card", bound=Scorecard[Any])


def seeded(seed: object) -> random.Random:
    return random.Random(typed.whole_number(seed, "the seed"))


class Rotation(ABC, Generic[Hand, Card]):
    def __init__(self, people: int, first_dealer: int | None, seed: int, dealers_seat: int = -1) -> None:
        self._dealers_seat = dealers_seat
        self.hands: list[Hand] = []
        self._people = people
        self._random = seeded(seed)
        drawn = self._random.randrange(people) if first_dealer is None else first_dealer
        self._first_dealer = typed.whole_number(drawn, "the first dealer", 0, people - 1)

    @property
    def is_over(self) -> bool:
        return bool(self._card().winners)

    @property
    def seating(self) -> list[int]:
        """The person in each seat of the current hand, in bidding order."""
        return seating_at(self._people, self._first_dealer + max(0, len(self.hands) - 1), self._dealers_seat)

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

    @abstractmethod
    def _blank_card(self) -> Card: ...

    @abstractmethod
    def _result(self, hand: Hand) -> Any: ...

    def _card(self) -> Card:
        """With the finished hands."""
        card = self._blank_card()
        for hand in self.hands:
            if hand.phase == "over":
                card.add(self._result(hand))
        return card
