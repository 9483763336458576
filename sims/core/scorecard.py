"""How a game stands, from the result of each hand so far. It needs no cards."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Any, Generic, TypeVar

from .rules import Round, Rules

Result = TypeVar("Result")


def seating_at(people: int, dealer: int, dealers_seat: int) -> list[int]:
    """The person in each seat, in bidding order, when this one deals."""
    return [(dealer + seat - dealers_seat) % people for seat in range(people)]


class Scorecard(ABC, Generic[Result]):
    """People are numbered clockwise, and person `p` plays for side `p % len(totals)`."""

    def __init__(self, rules: Rules, sides: int, first_dealer: int, dealers_seat: int = -1) -> None:
        self.rules = rules
        self.dealer = first_dealer  # of the next hand
        self.hands = 0  # that count toward the length of a game
        self.totals: list[Any] = [0] * sides
        self.winners: list[int] = []  # the sides that share the win, once the game is over
        self.last_trumps: str | None = None  # where the rules look back
        self._dealers_seat = dealers_seat

    @property
    def seating(self) -> list[int]:
        """For the next hand."""
        return seating_at(self.rules.players, self.dealer, self._dealers_seat)

    @property
    def sides_by_seat(self) -> list[int]:
        """In the order in which they first bid in the next hand."""
        return [person % len(self.totals) for person in self.seating[: len(self.totals)]]

    @property
    def round(self) -> Round | None:
        """The next hand's, where hands differ."""
        return None

    @property
    @abstractmethod
    def hands_left(self) -> int | None:
        """After the next hand, where they are counted."""

    def standings(self) -> dict[str, Any]:
        """Before the next hand, as a position takes them."""
        return {"scores": [self.totals[side] for side in self.sides_by_seat], "hands_left": self.hands_left}

    def add(self, result: Result) -> list[Any]:
        """Enter the next hand's result, which is by seat, and pass the deal on. Returns each side's score."""
        scores = self._settle(result)
        self.dealer = (self.dealer + 1) % self.rules.players
        return scores

    def join(self, scores: Sequence[float], hands_left: int | None, cards: int | None) -> None:
        """Take a game up at a hand with these standings, and of this size."""
        for side, score in zip(self.sides_by_seat, scores, strict=False):
            self.totals[side] = score
        self.hands = self._hands_before(hands_left, cards)

    @abstractmethod
    def _hands_before(self, hands_left: int | None, cards: int | None) -> int: ...

    @abstractmethod
    def _settle(self, result: Result) -> list[Any]:
        """Bring the totals, the hands and the winners up to date."""
