"""A user's position inside the engine: what a player would do there, and what may come of each choice."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any, NamedTuple

import numpy as np

from ..core.position import SmallCards
from ..core.tricks import Tricks
from ..engine.batch import MAKE, TRY, WEIGH, WON, Batch
from ..engine.compiler.jit import Ints
from ..engine.draws import keys_of, stream
from ..engine.inference.dealing import DealSampler
from ..engine.inference.small_cards import Renaming
from ..engine.inference.weighting import MOST_TRIES, Clue, Deals, Evidence, Floats, with_tries
from ..engine.people import Crowd
from ..engine.seats import CERTAIN
from ..engine.table import Script, Table, playing_on
from ..learned.options import BARRED
from ..learned.samples import SampleBuffer

# Rough costs, in whole hands: of dealing and making the moves so far, and of weighing one bid and one card.
_REPLAY = 0.03
_BID = 0.05
_CARD = 0.022


class Playouts(NamedTuple):
    """Deals played to their end after each of some moves. The last two axes are the move and the deal."""

    outcome: Ints
    won: Ints  # the cards that won tricks
    trick: Ints  # a row for each card of the present trick from the move on, if the game asks for them


class PositionSampler(ABC):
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
        self._table = table
        self._seat = seat
        self._step = step
        self._known = known
        self._standings = _in_every_deal(standings)
        self._script = {step: (MAKE, move) for step, move in moves.items()}
        self._renaming: Renaming | None = None
        self._first_card = 0

    @abstractmethod
    def evidence(self) -> Evidence:
        """How to deal the hidden cards, and how to weigh each deal."""

    @abstractmethod
    def spelled(self, move: int) -> Any:
        """A move of the engine as people give it."""

    @abstractmethod
    def move_for(self, spelled: Any) -> int:
        """And back again."""

    @abstractmethod
    def gains(self, outcome: Ints) -> Floats:
        """What each outcome is worth to a player in this seat who wants to win, in stakes."""

    @property
    @abstractmethod
    def share_left(self) -> float:
        """How much of the hand is still to be played."""

    @property
    def crowd(self) -> Crowd | None:
        """Those from whom each deal's people are drawn, if any are."""
        return self._table.lineup.crowd

    def cost(self, plays: float) -> float:
        """Roughly the work, in whole hands, of playing a deal out so many times."""
        return plays * (self.share_left + _REPLAY)

    def choice(self, seed: int) -> Any:
        """What the player on turn does."""
        return self.spelled(int(self._ask(self._table, seed).answers[self._step, 0]))

    def valuations(self) -> tuple[Ints, Floats]:
        """The moves that `strong` weighs here and their values, best first. There are none where it has no choice.

        The table must be all one `strong` player.
        """
        samples = SampleBuffer()
        with playing_on(None):
            self._ask(samples.watching(self._table, self._table.lineup.seats[0]), 0)
        valued = samples.read()
        order = np.argsort(-valued.values, kind="stable")[: np.count_nonzero(valued.values > BARRED)]
        return valued.moves[order], valued.stakes[order]

    def after(self, orders: Sequence[int], deals: Deals) -> Ints:
        """The outcome of each deal, when these moves come next and the players then play on."""
        return self._play(deals, {step: (MAKE, move) for step, move in enumerate(orders, self._step)}).outcome

    def after_each(self, moves: Ints, deals: Deals) -> Ints:
        """The outcomes as [row, move, deal]."""
        outcome = self._try_each(moves, deals).outcome
        return outcome.reshape(len(outcome), len(moves), len(deals.keys))

    def playouts(self, moves: Ints, deals: Deals) -> Playouts:
        """As `after_each`, with more of what happened."""
        return self._as_playouts(self._try_each(moves, deals, logged=True), len(moves))

    def _vary(self, small: Sequence[SmallCards], mask: Callable[[list[str]], int], first_card: int) -> None:
        """Have each deal hold its own member of a class of hands. From the step `first_card` on, moves are cards."""
        suits = [[[mask([card]) for card in cards] for cards in (each.pool, each.stand_ins)] for each in small]
        self._renaming = Renaming([(pool, stand_ins) for pool, stand_ins in suits]) if small else None
        self._first_card = first_card

    def _members_in(self, deals: Deals) -> Ints:
        """The hands as they are played."""
        return self._renaming.to_members(deals.hands, deals.keys) if self._renaming else deals.hands

    def _try_each(self, moves: Ints, deals: Deals, last_step: int | None = None, *, logged: bool = False) -> Batch:
        repeated = Deals(*(np.tile(part, len(moves)) for part in deals))
        tried = repeated._replace(moves=np.vstack([repeated.moves, np.repeat(moves, len(deals.keys))]))
        return self._play(tried, {self._step: (TRY, len(deals.moves))}, last_step, logged=logged)

    def _as_playouts(self, batch: Batch, moves: int, to_play: int = 0) -> Playouts:
        """`to_play` is how many cards of the trick to keep."""
        parts = batch.outcome, batch.log[WON], batch.answers[self._step : self._step + to_play]
        return Playouts(*(part.reshape(*part.shape[:-1], moves, len(batch.keys) // moves) for part in parts))

    def _clues(
        self, dealer: DealSampler, bids: Mapping[int, tuple[int, str]], tricks: Tricks, first: int
    ) -> list[Clue]:
        """What each other seat has shown of its hand, from seat `first` on.

        `bids` has the seat and the words of each step of the bidding. The cards played are the last steps so far.
        """
        plays = dict(enumerate((seat for seat, _ in tricks.plays), self._step - len(tricks.plays)))
        seats = [
            seat % tricks.seats for seat in range(first, first + tricks.seats) if seat % tricks.seats != self._seat
        ]
        groups = [[seat] for seat in seats]
        if plays and not dealer.stock:  # the last hand is whatever the others leave
            groups[-2:] = [seats[-2:]]
        clues: list[Clue] = []
        for place, group in enumerate(groups):
            said = {step: words for step, (seat, words) in bids.items() if seat in group}
            cards = [step for step, seat in plays.items() if seat in group]
            if not said and not cards:
                continue
            cost = _REPLAY + _BID * len(said) + _CARD * len(cards)
            clue = Clue(partial(self._weigh, [*said, *cards]), cost, list(said.values()))
            if place and cards:
                tries = min(2 + len(cards), MOST_TRIES)
                clue = with_tries(clue, tries, partial(dealer.redeal, seats[place:]), group[0])
            clues.append(clue)
        return clues

    def _weigh(self, steps: list[int], deals: Deals) -> tuple[Deals, Floats]:
        """How likely the move at each of these steps was, for its maker."""
        batch = self._play(deals, {step: (WEIGH, self._script[step][1]) for step in steps}, max(steps))
        return deals, batch.answers[steps] / CERTAIN

    def _ask(self, table: Table, seed: int) -> Batch:
        """The other hands hold only the cards that they have played, so nothing hidden can sway the answer."""
        keys = keys_of(stream(seed, self._known, self._script), range(1))
        # A step before it with no move, such as another's sealed bid, is passed over.
        script = dict.fromkeys(range(self._step), (MAKE, 0)) | self._script
        hands = _in_every_deal(self._known)
        table = table.among(keys_of(stream(seed, self._known[self._seat]), range(1)))  # one person all through a deal
        return table.play(keys, hands=hands, standings=self._standings, script=script, last_step=self._step)

    def _play(self, deals: Deals, orders: Script, last_step: int | None = None, *, logged: bool = False) -> Batch:
        script = {**self._script, **self._unseen_moves(deals), **orders}
        moves = deals.moves
        if self._renaming:
            cards = [row for step, (order, row) in script.items() if order == TRY and step >= self._first_card]
            moves = moves.copy()
            moves[cards] = self._renaming.to_members(moves[cards], deals.keys)
        batch = self._table.play(
            deals.keys,
            hands=self._members_in(deals),
            standings=self._standings,
            script=script,
            tries=moves,
            last_step=last_step,
            logged=logged,
        )
        if self._renaming:
            steps = range(self._first_card, len(batch.answers))
            cards = [step for step in steps if step not in script or script[step][0] != WEIGH]
            batch.answers[cards] = self._renaming.to_stand_ins(batch.answers[cards], deals.keys)
            batch.log[:] = self._renaming.to_stand_ins(batch.log, deals.keys)
        return batch

    def _unseen_moves(self, deals: Deals) -> Script:
        """The steps at which each deal has a move of its own."""
        return {}


def _in_every_deal(by_seat: Sequence[int]) -> Ints:
    return np.array(by_seat, np.int64)[:, None]
