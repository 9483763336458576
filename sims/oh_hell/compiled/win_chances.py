"""The chance of winning a game of Oh Hell from any standings: a sample of the hands still to come is played out."""

from collections.abc import Sequence

import numpy as np

from ...engine.compiler.jit import Ints
from ...engine.draws import keys_of, stream
from ...play.seating import set_table
from ...players.player import Player
from ..rules import OhHell
from .runs import WHOLE_WIN, results_of

SAMPLE = 1 << 12
_TRIED = 16  # of the sample's endings, after each deal
CERTAIN_WIN = WHOLE_WIN * _TRIED


class WinChances:
    """The hands to come are the last of the schedule. The players are taken not to change their ways with the score."""

    def __init__(self, rules: OhHell, people: Sequence[Player], hands_left: int, seed: int) -> None:
        """`people` are in the seats of the present hand."""
        self.sample = SAMPLE if hands_left else 0
        self._endings = np.zeros((rules.players, SAMPLE), np.int64)
        for ahead in range(1, hands_left + 1):
            round_ = rules.rounds[(ahead - 1 - hands_left) % len(rules.rounds)]
            table = set_table(rules, people, round_, hands_left=hands_left - ahead)
            keys = keys_of(stream(seed, rules.game, "prospects", ahead), range(SAMPLE))
            outcome = table.play(keys, first=np.full(SAMPLE, ahead % rules.players)).outcome
            self._endings += np.roll(results_of(rules, round_.cards, outcome).points, ahead, axis=0)

    def wins(self, totals: Ints, seat: int, keys: Ints) -> Ints:
        """A seat's chance in parts of CERTAIN_WIN, from totals as [seat, choice, deal], higher being better.

        A deal's key picks its endings, so all choices meet the same ones. A tie is shared.
        """
        wins = np.zeros(totals.shape[1:], np.int64)
        tried = _TRIED if self.sample else 1
        for ending in range(tried):
            final = totals + self._endings[:, None, (keys % SAMPLE + ending) % SAMPLE]
            leads = final == final.max(axis=0)
            wins += leads[seat] * (WHOLE_WIN // leads.sum(axis=0))
        return wins * (_TRIED // tried)
