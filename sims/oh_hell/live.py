"""A hand of Oh Hell that is being played."""

import random
from typing import Any

from ..core.live import LiveHand
from ..core.record import Decision, Written
from .referee import OhHellHand, result_of, shuffled
from .rules import TURN_UP, is_forehead
from .scorecard import HandResult, OhHellScorecard
from .trumps import is_turned_late


def decision_in(hand: OhHellHand, made: object = None) -> Decision:
    rules = hand.rules
    seat = hand.turn or 0
    seen: dict[str, Any] = {"hand": hand.hand(seat), "seat": seat, "bids": hand.bids, "plays": hand.plays}
    is_play = hand.phase == "play"
    if is_play or not is_turned_late(rules, TURN_UP if hand.turn_up else hand.trump):
        seen |= {"turn_up": hand.turn_up, "trump": hand.trump} if hand.turn_up else {"trump": hand.trump}
    if is_play:
        return Decision(seat, "card", len(hand.plays) // rules.players + 1, made, seen)
    if is_forehead(rules, hand.cards):
        seen |= {"hand": [], "seen": [hand.hand(other)[0] for other in range(rules.players) if other != seat]}
    return Decision(seat, "bid", 0, made, seen)


class LiveOhHell(LiveHand):
    def __init__(self, card: OhHellScorecard, chance: random.Random) -> None:
        self.hand = shuffled(card.rules, card.round, chance, card.last_trumps)
        self.dealt = [self.hand.hand(seat) for seat in range(card.rules.players)]

    @property
    def turn(self) -> int | None:
        return self.hand.turn

    @property
    def is_secret(self) -> bool:
        return self.hand.phase == "bidding" and self.hand.rules.bidding == "simultaneous"

    @property
    def is_blind(self) -> bool:
        return self.hand.phase == "play" and is_forehead(self.hand.rules, self.hand.cards)

    def decision(self) -> Decision:
        return decision_in(self.hand)

    def add(self, word: str) -> int | str:
        if self.hand.phase == "bidding":
            self.hand.bid(word)  # type: ignore[arg-type]  # it reads digits too
            return int(word)
        self.hand.play(word)
        return self.hand.plays[-1]

    def result(self) -> HandResult:
        return result_of(self.hand)

    def written(self) -> Written:
        hand = self.hand
        turned = {"turn-up": hand.turn_up} if hand.turn_up else {"trump": hand.trump}
        return Written(self.dealt, {**turned, "bids": " ".join(map(str, hand.bids))}, hand.plays)
