"""A hand that is being played, moved through in the same way in every game."""

from abc import ABC, abstractmethod
from typing import Any

from .record import Decision, Written


class LiveHand(ABC):
    """It takes its moves a word at a time: a bid, a card, or a name for trumps. An exchange is several words."""

    @property
    @abstractmethod
    def turn(self) -> int | None:
        """The seat to move, or None once the hand is over."""

    @property
    @abstractmethod
    def is_secret(self) -> bool:
        """Whether the next word is hidden from the other seats."""

    @property
    def is_blind(self) -> bool:
        """Whether the seat on turn must play a card that it has not seen."""
        return False

    @abstractmethod
    def decision(self) -> Decision:
        """The one that the seat on turn faces, with nothing made yet."""

    def words(self, move: Any) -> list[str]:
        """For a move as a position spells it."""
        return [str(move)]

    @abstractmethod
    def add(self, word: str) -> Any:
        """Returns the move that the word completes, or None. One that the rules refuse changes nothing."""

    @abstractmethod
    def result(self) -> Any:
        """Of the finished hand, for a scorecard."""

    @abstractmethod
    def written(self) -> Written:
        """The finished hand, with every card, for its record."""
