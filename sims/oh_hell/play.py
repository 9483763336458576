"""The public course of a hand of Oh Hell: the bidding, and the rules of its tricks."""

from collections.abc import Collection

from ..core.tricks import Tricks
from ..errors import IllegalMoveError, plural
from ..inputs import typed
from .cards import RANKS, suit_of
from .rules import OhHell, deck_of
from .seats import first_leader, is_barred, is_hooked, last_bidder


class Bidding:
    """The bids so far. Seats count from 0 in bidding order."""

    def __init__(self, rules: OhHell, cards: int) -> None:
        self.rules = rules
        self.cards = cards
        self.bids: list[int] = []

    @property
    def is_over(self) -> bool:
        return len(self.bids) == self.rules.players

    @property
    def barred(self) -> int | None:
        """The bid that the hook denies the seat on turn. The over-hook denies every lower one too."""
        return max(self._barred_bids(), default=None)

    @property
    def leader(self) -> int:
        """Who leads to the first trick, once all have bid."""
        leader = first_leader(self.rules)
        return self.bids.index(max(self.bids)) if leader is None else leader

    def legal(self) -> list[int]:
        barred = self._barred_bids()
        return [] if self.is_over else [bid for bid in range(self.cards + 1) if bid not in barred]

    def _barred_bids(self) -> list[int]:
        if len(self.bids) != self.rules.players - 1 or not is_hooked(self.rules, self.cards):
            return []
        return [bid for bid in range(self.cards + 1) if is_barred(self.rules, self.cards, sum(self.bids), bid)]

    def add(self, bid: object) -> None:
        if self.is_over:
            raise IllegalMoveError(f"Too many bids: all {self.rules.players} players have bid already.")
        number = self._in_range(len(self.bids), bid)
        if number not in self.legal():
            tricks = plural(self.cards, "trick")
            reason = f"the hook bars bids that add up to the {tricks}"
            if self.rules.over_hook:
                reason = f"under the over-hook the last bid takes the total above the {tricks}, or else is all of them"
            raise IllegalMoveError(f"The {last_bidder(self.rules)} cannot bid {number}: {reason}.")
        self.bids.append(number)

    def change(self, seat: int, bid: object) -> None:
        if seat >= len(self.bids):
            raise IllegalMoveError(f"Seat {seat} has no bid to change yet.")
        if self.is_over:
            raise IllegalMoveError(
                f"Seat {seat} cannot change its bid: the {last_bidder(self.rules)} has bid, so all bids are final."
            )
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
        super().__init__(deck_of(rules), rules.players, trumps, leader)
        self._rules = rules

    def suit(self, card: str) -> str:
        return suit_of(card)

    def rank(self, card: str) -> int:
        return RANKS.index(card[0])

    def objection(self, card: str, hand: Collection[str]) -> str | None:
        if not self.trick:
            return self._objection_to_lead(card, hand)
        if reason := self._objection_to_suit(card, hand):
            return reason
        if self._rules.must_beat and not self._heads(card):
            winners = [held for held in hand if self._heads(held) and not self._objection_to_suit(held, hand)]
            if winners:
                return f"you must beat the trick if you can, and you hold {' '.join(winners)}"
        return None

    def _objection_to_lead(self, card: str, hand: Collection[str]) -> str | None:
        if suit_of(card) != self.trumps or all(suit_of(held) == self.trumps for held in hand):
            return None
        if self._rules.leading_trumps == "not-first" and not self.plays:
            return "no trump may be led to the first trick, unless you hold nothing else"
        if self._rules.leading_trumps == "once-broken" and all(suit_of(each) != self.trumps for _, each in self.plays):
            return "trumps may not be led until one has been played, unless you hold nothing else"
        return None

    def _objection_to_suit(self, card: str, hand: Collection[str]) -> str | None:
        if reason := super().objection(card, hand):
            return reason
        if self._rules.must_trump and suit_of(card) not in (suit_of(self.trick[0]), self.trumps):
            trumps = [held for held in hand if suit_of(held) == self.trumps]
            if trumps:
                return f"when you cannot follow you must trump, and you hold {' '.join(trumps)}"
        return None

    def _heads(self, card: str) -> bool:
        return self.best_of([*self.trick, card]) == card
