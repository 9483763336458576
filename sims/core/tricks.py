"""Trick play in plain Python, as every game has it. It holds only what the whole table sees."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Iterable, Sequence

from ..errors import IllegalMoveError, InputError


class Tricks(ABC):
    """The cards played so far, whose turn it is, and what that shows about the hidden hands."""

    def __init__(self, deck: Sequence[str], seats: int, trumps: str, leader: int) -> None:
        self.deck = deck
        self.trumps = trumps
        self.turn = leader
        self.plays: list[tuple[int, str]] = []
        self.winners: list[int] = []
        self.seats = seats
        # The cards that each seat cannot hold: with one of them, something that it played would have been illegal.
        self.ruled_out: list[set[str]] = [set() for _ in range(seats)]

    @abstractmethod
    def suit(self, card: str) -> str: ...

    @abstractmethod
    def rank(self, card: str) -> int:
        """The card's standing within its suit, higher being better."""

    def objection(self, card: str, hand: Collection[str]) -> str | None:
        """Why this card of the hand may not be played now, or None if it may."""
        place = len(self.winners) * self.seats
        lead = self.plays[place][1] if place < len(self.plays) else None
        if lead and self.suit(card) != (led := self.suit(lead)):
            held = [each for each in hand if self.suit(each) == led]
            if held:
                return f"{lead} was led, so you must follow with {led} while you hold {' '.join(held)}"
        return None

    @property
    def trick(self) -> list[str]:
        """The cards now on the table."""
        return [card for _, card in self.plays[len(self.winners) * self.seats :]]

    def legal(self, hand: Collection[str]) -> list[str]:
        return [card for card in hand if self.objection(card, hand) is None]

    def played_by(self, seat: int) -> list[str]:
        return [card for player, card in self.plays if player == seat]

    def taken_by(self, seat: int) -> list[str]:
        """The cards in the tricks that a seat has won."""
        won = [trick for trick, winner in enumerate(self.winners) if winner == seat]
        return [card for trick in won for _, card in self.plays[trick * self.seats : (trick + 1) * self.seats]]

    def checked(self, card: str, hand: Collection[str]) -> str:
        """Refuse a card that the seat on turn, holding `hand`, may not play."""
        if card not in hand:
            raise IllegalMoveError(f"Seat {self.turn} cannot play {card}: it is not in the hand.")
        if reason := self.objection(card, hand):
            raise IllegalMoveError(f"Seat {self.turn} cannot play {card}: {reason}.")
        return card

    def best_of(self, trick: Sequence[str]) -> str:
        led = self.suit(trick[0])
        return max(trick, key=lambda card: (self.suit(card) == self.trumps, self.suit(card) == led, self.rank(card)))

    def add(self, card: str) -> None:
        """Put the card on the table, and gather the trick if that completes it."""
        self.plays.append((self.turn, card))
        self.turn = (self.turn + 1) % self.seats
        if len(trick := self.trick) == self.seats:
            self.turn = (self.turn + trick.index(self.best_of(trick))) % self.seats
            self.winners.append(self.turn)

    def replay(self, cards: Iterable[str]) -> None:
        """Add cards that came from hidden hands, noting what each rules out. An impossible history is refused."""
        for card in cards:
            self.check_holding(self.turn, [card])
            self.ruled_out[self.turn].update(other for other in self.deck if self.objection(card, {card, other}))
            self.add(card)

    def only_with(self, seat: int, card: str) -> None:
        """Note that no other seat can hold this card."""
        for other, ruled_out in enumerate(self.ruled_out):
            if other != seat:
                ruled_out.add(card)

    def check_holding(self, seat: int, cards: Iterable[str]) -> None:
        """Refuse cards that the replayed tricks have shown this seat not to hold."""
        for card in cards:
            if card in self.ruled_out[seat]:
                raise InputError(
                    f"The plays are impossible: seat {seat} has {card}, yet earlier played a card that is "
                    "illegal while holding it. Check the order of the plays."
                )
