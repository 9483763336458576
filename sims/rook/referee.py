"""Rook step by step, in plain Python: the reference that the kernels are tested against."""

import random
from collections.abc import Sequence

import numpy as np

from ..core.rotation import Rotation, seeded
from ..core.rules import expect
from ..errors import IllegalMoveError, InputError, plural
from ..inputs import typed
from ..inputs.cards import Cards
from .cards import read_card, read_cards
from .endings import HandEnd
from .nest import Burial, burial_of, check_discards, read_face_up
from .play import Auction, Call, RookTricks
from .rules import SEATS, Rook, in_order, is_redealt, read_trump, trump_choices
from .scorecard import THROWN_IN, RookScorecard, at_stake, counters_taken, end_of, points_taken


class RookHand:
    """One hand, from the auction to the score. The cards that no seat is given are the nest.

    Seats count from 0 in bidding order, so the dealer is last. Seats 0 and 2 are side 0, and seats 1 and 3 are side 1.
    A move that the rules refuse raises IllegalMoveError with the reason, and changes nothing.
    """

    def __init__(self, rules: Rook, hands: Sequence[Cards], *, face_up: str | None = None) -> None:
        rules = expect(Rook, rules)
        dealt = [in_order(rules, read_cards(hand)) for hand in typed.items(hands, "the hands")]
        if [len(hand) for hand in dealt] != [rules.hand_size] * SEATS:
            raise InputError(f"Give {SEATS} hands of {plural(rules.hand_size, 'card')} each.")
        everything = read_cards([card for hand in dealt for card in hand], "the deal")
        self.rules = rules
        self.face_up = read_face_up(rules, face_up)
        if self.face_up in everything:
            raise InputError(f"The face-up card {self.face_up} is in the nest, so it cannot be in a hand.")
        if bare := [seat for seat, hand in enumerate(dealt) if is_redealt(rules, hand, self.face_up)]:
            raise InputError(f"Under redeal={rules.redeal} this deal does not stand, because of seat {bare[0]}'s hand.")
        self.trump: str | None = None
        self._is_exchanged = False
        self._hands = dealt
        self._nest = [card for card in rules.deck if card not in everything]
        self._auction = Auction(rules)
        self._tricks = RookTricks(rules, "", leader=0)
        self._reneges: list[int] = []  # where each stands among the plays
        self._penalised: int | None = None  # the side whose renege ended the hand

    @classmethod
    def deal(cls, rules: Rook, *, seed: int = 0) -> "RookHand":
        return shuffled(expect(Rook, rules), seeded(seed))

    @property
    def phase(self) -> str:
        """`auction`, `nest`, `play` or `over`. Where trumps are named first, `trump` comes before `nest`."""
        if not self._auction.is_over:
            return "auction"
        if self.bidder is None or self._penalised is not None or not any(self._hands):
            return "over"
        if self.rules.trumps_first and self.trump is None:
            return "trump"
        return "play" if self._is_exchanged else "nest"

    @property
    def turn(self) -> int | None:
        """The seat to move, or None once the hand is over."""
        return {
            "auction": self._auction.turn,
            "trump": self.bidder,
            "nest": self.bidder,
            "play": self._tricks.turn,
        }.get(self.phase)

    @property
    def auction(self) -> list[Call]:
        return [call for _, call in self._auction.calls]

    @property
    def bidder(self) -> int | None:
        """The seat that holds the high bid. If there is none when the auction is over, the hand is thrown in."""
        return self._auction.bidder

    @property
    def bid(self) -> Call | None:
        return self._auction.bid if self._auction.high else None

    @property
    def burial(self) -> Burial | None:
        """What the rules show of the cards put back: some of them, or whether any is a counter."""
        return burial_of(self.rules, self._nest, self.trump or "") if self._is_exchanged else None

    @property
    def plays(self) -> list[str]:
        return [card for _, card in self._tricks.plays]

    @property
    def tricks(self) -> list[int]:
        """How many tricks each seat has won."""
        return [self._tricks.winners.count(seat) for seat in range(SEATS)]

    def hand(self, seat: int) -> list[str]:
        """The cards that a seat holds. The bidder's include the nest until it is put back."""
        seat = typed.whole_number(seat, "the seat", 0, SEATS - 1)
        has_nest = self.phase == "nest" and seat == self.bidder
        return in_order(self.rules, self._hands[seat] + (self._nest if has_nest else []))

    def legal_moves(self) -> list[Call] | list[str]:
        """The calls, trumps or cards open to the seat on turn. The exchange has too many to list."""
        if self.phase == "trump":
            return trump_choices(self.rules)
        return self._tricks.legal(self._hands[self._tricks.turn]) if self.phase == "play" else self._auction.legal()

    def call(self, call: Call) -> None:
        """Bid a number of points, or call `"pass"` or `"moon"`."""
        if self.trump is not None:
            raise IllegalMoveError("No call can be made: the auction is over, and trumps have been named.")
        self._auction.add(call)

    def name_trumps(self, trump: str) -> None:
        """As the bidder, where the rules have that done before the nest is seen."""
        self._seat_in("trump", "Trumps cannot be named on their own")
        self.trump = read_trump(self.rules, trump)

    def exchange(self, discards: Cards, trump: str | None = None) -> None:
        """As the bidder, put back the nest's worth of cards and name trumps, unless they have been named."""
        seat = self._seat_in("nest", "The nest cannot be exchanged")
        held = self.hand(seat)
        buried = read_cards(discards, "the discards")
        colour = read_trump(self.rules, self.trump if trump is None else trump)
        if self.trump not in (None, colour):
            raise IllegalMoveError(f"Trumps were named before the nest was seen, and stay {self.trump}.")
        check_discards(self.rules, held, buried, colour)
        self._hands[seat] = [card for card in held if card not in buried]
        self._nest = buried
        self.trump = colour
        self._is_exchanged = True
        self._tricks = RookTricks(self.rules, colour, self._auction.leader)

    def play(self, card: str, *, allow_renege: bool = False) -> None:
        """Play a card. With `allow_renege`, a failure to follow goes unnoticed until `call_renege`."""
        card = read_card(card)
        hand = self._hands[self._seat_in("play", "No card can be played")]
        if allow_renege and card in hand and self._tricks.objection(card, hand):
            self._reneges.append(len(self._tricks.plays))
        else:
            self._tricks.checked(card, hand)
        hand.remove(card)
        self._tricks.add(card)

    def call_renege(self) -> str:
        """Point out the earliest failure to follow, and return `corrected` or `penalised`.

        Until the next trick is complete, that card and all played since are taken back, and the offender is on turn.
        Found later, it ends the hand.
        """
        if not self._reneges or self._penalised is not None or self.trump is None:
            raise IllegalMoveError("There is no renege to call: everyone has followed as the rules require.")
        plays = self._tricks.plays
        place = self._reneges[0]
        if len(self._tricks.winners) > place // SEATS + 1:
            self._penalised = plays[place][0] % 2
            return "penalised"
        self._tricks = RookTricks(self.rules, self.trump, self._auction.leader)
        self._reneges = []
        for _, card in plays[:place]:
            self._tricks.add(card)
        for seat, card in plays[place:]:
            self._hands[seat] = in_order(self.rules, [*self._hands[seat], card])
        return "corrected"

    def taken(self) -> list[int]:
        """The points that each side has taken so far. The nest and the bonuses come with the last trick."""
        return points_taken(self.rules, self._tricks, self.bidder)

    def scores(self) -> list[int]:
        """Each side's score for the finished hand."""
        if self.phase != "over":
            raise InputError("The hand has no score until its last trick is played.")
        return list(self._ending().scores.tolist())

    def _ending(self) -> HandEnd:
        if self.bidder is None:
            return THROWN_IN
        bidders = self.bidder % 2
        bid = self._auction.bid
        has_every_trick = sum(self.tricks[bidders::2]) == self.rules.hand_size
        end = end_of(self.rules, bidders, bid, self.taken(), has_every_trick)
        if self._penalised is None:
            return end
        # A renege sets the bidders if it is theirs. One by the defenders gives them their bid.
        scores = np.array(counters_taken(self.rules, self._tricks, self.bidder))
        scores[self._penalised] = -at_stake(self.rules, bid)
        return end._replace(scores=scores, is_made=self._penalised != bidders)

    def _seat_in(self, phase: str, refusal: str) -> int:
        if self.phase != phase or self.turn is None:
            reasons = {
                "auction": "the auction is not over",
                "trump": f"seat {self.bidder} has still to name trumps",
                "nest": f"seat {self.bidder} has still to put back the nest"
                + ("" if self.trump else " and name trumps"),
                "play": "trumps have been named",
                "over": "the hand is over",
            }
            raise IllegalMoveError(f"{refusal}: {reasons[self.phase]}.")
        return self.turn


