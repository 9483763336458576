"""A user's position inside the engine: what a player would do there, and what may come of each choice."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np

from ..engine.batch import MAKE
from ..engine.chance import stream
from ..engine.jit import Ints
from ..engine.likely import Deals
from ..engine.sampler import Sampler
from ..engine.scene import Scene
from ..players import Player
from .kernels.hand import TRICKS
from .kernels.terms import mask
from .position import Position
from .rules import Round
from .table import set_table


class Situation:
    def __init__(self, position: Position, people: Sequence[Player]) -> None:
        rules, tricks, bids = position.rules, position.tricks, position.bidding.bids
        table = set_table(rules, Round(position.cards, position.trump), people, position.turn_up, position.hands_left)
        moves = [*bids, *(mask([card]) for card in position.plays)]
        self._position = position
        self._scene = Scene(
            table, [rules.scoring.sign * points for points in position.standings], dict(enumerate(moves))
        )
        self._step = len(moves) if position.bidding.is_over else position.seat
        self._known = [mask(tricks.played_by(seat)) for seat in range(rules.players)]
        self._known[position.seat] |= mask(position.hand)
        self.heard = [seat for seat in range(len(bids)) if seat != position.seat]  # whose bids say something

    def choice(self, seed: int) -> int | str:
        """What the player on turn does. The other hands are left empty, so nothing hidden can sway it."""
        position = self._position
        action = self._scene.ask(stream(seed, position.rules.game, position.turn_up), self._known, self._step)
        return next(card for card in position.hand if mask([card]) == action) if position.bidding.is_over else action

    @cached_property
    def sampler(self) -> Sampler:
        room = [self._position.cards - known.bit_count() for known in self._known]
        return Sampler(mask(self._position.unseen), self._known, room, list(map(mask, self._position.tricks.ruled_out)))

    def propose(self, keys: Ints) -> tuple[Ints, Ints]:
        """Deals that fit the cards seen, and for each bid heard, how likely its maker was to make it in each."""
        hands = self.sampler.deal(keys)
        return hands, self._scene.likelihoods(keys, hands, self.heard)

    def tricks_after(self, bid: int, deals: Deals) -> Ints:
        """The tricks that the seat takes in each deal, if it bids so and everyone then plays as they would."""
        return np.asarray(self._scene.play(deals, {self._step: (MAKE, bid)})[TRICKS] >> 8 * self._position.seat & 0xFF)
