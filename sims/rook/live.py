"""A hand of Rook that is being played."""

import random
from collections.abc import Sequence
from typing import Any

from ..core.live import LiveHand
from ..core.record import Decision, Written
from ..errors import IllegalMoveError
from .cards import read_card
from .endings import HandEnd
from .ideas import read_idea
from .referee import RookHand, ending_of, shuffled
from .rules import SEATS, in_order, read_trump
from .scorecard import RookScorecard

_KINDS = {"auction": "bid", "trump": "trump", "nest": "nest", "play": "card"}


def decision_in(hand: RookHand, made: Any = None, discards: Sequence[str] = ()) -> Decision:
    """Only the bidder is told of the discards."""
    seat = hand.turn or 0
    seen: dict[str, Any] = {
        "hand": hand.hand(seat),
        "auction": hand.auction,
        "face_up": hand.face_up,
        "trump": hand.trump,
    }
    if hand.phase != "play":
        return Decision(seat, _KINDS[hand.phase], 0, made, seen)
    seen |= {"plays": hand.plays, "burial": hand.burial, "discards": discards if seat == hand.bidder else None}
    return Decision(seat, _KINDS[hand.phase], len(hand.plays) // SEATS + 1, made, seen)


class LiveRook(LiveHand):
    """An exchange is the trumps, unless they were named first, and then each card that is put back."""

    def __init__(self, card: RookScorecard, chance: random.Random) -> None:
        self.hand = shuffled(card.rules, chance)
        self.dealt = [self.hand.hand(seat) for seat in range(SEATS)]
        self.trump: str | None = None  # as soon as the bidder has chosen
        self.discards: list[str] = []

    @property
    def turn(self) -> int | None:
        return self.hand.turn

    @property
    def is_secret(self) -> bool:
        return self.hand.phase == "nest" and self.trump is not None

    def decision(self) -> Decision:
        return decision_in(self.hand, None, self.discards)

    def words(self, move: Any) -> list[str]:
        if self.hand.phase != "nest":
            return [str(move)]
        return list(move["discards"]) if self.trump else [move["trump"], *move["discards"]]

    def add(self, word: str) -> Any:
        hand = self.hand
        if hand.phase == "auction":
            hand.call(word)
            return hand.auction[-1]
        if hand.phase == "trump":
            hand.name_trumps(word)
            self.trump = hand.trump
            return self.trump
        if hand.phase == "nest":
            return self._add_to_exchange(word)
        hand.play(word)
        return hand.plays[-1]

    def _add_to_exchange(self, word: str) -> dict[str, Any] | None:
        rules = self.hand.rules
        if self.trump is None:
            self.trump = read_trump(rules, word)
        elif (card := read_card(word)) in self.discards:
            raise IllegalMoveError(f"{card} has been put back already.")
        else:
            read_idea(rules, self.hand.hand(self.turn or 0), self.trump, [*self.discards, card], None)
            self.discards.append(card)
        if len(self.discards) < rules.nest_size:
            return None
        self.hand.exchange(self.discards, self.trump)
        return {"discards": in_order(rules, self.discards), "trump": self.trump}

    def result(self) -> HandEnd:
        return ending_of(self.hand)

    def written(self) -> Written:
        hand = self.hand
        keys = {"face-up": hand.face_up} if hand.face_up else {}
        keys["auction"] = " ".join(map(str, hand.auction))
        if self.trump:
            keys |= {"discards": " ".join(self.discards), "trump": self.trump}
        return Written(self.dealt, keys, hand.plays)