class RookGame(Rotation[RookHand, RookScorecard]):
    """A whole game. People are numbered clockwise from 0: people 0 and 2 are side 0, and 1 and 3 are side 1.

    The first dealer is drawn by lot unless given.
    """

    def __init__(self, rules: Rook, *, first_dealer: int | None = None, seed: int = 0) -> None:
        self.rules = expect(Rook, rules)
        super().__init__(SEATS, first_dealer, seed)

    @property
    def totals(self) -> list[int]:
        """Each side's points from the finished hands."""
        return self._card().totals

    @property
    def winners(self) -> list[int]:
        """The side that has won, as a place in `totals`: neither until the game is over, and both if a tie stands."""
        return self._card().winners

    def _blank_card(self) -> RookScorecard:
        return RookScorecard(self.rules, self._first_dealer)

    def _result(self, hand: RookHand) -> HandEnd:
        return ending_of(hand)

    def _deal(self) -> RookHand:
        return shuffled(self.rules, self._random)


def ending_of(hand: RookHand) -> HandEnd:
    """Of a finished hand."""
    return hand._ending()


def shuffled(rules: Rook, chance: random.Random) -> RookHand:
    cards = rules.hand_size
    while True:
        deck = chance.sample(rules.deck, len(rules.deck))
        hands = [deck[seat * cards : (seat + 1) * cards] for seat in range(SEATS)]
        face_up = deck[-1] if rules.face_up else None
        if not any(is_redealt(rules, hand, face_up) for hand in hands):
            return RookHand(rules, hands, face_up=face_up)
