"""The public course of a hand of Rook: the auction, what may be put back, and the rules of its tricks."""

from collections.abc import Collection, Sequence

from ..core.tricks import Tricks
from ..errors import IllegalMoveError, InputError, plural, quote
from ..inputs import typed
from .cards import ROOK, colour_of
from .rules import SEATS, Rook, points_of, rank_of, ranks

PASS = "pass"
Call = int | str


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

    @property
    def is_over(self) -> bool:
        return len(self.passed) + (self.bidder is not None) == SEATS or self.high == self.rules.bids[-1]

    @property
    def is_forced(self) -> bool:
        """Whether the dealer must now take it at the minimum."""
        return self.rules.all_pass == "dealer-takes" and self.bidder is None and len(self.passed) == SEATS - 1

    @property
    def leader(self) -> int:
        """Who leads to the first trick, once the auction is won."""
        if self.rules.first_lead == "dealers-left" or self.bidder is None:
            return 0
        return (self.bidder + (self.rules.first_lead == "bidders-left")) % SEATS

    def legal(self) -> list[Call]:
        if self.is_over or self.is_forced:
            return [self.rules.minimum_bid] if self.is_forced else []
        return [PASS, *(bid for bid in self.rules.bids if bid > self.high)]

    def add(self, given: object) -> None:
        call = _read_call(given)
        if call == PASS and self.high == self.rules.bids[-1] and self._spare_passes:
            self._spare_passes -= 1  # people often pass after a maximum bid, although it has ended the auction
            return
        if call not in self.legal():
            raise IllegalMoveError(self._objection(call))
        self.calls.append((self.turn, call))
        if isinstance(call, int):
            self.high = call
            self.bidder = self.turn
        else:
            self.passed.add(self.turn)
        later = [(self.turn + step) % SEATS for step in range(1, SEATS + 1)]
        self.turn = next((seat for seat in later if seat not in self.passed), 0)

    def outcome(self) -> str:
        return "all four passed" if self.bidder is None else f"seat {self.bidder} won it at {self.high}"

    def _objection(self, call: Call) -> str:
        bids = self.rules.bids
        if self.is_over:
            return f"The call {call} comes after the auction is over: {self.outcome()}."
        if self.is_forced or isinstance(call, str):
            return f"The others have passed, so the dealer must take it at the minimum: {bids[0]}, not {call}."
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
    try:
        return typed.whole_number(given, "a call")
    except InputError:
        raise InputError(f"A call is a whole number or pass, not {quote(given)}.") from None


def discard_choices(rules: Rook, hand: Sequence[str], trump: str) -> tuple[list[str], list[str]]:
    """The cards that must be put back, and those from which the rest are chosen."""
    if rules.bury_counters:
        return [], list(hand)
    counters = [card for card in hand if points_of(rules, [card])]
    trump_counters = [card for card in counters if colour_of(card) in (trump, None)]
    forced: list[str] = []
    for cards in ([card for card in hand if card not in counters], trump_counters):
        if len(forced) + len(cards) >= rules.nest_size:
            return forced, cards
        forced += cards
    return forced, [card for card in hand if card not in forced]


def check_discards(rules: Rook, hand: Sequence[str], discards: Sequence[str], trump: str) -> None:
    """`hand` includes the nest."""
    if len(discards) != rules.nest_size:
        raise IllegalMoveError(
            f"Put back {plural(rules.nest_size, 'card')}, as many as the nest had, not {len(discards)}."
        )
    if missing := [card for card in discards if card not in hand]:
        raise IllegalMoveError(f"{missing[0]} cannot be put back: it is not in the hand.")
    forced, free = discard_choices(rules, hand, trump)
    if not set(forced) <= set(discards) <= {*forced, *free}:
        raise IllegalMoveError(
            "Counters may not be buried while other cards are held; if there are too few, trump counters go next. "
            f"Put back {' '.join(forced) + ' and the rest' if forced else 'cards'} from {' '.join(free)}."
        )


class RookTricks(Tricks):
    def __init__(self, rules: Rook, trumps: str, leader: int) -> None:
        super().__init__(rules.deck, SEATS, trumps, leader)
        self._ranks = ranks(rules)
        self._rook_is_wild = rules.rook_plays == "any-time"

    def suit(self, card: str) -> str:
        return colour_of(card) or self.trumps

    def rank(self, card: str) -> int:
        return self._ranks.index(rank_of(card))

    def objection(self, card: str, hand: Collection[str]) -> str | None:
        return None if card == ROOK and self._rook_is_wild else super().objection(card, hand)
