"""Hands of Rook with every card and call on record, for studies. They are looked at only once a hand is over."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ...engine.batch import HELD, TRY, TURNED
from ...engine.compiler.jit import Ints, Record, kernel
from ...engine.draws import random_choice
from ...engine.lanes import new_state
from ...play.seating import set_table
from ...players.player import Player
from ..players import ROSTER
from ..rules import SEATS, Rook
from . import heuristic
from .auctions import Auctions
from .cards import exchange_of, with_rook_in
from .hand import STATE
from .heuristic.nest import discard
from .terms import terms_of


class Turns(NamedTuple):
    """How the auction stood at each of its steps, as [step, deal]."""

    seat: Ints
    price: Ints  # the lowest bid that may be made, or 0 where there is no bid of points to choose
    bidder: Ints  # who holds the high bid, or -1
    has_bid: Ints  # a bit for each seat
    passed: Ints


class Log:
    """The auction is held once, and the hand can then be played out from any point of it.

    Arrays are as [seat, deal] or by deal. The dealer is drawn by lot, so that no person stands for a seat.
    """

    def __init__(self, rules: Rook, people: Sequence[Player], keys: Ints) -> None:
        self.rules = rules
        self.terms = terms_of(rules)
        self.keys = keys
        self._people = people
        self._first = random_choice(keys, SEATS)
        steps = self.terms.exchange_step
        batch = set_table(rules, people).play(keys, first=self._first, last_step=steps - 1, logged=True)
        self.people = (self._first + np.arange(SEATS)[:, None]) % SEATS
        self.calls = batch.answers
        self.hands = batch.log[HELD:]
        self.face_up = batch.log[TURNED]
        self.nest = self.terms.deck ^ self.hands.sum(axis=0)

    def outcome(self, deals: Ints, exchange: Ints | None = None, *, any_discards: bool = False) -> Ints:
        """Of these deals, with the bidder's own exchange or with this one."""
        rules = self.rules.replace(bury_counters=True, burial_limit="none") if any_discards else self.rules
        return self._play(rules, deals, np.vstack([self.calls[:, deals], *([] if exchange is None else [exchange])]))

    def outcome_after(self, deals: Ints, step: int, *calls: Ints | int) -> Ints:
        """Of these deals, if these calls are made from this step on, and the auction then takes its course."""
        made = [np.broadcast_to(call, len(deals)) for call in calls]
        return self._play(self.rules, deals, np.vstack([self.calls[:step, deals], *made]))

    def turns(self) -> Turns:
        auctions = Auctions(self.terms, len(self.keys))
        steps = []
        for calls in self.calls:
            if not auctions.is_open.any():
                break
            steps.append((auctions.seat, auctions.price, auctions.bidder, auctions.has_bid, auctions.passed))
            auctions.add(calls)
        return Turns(*np.array(steps).swapaxes(0, 1))

    def _play(self, rules: Rook, deals: Ints, moves: Ints) -> Ints:
        script = {step: (TRY, step) for step in range(len(moves))}
        table = set_table(rules, self._people)
        return table.play(self.keys[deals], first=self._first[deals], script=script, tries=moves).outcome


def usual_exchanges(rules: Rook, hands: Ints, trumps: Ints) -> Ints:
    """What `heuristic` would put back from each hand, which includes the nest, with those cards' colour as trumps."""
    terms = terms_of(rules)
    moves = np.zeros_like(hands)
    weights = heuristic.weights_for(terms, ROSTER.player("heuristic"))
    _find_exchanges(new_state(STATE, terms._asdict()), weights, hands.copy(), trumps.copy(), moves)
    return moves


@kernel
def _find_exchanges(states: Record, weights: Record, hands: Ints, trumps: Ints, moves: Ints) -> None:
    public = states[0].public
    style = weights[0]
    for deal in range(len(hands)):
        whole = kept = with_rook_in(trumps[deal], hands[deal], public)
        for left in range(public.nest, 0, -1):
            kept ^= discard(kept, whole, left, trumps[deal], public, style.nest, style.counting.second)
        moves[deal] = exchange_of(whole ^ kept, trumps[deal], public)
