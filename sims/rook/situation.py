"""A user's position inside the engine: what a player would do there, and what may come of each choice."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any

import numpy as np

from ..engine.batch import MAKE, TRY
from ..engine.chance import stream
from ..engine.jit import Ints
from ..engine.likely import Deals
from ..engine.sampler import Sampler
from ..engine.scene import Scene
from ..engine.table import Script
from ..players import Player
from .kernels.hand import BIDDER, EXCHANGED, PASSES, SCORE, TAKEN, WINNING_BID
from .kernels.terms import Layout, exchange_move, terms_of, trump_of
from .play import PASS, Call
from .position import Position
from .rules import SEATS
from .table import set_table


class Outcomes:
    """Some deals played to their end, as one seat's side fared in each."""

    def __init__(self, outcome: Ints, seat: int) -> None:
        side = seat % 2
        self.margin: Ints = outcome[SCORE + side] - outcome[SCORE + 1 - side]
        self.took: Ints = outcome[TAKEN + side]
        self.bought = (outcome[BIDDER] == seat) & (outcome[WINNING_BID] > 0)
        self.made = self.bought & (self.took >= outcome[WINNING_BID])
        self.exchange: Ints = outcome[EXCHANGED]


class Situation:
    def __init__(self, position: Position, people: Sequence[Player]) -> None:
        rules, auction, tricks = position.rules, position.auction, position.tricks
        self._position, self._layout = position, Layout(rules)
        self._exchange_step = terms_of(rules).exchange_step
        moves = {step: PASSES if call == PASS else int(call) for step, (_, call) in enumerate(auction.calls)}
        if position.phase == "play":
            named = Layout(rules, tricks.trumps)
            later = [
                exchange_move(self._layout.mask(position.discards), tricks.trumps),
                *(named.bits[card] for card in position.plays),
            ]
            moves |= dict(enumerate(later, self._exchange_step))
        self._step = {"auction": len(moves), "nest": self._exchange_step, "play": max(moves, default=0) + 1}[
            position.phase
        ]
        # The nest is left empty: the bidder's cards from it are counted in its hand.
        self._known = [self._layout.mask(tricks.played_by(seat)) for seat in range(SEATS)] + [0]
        self._known[position.seat] |= self._layout.mask(position.hand + position.discards)
        self._scene = Scene(set_table(rules, people), position.standings, moves)
        # The calls that say something: the others', but for a bid that the dealer was forced to make.
        opening = [call for _, call in auction.calls[: SEATS - 1]]
        forced = SEATS - 1 if rules.all_pass == "dealer-takes" and opening == [PASS] * (SEATS - 1) else None
        self.heard = [step for step, (seat, _) in enumerate(auction.calls) if seat != position.seat and step != forced]

    def choice(self, seed: int) -> Any:
        """What the player on turn does. The other hands are left empty, so nothing hidden can sway it."""
        position = self._position
        if position.auction.is_forced:
            return position.rules.minimum_bid
        action = self._scene.ask(stream(seed, position.rules.game), self._known, self._step)
        if position.phase == "auction":
            return PASS if action == PASSES else action
        if position.phase == "nest":
            return {"discards": self._layout.cards(action), "trump": trump_of(action)}
        return Layout(position.rules, position.tricks.trumps).cards(action)[0]

    @cached_property
    def sampler(self) -> Sampler:
        """For the auction and the exchange."""
        position, rules = self._position, self._position.rules
        room = [rules.hand_size * (seat != position.seat) for seat in range(SEATS)]
        room.append(rules.nest_size * (position.phase == "auction"))
        return Sampler(self._layout.mask(rules.deck) ^ self._known[position.seat], self._known, room, [0] * len(room))

    def propose(self, keys: Ints) -> tuple[Ints, Ints]:
        """Deals that fit the cards seen, and for each call heard, how likely its maker was to make it in each."""
        hands = self.sampler.deal(keys)
        return hands, self._scene.likelihoods(keys, hands, self.heard)

    def after_call(self, call: Call, deals: Deals, *, others_pass: bool) -> Outcomes:
        """The rest of the auction is played out, unless the others are all taken to pass."""
        calls = [PASSES if call == PASS else int(call), *[PASSES] * (SEATS - 1) * others_pass]
        orders: Script = {step: (MAKE, move) for step, move in enumerate(calls, self._step)}
        return Outcomes(self._scene.play(deals, orders), self._position.seat)

    def after_exchanges(self, moves: Ints, deals: Deals) -> Outcomes:
        """Every deal after each exchange: the outcomes run through the deals for one, then for the next."""
        repeated = Deals(*(np.tile(part, len(moves)) for part in deals))
        outcome = self._scene.play(repeated, {self._step: (TRY, 0)}, np.repeat(moves, len(deals.keys)))
        return Outcomes(outcome, self._position.seat)
