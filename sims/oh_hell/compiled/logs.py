"""Hands of Oh Hell with every card on record, for studies. The cards are looked at only once a hand is over."""

from collections.abc import Sequence
from copy import copy

import numpy as np
from numpy.typing import NDArray

from ...core.rules import Round
from ...engine.batch import HELD, TRY, TURNED, WON
from ...engine.bits import each_seat
from ...engine.compiler.jit import Ints
from ...engine.draws import random_choice
from ...play.seating import set_table
from ...players.player import Player
from ..rules import OhHell
from .hand import BIDS, TRICKS, TRUMPS
from .terms import doubling


class Log:
    """Arrays are as [seat, deal] or by deal. The dealer is drawn by lot, so that no person stands for a seat."""

    def __init__(
        self, rules: OhHell, round_: Round, people: Sequence[Player], keys: Ints, *, is_played: bool = True
    ) -> None:
        """Unless it `is_played`, a hand ends with its bids."""
        self.rules = rules
        self.round = round_
        self.keys = keys
        self._table = set_table(rules, people, round_)
        self._first = random_choice(keys, rules.players)
        batch = self._table.play(
            keys, first=self._first, last_step=None if is_played else rules.players - 1, logged=True
        )
        self.people = (self._first + np.arange(rules.players)[:, None]) % rules.players
        self.bids, self.tricks = (each_seat(batch.outcome[row], rules.players) for row in (BIDS, TRICKS))
        self.hands = batch.log[HELD:]
        self.won = batch.log[WON]
        self.turned = batch.log[TURNED]
        self.trumps = batch.outcome[TRUMPS]  # every card of the suit, or nothing

    @property
    def multiples(self) -> Ints:
        """Of the score table."""
        return np.where(self.trumps & doubling(self.rules), 2, 1)

    @property
    def scores(self) -> NDArray[np.float64]:
        return np.asarray(np.array(self.rules.scores(self.round.cards))[self.bids, self.tricks] * self.multiples)

    def where(self, deals: Ints) -> "Log":
        some = copy(self)
        vars(some).update({name: rows[..., deals] for name, rows in vars(self).items() if isinstance(rows, np.ndarray)})
        return some

    def tricks_after(self, seats: Ints, bids: Ints) -> Ints:
        """The tricks that one seat of each deal takes if it bids this instead, and the later seats respond."""
        tricks = self.tricks[seats, np.arange(len(seats))]
        for seat in range(self.rules.players):
            deals = np.flatnonzero((seats == seat) & (bids != self.bids[seat]))
            batch = self._table.play(
                self.keys[deals],
                first=self._first[deals],
                script={step: (TRY, step) for step in range(seat + 1)},
                tries=np.vstack([self.bids[:seat, deals], bids[deals]]),
            )
            tricks[deals] = each_seat(batch.outcome[TRICKS], self.rules.players)[seat]
        return np.asarray(tricks)
