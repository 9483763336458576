"""The public course of a hand of Rook: the auction, and the rules of its tricks."""

from collections.abc import Collection

from ..core.tricks import Tricks
from ..errors import IllegalMoveError, InputError, quote
from ..inputs import typed
from .rules import SEATS, Rook, colour_in, rank_of, ranks

PASS = "pass"
MOON = "moon"
Call = int | str


def calls_of(rules: Rook) -> list[Call]:
    """All but the pass, lowest first."""
    return [*rules.bids] if rules.moon == "none" else [*rules.bids, MOON]


def height_of(rules: Rook, call: Call) -> int:
    """A call as a number: nothing for a pass, and one step above the highest bid for a moon."""
    return 0 if call == PASS else rules.bids[-1] + rules.bid_step if call == MOON else int(call)


def call_at(rules: Rook, height: int) -> Call:
    return MOON if height > rules.bids[-1] else height or PASS


class Auction:
    """The calls so far. Seats count from 0 in bidding order, so the dealer is last."""

    def __init__(self, rules: Rook) -> None:
        self.rules = rules
        self.calls: list[tuple[int, Call]] = []
        self.turn = 0
        self.high = 0
        self.bidder: int | None = None  # who holds the high bid
        self.passed: set[int] = set()
        self._spare_passes = SEATS - 1
        self._top = height_of(rules, rules.bids[-1] if rules.moon == "none" else MOON)

    @property
    def bid(self) -> Call:
        """The high bid, once there is one."""
        return call_at(self.rules, self.high)

    @property
    def is_over(self) -> bool:
        return len(self.passed) + (self.bidder is not None) == SEATS or self.high == self._top

    @property
    def is_forced(self) -> bool:
        """Whether the dealer must now take it at the minimum."""
        return self.rules.all_pass == "dealer-takes" and self.bidder is None and len(self.passed) == SEATS - 1

    @property
    def leader(self) -> int:
        """Who leads to the first trick, once the auction is won."""
        if self.rules.first_lead == "dealers-left" or self.bidder is None:
            return 0
        if self.rules.first_lead == "dealer":
            return SEATS - 1
        return (self.bidder + (self.rules.first_lead == "bidders-left")) % SEATS

    def legal(self) -> list[Call]:
        if self.is_over or self.is_forced:
            return [self.rules.minimum_bid] if self.is_forced else []
        return [PASS, *(call for call in calls_of(self.rules) if height_of(self.rules, call) > self.high)]

    def add(self, given: object) -> None:
        call = _read_call(given)
        if call == PASS and self.high == self._top and self._spare_passes:
            self._spare_passes -= 1  # people often pass after the highest call, although it has ended the auction
            return
        if call not in self.legal():
            raise IllegalMoveError(self._objection(call))
        self.calls.append((self.turn, call))
        if call != PASS:
            self.high = height_of(self.rules, call)
            self.bidder = self.turn
        else:
            self.passed.add(self.turn)
        later = [(self.turn + step) % SEATS for step in range(1, SEATS + 1)]
        self.turn = next((seat for seat in later if seat not in self.passed), 0)

    def outcome(self) -> str:
        return "all four passed" if self.bidder is None else f"seat {self.bidder} won it at {self.bid}"

    def _objection(self, call: Call) -> str:
        bids = self.rules.bids
        if self.is_over:
            return f"The call {call} comes after the auction is over: {self.outcome()}."
        if self.is_forced:
            return f"The others have passed, so the dealer must take it at the minimum: {bids[0]}, not {call}."
        if isinstance(call, str):
            return f"These rules ({self.rules}) have no moon. To allow one: `rules.replace(moon=500)`."
        if call < bids[0]:
            reason = f"that is too low, as the minimum bid is {bids[0]} under these rules ({self.rules})"
        elif call > bids[-1]:
            reason = f"the maximum bid is {bids[-1]} under these rules ({self.rules})"
        elif call not in bids:
            reason = f"that is off the step, as bids go up from {bids[0]} in steps of {bids.step}"
        else:
            reason = f"that is not a raise, as the bid stands at {self.high}"
        return f"Seat {self.turn} cannot bid {call}: {reason}."


def _read_call(given: object) -> Call:
    if isinstance(given, str) and typed.slug(given) in (PASS, "p", "passed", "passes"):
        return PASS
    if isinstance(given, str) and typed.slug(given) in (MOON, "shoot", "shoot-the-moon"):
        return MOON
    try:
        return typed.whole_number(given, "a call")
    except InputError:
        raise InputError(f"A call is a whole number or pass, or else moon, not {quote(given)}.") from None


class RookTricks(Tricks):
    def __init__(self, rules: Rook, trumps: str, leader: int) -> None:
        super().__init__(rules.deck, SEATS, trumps, leader)
        self._ranks = ranks(rules)
        self._rules = rules
        self._suits = {card: colour_in(rules, card) or trumps for card in rules.deck}
        self._wild = [card for card in rules.deck if not colour_in(rules, card) and rules.rook_plays == "any-time"]

    def suit(self, card: str) -> str:
        return self._suits[card]

    def rank(self, card: str) -> int:
        return self._ranks.index(rank_of(self._rules, card))

    def objection(self, card: str, hand: Collection[str]) -> str | None:
        return None if card in self._wild else super().objection(card, hand)
