"""Hands of Oh Hell with every card on record, for studies. The cards are looked at only once a hand is over."""

from collections.abc import Sequence

import numpy as np

from ...core.rules import Round
from ...engine.batch import HELD, TRY, TURNED, WON
from ...engine.bits import SUIT, SUIT_BITS, each_seat
from ...engine.compiler.jit import Ints
from ...engine.draws import random_choice
from ...play.seating import set_table
from ...players.player import Player
from ..rules import TURN_UP, OhHell
from .hand import BIDS, TRICKS
from .terms import terms_of


class Log:
    """Arrays are as [seat, deal] or by deal. The dealer is drawn by lot, so that no person stands for a seat."""

    def __init__(self, rules: OhHell, round_: Round, people: Sequence[Player], keys: Ints) -> None:
        self.rules = rules
        self.round = round_
        self.keys = keys
        self._table = set_table(rules, people, round_)
        self._first = random_choice(keys, rules.players)
        batch = self._table.play(keys, first=self._first, logged=True)
        self.people = (self._first + np.arange(rules.players)[:, None]) % rules.players
        self.bids, self.tricks = (each_seat(batch.outcome[row], rules.players) for row in (BIDS, TRICKS))
        self.hands = batch.log[HELD:]
        self.won = batch.log[WON]
        self.turned = batch.log[TURNED]

    @property
    def trumps(self) -> Ints:
        """Every card of each deal's trump suit, or nothing."""
        if self.round.trumps != TURN_UP:
            return np.full(len(self.keys), terms_of(self.rules, self.round).trumps)
        return np.asarray(SUIT << np.bitwise_count(self.turned - 1).astype(np.int64) // SUIT_BITS * SUIT_BITS)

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
