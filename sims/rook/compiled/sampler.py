"""A position of Rook inside the engine."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from ...engine.batch import ASK, MAKE, TRY, Batch
from ...engine.bits import ALL_CARDS
from ...engine.compiler.jit import Ints
from ...engine.inference.dealing import DealSampler
from ...engine.inference.weighting import Clue, Deals, Evidence, Floats
from ...engine.table import Script
from ...play.sampler import Playouts, PositionSampler
from ...play.seat_names import other_in_words
from ...play.seating import set_table
from ...players.player import Player
from ..play import PASS, Call, call_at, height_of
from ..position import RookPosition
from ..rules import SEATS, Rook, is_redealt, trump_choices
from .auctions import Auctions
from .burial import HiddenDiscards
from .exchanges import plainest
from .hand import EXCHANGED, OUTCOME, PASSES
from .outcomes import hand_end
from .terms import NEST, Layout, exchange_move, terms_of, trump_of
from .win_chances import WinChances, win_chances_at

_CHECKING = 0.005  # what it costs to see that a deal stands, in whole hands


class RookSampler(PositionSampler):
    def __init__(self, position: RookPosition, people: Sequence[Player]) -> None:
        rules = position.rules
        tricks = position.tricks
        self._position = position
        self._people = tuple(people)
        self._layout = Layout(rules)
        terms = self._terms = terms_of(rules, position.face_up)
        self._exchange_step = terms.exchange_step
        moves = {step: height_of(rules, call) for step, (_, call) in enumerate(position.auction.calls)}
        step = {"auction": len(moves), "trump": terms.auction_steps}.get(position.phase, terms.exchange_step)
        if rules.trumps_first and position.trump:
            moves[terms.auction_steps] = exchange_move(0, position.trump)
        if position.phase == "play":
            later = [
                exchange_move(self._layout.mask(position.discards or position.shown), tricks.trumps),
                *map(Layout(rules, tricks.trumps).bits.__getitem__, position.plays),
            ]
            moves |= dict(enumerate(later, step))
            step += len(later)
        # Once the bidder has taken the nest, the cards from it are counted in its hand.
        known = [self._layout.mask(tricks.played_by(seat)) for seat in range(SEATS)] + [0]
        known[position.seat] |= self._layout.mask(position.hand + position.discards)
        self._is_buried = position.phase == "play" and not position.discards  # whether the exchange was out of sight
        self._has_nest = position.phase in ("auction", "trump") or self._is_buried  # whether any of it is hidden
        if self._has_nest:
            known[NEST] = self._layout.mask(position.shown) if self._is_buried else terms.face_up
        table = set_table(rules, people, None, position.face_up, position.hands_left or 0)
        super().__init__(table, position.seat, step, known, position.standings, moves)
        self._vary(position.small, self._layout.mask, terms.auction_steps)

    def evidence(self) -> Evidence:
        position = self._position
        rules = self._position.rules
        room = [max(rules.hand_size - known.bit_count(), 0) for known in self._known[:SEATS]]
        room.append(rules.nest_size - self._known[NEST].bit_count() if self._has_nest else 0)
        bidder = position.auction.bidder or 0
        discards = HiddenDiscards(position, self._known[bidder], self._exchanges) if self._is_buried else None
        ruled_out = [*map(self._layout.mask, position.tricks.ruled_out), discards.not_buried if discards else 0]
        dealer = DealSampler(self._layout.mask(rules.deck) ^ sum(self._known), self._known, room, ruled_out)
        # The bidder comes first, so that the hand which its exchange was weighed on is never dealt again.
        clues = self._clues(dealer, self._calls_heard(), position.tricks, bidder if discards else 0)
        if is_redealt(rules, [], position.face_up):
            clues.append(Clue(self._stands, _CHECKING))
        return Evidence(dealer.deal, [*discards.clues(), *clues] if discards else clues)

    def spelled(self, move: int) -> Any:
        position = self._position
        if position.phase == "auction":
            return call_at(position.rules, move)
        if position.phase == "trump":
            return trump_of(move)
        if position.phase == "nest":
            return {"discards": self._layout.cards(move), "trump": trump_of(move)}
        return Layout(position.rules, position.tricks.trumps).cards(move)[0]

    def move_for(self, spelled: Any) -> int:
        """Of exchanges that differ only in equal cards, one stands for all."""
        position = self._position
        move = engine_move(position.rules, position.trump, spelled)
        return plainest(position.rules, position.hand, move) if position.phase == "nest" else move

    def gains(self, outcome: Ints) -> Floats:
        end = hand_end(outcome.reshape(len(outcome), -1), self._seat)
        return self.win_chances.gains(self.totals, end).reshape(outcome.shape[1:])

    @property
    def win_chances(self) -> WinChances:
        """Those of this seat's side."""
        people = self._people[self._seat :] + self._people[: self._seat]
        return win_chances_at(
            self._position.rules, people, min(self._position.standings), self._position.hands_left or 0
        )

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
        return self.after([height_of(self._position.rules, call), *passes], deals)

    def left_with(self, call: Call, deals: Deals) -> Playouts:
        """When the others all pass after this one call."""
        calls = [height_of(self._position.rules, call), *[PASSES] * (SEATS - 1)]
        orders = {step: (MAKE, each) for step, each in enumerate(calls, self._step)}
        return self._as_playouts(self._play(deals, orders, logged=True), 1)

    def playouts(self, moves: Ints, deals: Deals) -> Playouts:
        if self._position.phase != "play":
            return super().playouts(moves, deals)
        last_step = self._exchange_step + SEATS * self._terms.cards
        batch = self._try_each(moves, deals, last_step, logged=True)
        return self._as_playouts(batch, len(moves), SEATS - len(self._position.tricks.trick))

    def after_plans(self, limits: Ints, deals: Deals) -> Ints:
        """The outcomes as [row, limit, deal] of making the least bid, and then outbidding the opponents by a step.

        The limits are in rising order, and one of 0 passes at once. Plans agree until one of them stops, so each deal
        has one auction, and is played out only where some plan leaves it.
        """
        auctions = Auctions(self._terms, len(deals.keys))
        for _, call in self._script.values():
            auctions.add(call)
        outcomes = np.zeros((len(OUTCOME), len(limits), len(deals.keys)), np.int64)
        stopped = np.zeros(len(deals.keys), np.int64)  # how many of the plans have
        plans = np.arange(len(limits))[:, None]
        while (stopped < len(limits)).any():
            is_ours = auctions.seat == self._seat
            is_partners = (auctions.bidder == self._seat ^ 2) & (len(deals.moves) > 0)
            calls = np.where(is_ours & ~is_partners, auctions.price, PASSES)
            stopping = np.where(calls == PASSES, len(limits), np.searchsorted(limits, calls))
            is_theirs = auctions.is_open & ~is_ours
            stopping = np.where(is_theirs, stopped, np.maximum(stopping, stopped))
            leaving = np.flatnonzero(stopping > stopped)
            plan, place = np.nonzero((stopped[leaving] <= plans) & (plans < stopping[leaving]))
            outcomes[:, plan, leaving[place]] = self._after_calls(deals.where(leaving), MAKE).outcome[:, place]
            stopped = stopping
            asked = np.flatnonzero(is_theirs & (stopped < len(limits)))
            calls[asked] = self._after_calls(deals.where(asked), ASK).answers[-1]
            auctions.add(calls)
            deals = deals._replace(moves=np.vstack([deals.moves, calls]))
        return outcomes

    def _after_calls(self, deals: Deals, order: int) -> Batch:
        """Each deal's moves are its own calls. Then a pass is made and the hand played out, or one call is asked."""
        step = self._step + len(deals.moves)
        script = {self._step + row: (TRY, row) for row in range(len(deals.moves))}
        if step < self._terms.auction_steps:
            script[step] = order, PASSES
        return self._play(deals, script, step if order == ASK else None)

    def _as_playouts(self, batch: Batch, moves: int, to_play: int = 0) -> Playouts:
        """Every card is put in its usual place, whatever was trumps."""
        played = super()._as_playouts(batch, moves, to_play)
        rules = self._position.rules
        exchange = played.outcome[EXCHANGED]
        return played._replace(
            won=_as_dealt(rules, played.won, exchange), trick=_as_dealt(rules, played.trick, exchange)
        )

    def _calls_heard(self) -> dict[int, tuple[int, str]]:
        """The calls that say something: all but a bid that the dealer was forced to make."""
        calls = self._position.auction.calls
        all_passed = [call for _, call in calls[: SEATS - 1]] == [PASS] * (SEATS - 1)
        forced = SEATS - 1 if self._position.rules.all_pass == "dealer-takes" and all_passed else None
        return {
            step: (seat, f"The {PASS if call == PASS else f'bid of {call}'} by {self._in_words(seat)}")
            for step, (seat, call) in enumerate(calls)
            if step != forced
        }

    def _in_words(self, seat: int) -> str:
        return other_in_words(self._position.rules, self._seat, seat)

    def _exchanges(self, deals: Deals) -> Ints:
        """The model's own trumps and discards."""
        steps = range(self._terms.auction_steps, self._exchange_step + 1)
        return np.asarray(self._play(deals, dict.fromkeys(steps, (ASK, 0)), self._exchange_step).answers[-1])

    def _stands(self, deals: Deals) -> tuple[Deals, Floats]:
        is_saved = self._members_in(deals)[:SEATS] & self._terms.saving != 0
        return deals, is_saved.all(axis=0, keepdims=True).astype(np.float64)

    def _unseen_moves(self, deals: Deals) -> Script:
        return {self._exchange_step: (TRY, 0)} if self._is_buried else {}


def _as_dealt(rules: Rook, cards: Ints, exchange: Ints) -> Ints:
    usual = Layout(rules).bits
    dealt = cards
    for trump in trump_choices(rules):
        moved = {bit: usual[card] for card, bit in Layout(rules, trump).bits.items() if bit != usual[card]}
        back = sum(np.where(cards & bit, place, 0) for bit, place in moved.items())
        dealt = np.where(exchange & ~ALL_CARDS == exchange_move(0, trump), cards & ~sum(moved) | back, dealt)
    return dealt


def engine_move(rules: Rook, trump: str, move: Any) -> int:
    """An exchange, trumps alone, a call or, once there are trumps, a card."""
    if isinstance(move, dict):
        return exchange_move(Layout(rules).mask(move["discards"]), move["trump"])
    if move in trump_choices(rules):
        return exchange_move(0, move)
    return Layout(rules, trump).bits[move] if trump else height_of(rules, move)
