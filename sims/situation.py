"""A user's position inside the engine: what a player would do there, and what may come of each choice."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from .engine.batch import MAKE, TRY, WEIGH, Batch
from .engine.chance import keys_of, stream
from .engine.jit import Ints
from .engine.likely import Clue, Deals, Evidence, Floats
from .engine.seats import CERTAIN
from .engine.table import Script, Table
from .learned.notebook import Notebook
from .learned.options import BARRED
from .tricks import Tricks

_WEIGHING = 0.4  # the cost of weighing a deal, in hands


class Situation(ABC):
    def __init__(
        self,
        table: Table,
        seat: int,
        step: int,
        known: Sequence[int],
        standings: Sequence[int],
        moves: Mapping[int, int],
    ) -> None:
        """`known` has the cards that the seat has seen in each hand, and `moves` what was done at each step so far."""
        self._table, self._seat, self._step, self._known = table, seat, step, known
        self._standings = _in_every_deal(standings)
        self._script = {step: (MAKE, move) for step, move in moves.items()}

    @abstractmethod
    def evidence(self) -> Evidence:
        """How to deal the hidden cards, and how to weigh each deal."""

    @abstractmethod
    def spelled(self, move: int) -> Any:
        """A move of the engine as people give it."""

    @abstractmethod
    def gains(self, outcome: Ints) -> Floats:
        """What each outcome is worth to a player in this seat who wants to win, in stakes."""

    @property
    @abstractmethod
    def share_left(self) -> float:
        """How much of the hand is still to be played."""

    def cost(self, plays: float, weighings: float) -> float:
        """Roughly the work, in whole hands, of weighing so many deals and playing one of them so many times."""
        return plays * (self.share_left + 0.1) + _WEIGHING * weighings

    def choice(self, seed: int) -> Any:
        """What the player on turn does."""
        return self.spelled(int(self._ask(self._table, seed).answers[self._step, 0]))

    def appraisal(self) -> tuple[Ints, Floats]:
        """The moves that `strong` weighs here and their values, best first. There are none where it has no choice.

        The table must be all one `strong` player.
        """
        notebook = Notebook()
        self._ask(notebook.watching(self._table, self._table.lineup.seats[0]), 0)
        page = notebook.read()
        order = np.argsort(-page.values, kind="stable")[: np.count_nonzero(page.values > BARRED)]
        return page.moves[order], page.stakes[order]

    def after(self, orders: Sequence[int], deals: Deals) -> Ints:
        """The outcome of each deal, when these moves come next and the players then play on."""
        return self._play(deals, {step: (MAKE, move) for step, move in enumerate(orders, self._step)}).outcome

    def after_each(self, moves: Ints, deals: Deals) -> Ints:
        """The outcomes as [row, move, deal]."""
        repeated = Deals(*(np.tile(part, len(moves)) for part in deals))
        tried = repeated._replace(moves=np.vstack([repeated.moves, np.repeat(moves, len(deals.keys))]))
        outcome = self._play(tried, {self._step: (TRY, len(deals.moves))}).outcome
        return outcome.reshape(len(outcome), len(moves), len(deals.keys))

    def _clues(self, said: Mapping[int, str]) -> list[Clue]:
        """How likely the move at each of these steps was, for its maker. Those with words may draw a warning."""

        def weigh(deals: Deals) -> tuple[Deals, Floats]:
            batch = self._play(deals, {step: (WEIGH, self._script[step][1]) for step in said}, max(said))
            return deals, batch.answers[list(said)] / CERTAIN

        return [Clue(weigh, list(filter(None, said.values())))] if said else []

    def _card_clues(self, tricks: Tricks, first_step: int) -> list[Clue]:
        return self._clues({step: "" for step, (seat, _) in enumerate(tricks.plays, first_step) if seat != self._seat})

    def _ask(self, table: Table, seed: int) -> Batch:
        """The other hands hold only the cards that they have played, so nothing hidden can sway the answer."""
        keys = keys_of(stream(seed, self._known, self._script), range(1))
        # A step before it with no move, such as another's sealed bid, is passed over.
        script = dict.fromkeys(range(self._step), (MAKE, 0)) | self._script
        hands = _in_every_deal(self._known)
        return table.play(keys, hands=hands, standings=self._standings, script=script, last_step=self._step)

    def _play(self, deals: Deals, orders: Script, last_step: int | None = None) -> Batch:
        return self._table.play(
            deals.keys,
            hands=deals.hands,
            standings=self._standings,
            script={**self._script, **self._unseen_moves(deals), **orders},
            tries=deals.moves,
            last_step=last_step,
        )

    def _unseen_moves(self, deals: Deals) -> Script:
        """The steps at which each deal has a move of its own."""
        return {}


def _in_every_deal(by_seat: Sequence[int]) -> Ints:
    return np.array(by_seat, np.int64)[:, None]
