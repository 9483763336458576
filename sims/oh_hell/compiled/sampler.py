"""A position of Oh Hell inside the engine."""

from collections.abc import Sequence

import numpy as np

from ...core.rules import Round
from ...engine.bits import each_seat
from ...engine.compiler.jit import Ints
from ...engine.inference.dealing import DealSampler
from ...engine.inference.weighting import Evidence, Floats
from ...errors import InputError
from ...play.sampler import PositionSampler
from ...play.seat_names import other_in_words
from ...play.seating import set_table
from ...players.player import Player, version_of
from ..position import OhHellPosition
from ..scoring import ScoreTable
from .hand import BIDS, TRICKS
from .standings import gains, horizon_of
from .terms import mask, payoffs, stake


class OhHellSampler(PositionSampler):
    def __init__(self, position: OhHellPosition, people: Sequence[Player]) -> None:
        rules = position.rules
        tricks = position.tricks
        moves = [*position.bidding.bids, *(mask([card]) for card in position.plays)]
        known = [mask(tricks.played_by(seat)) for seat in range(rules.players)]
        known[position.seat] |= mask(position.hand)
        for seat, card in position.shown.items():
            known[seat] |= mask([card])
        self._position = position
        self._reads_standings = version_of(people) > 1
        super().__init__(
            set_table(rules, people, Round(position.cards, position.trump), position.turn_up, position.hands_left),
            position.seat,
            len(moves) if position.bidding.is_over else position.seat,
            known,
            [rules.scoring.sign * points for points in position.standings],
            dict(enumerate(moves)),
        )
        self._vary(position.small, mask, rules.players)

    def evidence(self) -> Evidence:
        position = self._position
        room = [position.cards - known.bit_count() for known in self._known]
        if min(room) < 0:
            raise InputError("The plays are impossible: the dealer has played every card, but not the turn-up.")
        dealer = DealSampler(mask(position.unseen), self._known, room, list(map(mask, position.tricks.ruled_out)))
        bids = {
            seat: (seat, f"The bid of {bid} by {other_in_words(position.rules, position.seat, seat)}")
            for seat, bid in enumerate(position.bidding.bids)
        }
        return Evidence(dealer.deal, self._clues(dealer, bids, position.tricks, 0))

    def spelled(self, move: int) -> int | str:
        position = self._position
        return next(card for card in position.hand if mask([card]) == move) if position.bidding.is_over else move

    def move_for(self, spelled: int | str) -> int:
        return engine_move(spelled)

    def gains(self, outcome: Ints) -> Floats:
        position = self._position
        rules = position.rules
        points = in_stakes(payoffs(rules, position.cards), rules.players, outcome.reshape(len(outcome), -1))
        horizon = horizon_of(rules, position.cards, position.hands_left)
        standings = self._standings * self._reads_standings
        return np.asarray(gains(horizon, standings, points)[self._seat].reshape(outcome.shape[1:]))

    @property
    def share_left(self) -> float:
        return max(len(self._position.hand), 1) * self._position.rules.players / 40


def engine_move(move: int | str) -> int:
    return move if isinstance(move, int) else mask([move])


def scores_of(lookup: ScoreTable, players: int, outcome: Ints) -> Ints:
    return np.asarray(np.array(lookup)[each_seat(outcome[BIDS], players), each_seat(outcome[TRICKS], players)])


def in_stakes(lookup: ScoreTable, players: int, outcome: Ints) -> Floats:
    return scores_of(lookup, players, outcome) / stake(lookup, players)
