"""The public course of a hand of Oh Hell: the bidding, and the rules of its tricks."""

from collections.abc import Collection

from ..core.tricks import Tricks
from ..errors import IllegalMoveError, plural
from ..inputs import typed
from .cards import DECK, RANKS, suit_of
from .rules import OhHell, is_hooked


class Bidding:
    """The bids so far. Seats count from 0 in bidding order, so the dealer is last."""

    def __init__(self, rules: OhHell, cards: int) -> None:
        self.rules = rules
        self.cards = cards
        self.bids: list[int] = []

    @property
    def is_over(self) -> bool:
        return len(self.bids) == self.rules.players

    @property
    def barred(self) -> int | None:
        """The bid that the hook denies the seat on turn."""
        left = self.cards - sum(self.bids)
        is_dealer = len(self.bids) == self.rules.players - 1
        return left if is_dealer and left >= 0 and is_hooked(self.rules, self.cards) else None

    @property
    def leader(self) -> int:
        """Who leads to the first trick, once all have bid."""
        if self.rules.first_lead == "highest-bidder":
            return self.bids.index(max(self.bids))
        return self.rules.players - 1 if self.rules.first_lead == "dealer" else 0

    def legal(self) -> list[int]:
        return [] if self.is_over else [bid for bid in range(self.cards + 1) if bid != self.barred]

    def add(self, bid: object) -> None:
        if self.is_over:
            raise IllegalMoveError(f"Too many bids: all {self.rules.players} players have bid already.")
        number = self._in_range(len(self.bids), bid)
        if number == self.barred:
            raise IllegalMoveError(
                f"The dealer cannot bid {number}: the hook bars bids that add up to the {plural(self.cards, 'trick')}."
            )
        self.bids.append(number)

    def change(self, seat: int, bid: object) -> None:
        if seat >= len(self.bids):
            raise IllegalMoveError(f"Seat {seat} has no bid to change yet.")
        if self.is_over:
            raise IllegalMoveError(f"Seat {seat} cannot change its bid: the dealer has bid, so all bids are final.")
        if seat != len(self.bids) - 1 and self.rules.bidding == "in-turn":
            raise IllegalMoveError(f"Seat {seat} cannot change its bid: the next player has bid.")
        self.bids[seat] = self._in_range(seat, bid)

    def _in_range(self, seat: int, bid: object) -> int:
        number = typed.whole_number(bid, "a bid")
        if not 0 <= number <= self.cards:
            raise IllegalMoveError(
                f"Seat {seat} cannot bid {number}: with {plural(self.cards, 'card')} each, "
                f"bids run from 0 to {self.cards}."
            )
        return number


class OhHellTricks(Tricks):
    def __init__(self, rules: OhHell, trumps: str, leader: int) -> None:
        super().__init__(DECK, rules.players, trumps, leader)
        self.must_break = rules.leading_trumps == "once-broken"

    def suit(self, card: str) -> str:
        return suit_of(card)

    def rank(self, card: str) -> int:
        return RANKS.index(card[0])

    def objection(self, card: str, hand: Collection[str]) -> str | None:
        if self.must_break and not self.trick and suit_of(card) == self.trumps:
            broken = any(suit_of(played) == self.trumps for _, played in self.plays)
            if not broken and any(suit_of(held) != self.trumps for held in hand):
                return "trumps may not be led until one has been played, unless you hold nothing else"
        return super().objection(card, hand)
