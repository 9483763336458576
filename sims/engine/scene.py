"""A table at which some moves have already been made: the start of every question about a position."""

from collections.abc import Mapping, Sequence

import numpy as np

from .batch import MAKE, WEIGH
from .chance import keys_of, stream
from .jit import Ints
from .likely import Deals
from .table import Script, Table


class Scene:
    def __init__(self, table: Table, standings: Sequence[int], moves: Mapping[int, int]) -> None:
        """`moves` has what was done at each step so far."""
        self._table = table
        self._standings = _in_every_deal(standings)
        self._script = {step: (MAKE, move) for step, move in moves.items()}

    def ask(self, source: int, hands: Sequence[int], step: int) -> int:
        """The answer of the player on turn at a step. The hands need hold no card beyond those that it has seen."""
        keys = keys_of(stream(source, hands, self._script), range(1))
        # A step before it with no move, such as another's sealed bid, is passed over.
        script = dict.fromkeys(range(step), (MAKE, 0)) | self._script
        batch = self._table.play(
            keys, hands=_in_every_deal(hands), standings=self._standings, script=script, last_step=step
        )
        return int(batch.answers[step, 0])

    def likelihoods(self, keys: Ints, hands: Ints, steps: list[int]) -> Ints:
        """For the move made at each of the steps, how likely its maker was to make it in each deal."""
        if not steps:
            return np.zeros((0, len(keys)), np.int64)
        script = self._script | {step: (WEIGH, self._script[step][1]) for step in steps}
        batch = self._table.play(keys, hands=hands, standings=self._standings, script=script, last_step=max(steps))
        return batch.answers[steps]

    def play(self, deals: Deals, orders: Script, tries: Ints | None = None) -> Ints:
        """The outcome of each deal, when these orders come next and the players then play on."""
        script = {**self._script, **orders}
        return self._table.play(
            deals.keys, hands=deals.hands, standings=self._standings, script=script, tries=tries
        ).outcome


def _in_every_deal(by_seat: Sequence[int]) -> Ints:
    return np.array(by_seat, np.int64)[:, None]
