"""Oh Hell step by step, in plain Python: the reference that the kernels are tested against."""

import random
from collections.abc import Sequence

from ..core.rotation import Rotation, seeded
from ..core.rules import Round, expect
from ..errors import IllegalMoveError, InputError
from ..inputs import typed
from ..inputs.cards import Cards
from .cards import in_order, read_card, read_cards, read_trump
from .play import Bidding, OhHellTricks
from .rules import TURN_UP, OhHell, deck_of, is_dealers_card, single_round
from .scorecard import HandResult, OhHellScorecard, scores_of
from .seats import dealer_of
from .trumps import check_in_deck, read_trumps, trumps_from


class OhHellHand:
    """One hand, from the bids to the score. Seats count from 0 in bidding order: usually, the dealer is last.

    Give each seat's cards, and the `turn_up` or the `trump` where the rules do not fix it. A move that the rules
    refuse raises IllegalMoveError with the reason, and changes nothing.
    """

    def __init__(
        self, rules: OhHell, hands: Sequence[Cards], *, turn_up: str | None = None, trump: str | None = None
    ) -> None:
        rules = expect(OhHell, rules)
        dealt = [in_order(read_cards(hand)) for hand in typed.items(hands, "the hands")]
        if len(dealt) != rules.players or len({len(hand) for hand in dealt}) != 1:
            raise InputError(f"Give {rules.players} hands, all of the same size.")
        everything = read_cards([card for hand in dealt for card in hand], "the deal")
        check_in_deck(rules, everything)
        self.rules = rules
        self.cards = len(dealt[0])
        self.turn_up, self.trump = read_trumps(rules, self.cards, turn_up, trump, everything)
        if self.turn_up and is_dealers_card(rules, self.cards) and self.turn_up not in dealt[dealer_of(rules)]:
            raise InputError(f"The turn-up {self.turn_up} is the dealer's own last card, so the dealer must hold it.")
        self._hands = dealt
        self._bidding = Bidding(rules, self.cards)
        self._tricks = OhHellTricks(rules, self.trump, leader=0)

    @classmethod
    def deal(cls, rules: OhHell, cards: int | None = None, *, trump: str | None = None, seed: int = 0) -> "OhHellHand":
        """A shuffled deal, by default of the schedule's largest hand."""
        round_ = single_round(expect(OhHell, rules), cards, None if trump is None else read_trump(trump))
        return shuffled(rules, round_, seeded(seed))

    @property
    def phase(self) -> str:
        """`bidding`, `play` or `over`."""
        if not self._bidding.is_over:
            return "bidding"
        return "play" if any(self._hands) else "over"

    @property
    def turn(self) -> int | None:
        """The seat to move, or None once the hand is over."""
        return {"bidding": len(self._bidding.bids), "play": self._tricks.turn}.get(self.phase)

    @property
    def bids(self) -> list[int]:
        """The bids that the table can see. Simultaneous bids show only once all are in."""
        return list(self._bidding.bids) if self.rules.bidding == "in-turn" or self._bidding.is_over else []

    @property
    def plays(self) -> list[str]:
        return [card for _, card in self._tricks.plays]

    @property
    def tricks(self) -> list[int]:
        """How many tricks each seat has won."""
        return [self._tricks.winners.count(seat) for seat in range(self.rules.players)]

    def hand(self, seat: int) -> list[str]:
        """The cards that a seat still holds."""
        return list(self._hands[self._seat(seat)])

    def legal_moves(self) -> list[int] | list[str]:
        """The bids or the cards open to the seat on turn."""
        return self._tricks.legal(self._hands[self._tricks.turn]) if self._bidding.is_over else self._bidding.legal()

    def bid(self, bid: int) -> None:
        self._bidding.add(bid)
        if self._bidding.is_over:
            self._tricks.turn = self._bidding.leader

    def change_bid(self, seat: int, bid: int) -> None:
        """Change a bid, which is allowed until the next player has bid."""
        self._bidding.change(self._seat(seat), bid)

    def play(self, card: str) -> None:
        if self.phase != "play":
            reason = "the hand is over" if self.phase == "over" else f"seat {self.turn} has still to bid"
            raise IllegalMoveError(f"No card can be played: {reason}.")
        card = read_card(card)
        hand = self._hands[self._tricks.turn]
        self._tricks.checked(card, hand)
        hand.remove(card)
        self._tricks.add(card)

    def scores(self) -> list[float]:
        """Each seat's points for the finished hand."""
        if self.phase != "over":
            raise InputError("The hand has no score until its last trick is played.")
        return scores_of(self.rules, result_of(self))

    def _seat(self, seat: int) -> int:
        return typed.whole_number(seat, "the seat", 0, self.rules.players - 1)


class OhHellGame(Rotation[OhHellHand, OhHellScorecard]):
    """A whole game. People are numbered clockwise from 0, and the first dealer is drawn by lot unless given."""

    def __init__(self, rules: OhHell, *, first_dealer: int | None = None, seed: int = 0) -> None:
        self.rules = expect(OhHell, rules)
        super().__init__(rules.players, first_dealer, seed, dealer_of(rules))

    @property
    def totals(self) -> list[float]:
        """Each person's points from the finished hands."""
        return self._card().totals

    @property
    def winners(self) -> list[int]:
        """The people who share the win; nobody until the game is over."""
        return self._card().winners

    def _blank_card(self) -> OhHellScorecard:
        return OhHellScorecard(self.rules, self._first_dealer)

    def _result(self, hand: OhHellHand) -> HandResult:
        return result_of(hand)

    def _deal(self) -> OhHellHand:
        card = self._card()
        return shuffled(self.rules, card.round, self._random, card.last_trumps)


def result_of(hand: OhHellHand) -> HandResult:
    return HandResult(hand.cards, hand.trump, hand.bids, hand.tricks)


def shuffled(rules: OhHell, round_: Round, chance: random.Random, last_trumps: str | None = None) -> OhHellHand:
    deck = chance.sample(deck_of(rules), len(deck_of(rules)))
    cards = round_.cards
    hands = [deck[seat * cards : (seat + 1) * cards] for seat in range(rules.players)]
    if round_.trumps != TURN_UP:
        return OhHellHand(rules, hands, trump=round_.trumps)
    turn_up = hands[dealer_of(rules)][-1] if is_dealers_card(rules, cards) else deck[rules.players * cards]
    return OhHellHand(rules, hands, turn_up=turn_up, trump=trumps_from(rules, turn_up, last_trumps))
