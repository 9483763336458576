"""A position of Rook inside the engine."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from ...engine.batch import ASK, TRY
from ...engine.compiler.jit import Ints
from ...engine.inference.dealing import DealSampler
from ...engine.inference.weighting import Clue, Deals, Evidence, Floats
from ...engine.table import Script
from ...play.sampler import PositionSampler
from ...play.seating import set_table
from ...players.player import Player
from ..play import PASS, Call
from ..position import RookPosition
from ..rules import SEATS, Rook
from .burial import Burial
from .exchanges import plainest
from .hand import BIDDER, EXCHANGED, PASSES, SCORE, TAKEN, WINNING_BID
from .terms import Layout, exchange_move, terms_of, trump_of
from .win_chances import WinChances, win_chances_at


class Outcomes:
    """Some deals played to their end, as one seat's side fared in each."""

    def __init__(self, outcome: Ints, seat: int) -> None:
        side = seat % 2
        self.scores: Ints = outcome[[SCORE + side, SCORE + 1 - side]]  # ours, then theirs
        self.margin: Ints = self.scores[0] - self.scores[1]
        self.took: Ints = outcome[TAKEN + side]
        self.bought = (outcome[BIDDER] == seat) & (outcome[WINNING_BID] > 0)
        self.fulfilled = np.where(outcome[BIDDER] % 2, outcome[TAKEN + 1], outcome[TAKEN]) >= outcome[WINNING_BID]
        self.exchange: Ints = outcome[EXCHANGED]


class RookSampler(PositionSampler):
    def __init__(self, position: RookPosition, people: Sequence[Player]) -> None:
        rules = position.rules
        tricks = position.tricks
        self._position = position
        self._people = tuple(people)
        self._layout = Layout(rules)
        self._exchange_step = terms_of(rules).exchange_step
        moves = {step: move_of(call) for step, (_, call) in enumerate(position.auction.calls)}
        step = len(moves) if position.phase == "auction" else self._exchange_step
        if position.phase == "play":
            later = [
                exchange_move(self._layout.mask(position.discards), tricks.trumps),
                *map(Layout(rules, tricks.trumps).bits.__getitem__, position.plays),
            ]
            moves |= dict(enumerate(later, step))
            step += len(later)
        # The nest is left empty: the bidder's cards from it are counted in its hand.
        known = [self._layout.mask(tricks.played_by(seat)) for seat in range(SEATS)] + [0]
        known[position.seat] |= self._layout.mask(position.hand + position.discards)
        self._is_buried = position.phase == "play" and not position.discards  # whether the exchange was out of sight
        super().__init__(set_table(rules, people), position.seat, step, known, position.standings, moves)

    def evidence(self) -> Evidence:
        position = self._position
        rules = self._position.rules
        room = [max(rules.hand_size - known.bit_count(), 0) for known in self._known[:SEATS]]
        room.append(rules.nest_size * (position.phase == "auction" or self._is_buried))
        ruled_out = [*map(self._layout.mask, position.tricks.ruled_out), 0]
        dealer = DealSampler(self._layout.mask(rules.deck) ^ sum(self._known), self._known, room, ruled_out)
        # The bidder comes first, so that the hand which its exchange was weighed on is never dealt again.
        clues = self._clues(
            dealer, self._calls_heard(), position.tricks, (position.auction.bidder or 0) * self._is_buried
        )
        return Evidence(dealer.deal, [*self._exchange_clues(ruled_out), *clues])

    def spelled(self, move: int) -> Any:
        position = self._position
        if position.phase == "auction":
            return PASS if move == PASSES else move
        if position.phase == "nest":
            return {"discards": self._layout.cards(move), "trump": trump_of(move)}
        return Layout(position.rules, position.tricks.trumps).cards(move)[0]

    def move_for(self, spelled: Any) -> int:
        """Of exchanges that differ only in equal cards, one stands for all."""
        position = self._position
        move = engine_move(position.rules, position.trump, spelled)
        return plainest(position.rules, position.hand, move) if position.phase == "nest" else move

    def gains(self, outcome: Ints) -> Floats:
        scores = Outcomes(outcome, self._seat).scores
        return self.win_chances.gains(self.totals, scores.reshape(2, -1)).reshape(scores.shape[1:])

    @property
    def win_chances(self) -> WinChances:
        """Those of this seat's side."""
        people = self._people[self._seat :] + self._people[: self._seat]
        return win_chances_at(self._position.rules, people, min(self._position.standings))

    @property
    def share_left(self) -> float:
        return len(self._position.hand) / 9 + 0.5 * (self._position.phase == "auction")

    @property
    def totals(self) -> Ints:
        """Our side's, over theirs."""
        return self._standings[[self._seat % 2, 1 - self._seat % 2]]

    def after_call(self, call: Call, deals: Deals, *, others_pass: bool) -> Ints:
        """The rest of the auction is played out, unless the others are all taken to pass."""
        passes = [PASSES] * (SEATS - 1) if others_pass else []
        return self.after([move_of(call), *passes], deals)

    def _calls_heard(self) -> dict[int, tuple[int, str]]:
        """The calls that say something: all but a bid that the dealer was forced to make."""
        calls = self._position.auction.calls
        all_passed = [call for _, call in calls[: SEATS - 1]] == [PASS] * (SEATS - 1)
        forced = SEATS - 1 if self._position.rules.all_pass == "dealer-takes" and all_passed else None
        return {
            step: (seat, f"Seat {seat}'s {PASS if call == PASS else f'bid of {call}'}")
            for step, (seat, call) in enumerate(calls)
            if step != forced
        }

    def _exchange_clues(self, ruled_out: list[int]) -> list[Clue]:
        if not self._is_buried:
            return []

        def exchanges(deals: Deals) -> Ints:
            return np.asarray(self._play(deals, {self._exchange_step: (ASK, 0)}, self._exchange_step).answers[-1])

        bidder = self._position.auction.bidder or 0
        trump = self._position.tricks.trumps
        return Burial(self._position.rules, bidder, trump, self._known[bidder], ruled_out[bidder], exchanges).clues()

    def _unseen_moves(self, deals: Deals) -> Script:
        return {self._exchange_step: (TRY, 0)} if self._is_buried else {}


def move_of(call: Call) -> int:
    return PASSES if call == PASS else int(call)


def engine_move(rules: Rook, trump: str, move: Any) -> int:
    """An exchange, a call or, once there are trumps, a card."""
    if isinstance(move, dict):
        return exchange_move(Layout(rules).mask(move["discards"]), move["trump"])
    return Layout(rules, trump).bits[move] if trump else move_of(move)
