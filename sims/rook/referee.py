"""Rook step by step, in plain Python: the reference that the kernels are tested against."""

import random
from collections.abc import Sequence

from ..core.rotation import Rotation, seeded
from ..core.rules import expect
from ..errors import IllegalMoveError, InputError, plural
from ..inputs import typed
from ..inputs.cards import Cards
from .cards import read_card, read_cards, read_colour
from .play import Auction, Call, RookTricks, check_discards
from .rules import SEATS, Rook, in_order, is_won, points_of

SIDES = (0, 1)


class RookHand:
    """One hand, from the auction to the score. The cards that no seat is given are the nest.

    Seats count from 0 in bidding order, so the dealer is last. Seats 0 and 2 are side 0, and seats 1 and 3 are side 1.
    A move that the rules refuse raises IllegalMoveError with the reason, and changes nothing.
    """

    def __init__(self, rules: Rook, hands: Sequence[Cards]) -> None:
        rules = expect(Rook, rules)
        dealt = [in_order(rules, read_cards(hand)) for hand in typed.items(hands, "the hands")]
        if [len(hand) for hand in dealt] != [rules.hand_size] * SEATS:
            raise InputError(f"Give {SEATS} hands of {plural(rules.hand_size, 'card')} each.")
        everything = read_cards([card for hand in dealt for card in hand], "the deal")
        self.rules = rules
        self.trump: str | None = None
        self._hands = dealt
        self._nest = [card for card in rules.deck if card not in everything]
        self._auction = Auction(rules)
        self._tricks = RookTricks(rules, "", leader=0)
        self._reneges: list[int] = []  # where each stands among the plays
        self._penalised: int | None = None  # the side whose renege ended the hand

    @classmethod
    def deal(cls, rules: Rook, *, seed: int = 0) -> "RookHand":
        return _shuffled(expect(Rook, rules), seeded(seed))

    @property
    def phase(self) -> str:
        """`auction`, `nest`, `play` or `over`."""
        if not self._auction.is_over:
            return "auction"
        if self.bidder is None or self._penalised is not None or not any(self._hands):
            return "over"
        return "nest" if self.trump is None else "play"

    @property
    def turn(self) -> int | None:
        """The seat to move, or None once the hand is over."""
        return {"auction": self._auction.turn, "nest": self.bidder, "play": self._tricks.turn}.get(self.phase)

    @property
    def auction(self) -> list[Call]:
        return [call for _, call in self._auction.calls]

    @property
    def bidder(self) -> int | None:
        """The seat that holds the high bid. If there is none when the auction is over, the hand is thrown in."""
        return self._auction.bidder

    @property
    def bid(self) -> int | None:
        return self._auction.high or None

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
        return in_order(self.rules, self._hands[seat] + self._nest * (self.phase == "nest" and seat == self.bidder))

    def legal_moves(self) -> list[Call] | list[str]:
        """The calls or the cards open to the seat on turn. The exchange has too many to list."""
        return self._tricks.legal(self._hands[self._tricks.turn]) if self.phase == "play" else self._auction.legal()

    def call(self, call: Call) -> None:
        """Bid a number of points, or `"pass"`."""
        if self.trump is not None:
            raise IllegalMoveError("No call can be made: the auction is over, and trumps have been named.")
        self._auction.add(call)

    def exchange(self, discards: Cards, trump: str) -> None:
        """As the bidder, put back the nest's worth of cards and name trumps."""
        seat = self._seat_in("nest", "The nest cannot be exchanged")
        held = self.hand(seat)
        buried = read_cards(discards, "the discards")
        colour = read_colour(trump)
        check_discards(self.rules, held, buried, colour)
        self._hands[seat] = [card for card in held if card not in buried]
        self._nest = buried
        self.trump = colour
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
        counters = self._counters()
        if any(self._hands):
            return counters
        tricks = [sum(self.tricks[side::2]) for side in SIDES]
        return [
            counters[side]
            + self.rules.last_trick_bonus * (self._tricks.winners[-1] % 2 == side)
            + self.rules.most_tricks_bonus * (tricks[side] > tricks[1 - side])
            for side in SIDES
        ]

    def scores(self) -> list[int]:
        """Each side's score for the finished hand."""
        if self.phase != "over":
            raise InputError("The hand has no score until its last trick is played.")
        bid = self._auction.high
        scores = self.taken()
        if self._penalised is not None:
            return [-bid if side == self._penalised else self._counters()[side] for side in SIDES]
        if self.bidder is not None:
            bidders = self.bidder % 2
            sweep = self.rules.all_points_score
            if scores[bidders] < bid:
                scores[bidders] = -bid
            elif scores[bidders] == self.rules.points_in_play and sweep != "none":
                scores[bidders] = sweep
        return scores

    def _counters(self) -> list[int]:
        piles = [self._tricks.taken_by(side) + self._tricks.taken_by(side + 2) for side in SIDES]
        if not any(self._hands):
            owner = {"last-trick": self._tricks.winners[-1], "bidder": self.bidder}.get(self.rules.nest_to)
            if owner is not None:
                piles[owner % 2] += self._nest
        return [points_of(self.rules, pile) for pile in piles]

    def _seat_in(self, phase: str, refusal: str) -> int:
        if self.phase != phase or self.turn is None:
            reasons = {
                "auction": "the auction is not over",
                "nest": f"seat {self.bidder} has still to put back the nest and name trumps",
                "play": "trumps have been named",
                "over": "the hand is over",
            }
            raise IllegalMoveError(f"{refusal}: {reasons[self.phase]}.")
        return self.turn


class RookGame(Rotation[RookHand]):
    """A whole game. People are numbered clockwise from 0: people 0 and 2 are side 0, and 1 and 3 are side 1.

    The first dealer is drawn by lot unless given.
    """

    def __init__(self, rules: Rook, *, first_dealer: int | None = None, seed: int = 0) -> None:
        self.rules = expect(Rook, rules)
        super().__init__(SEATS, first_dealer, seed)

    @property
    def is_over(self) -> bool:
        return bool(self.winners)

    @property
    def totals(self) -> list[int]:
        """Each side's points from the finished hands."""
        finished = [(seating, hand.scores()) for seating, hand in self._finished()]
        return [sum(scores[seating.index(side) % 2] for seating, scores in finished) for side in SIDES]

    @property
    def winners(self) -> list[int]:
        """The side that has won, as a place in `totals`; neither until the game is over."""
        totals = self.totals
        return [side for side in SIDES if is_won(self.rules, totals[side], totals[1 - side])]

    def _deal(self) -> RookHand:
        return _shuffled(self.rules, self._random)


def _shuffled(rules: Rook, chance: random.Random) -> RookHand:
    deck = chance.sample(rules.deck, len(rules.deck))
    cards = rules.hand_size
    return RookHand(rules, [deck[seat * cards : (seat + 1) * cards] for seat in range(SEATS)])
