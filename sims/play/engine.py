"""The interface between a game's compiled code and all that uses it."""

from abc import ABC, abstractmethod
from collections.abc import Hashable, Mapping, Sequence
from importlib import import_module
from typing import TYPE_CHECKING, Any, Generic, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..core.position import PositionLine
from ..core.record import Written
from ..core.rules import Round, Trial
from ..engine.batch import Batch
from ..engine.compiler.jit import Ints, Record
from ..engine.table import CompiledGame
from ..games import R, game_of
from ..players.player import Player
from .columns import Column
from .sampler import PositionSampler

if TYPE_CHECKING:
    from ..own.seating import OwnSeating


class Results(NamedTuple):
    """Of some hands, with the side as the first axis."""

    points: Ints  # in the game's units, and signed so that more is better
    bids: Any = 0  # that were played for
    made: Any = 0


class Stakes(NamedTuple):
    span: int  # the most by which two scores for a hand can differ, in the game's units
    usual: float  # and how much usually hangs on a hand
    length: int  # the hands in a trial, roughly


class Setting(NamedTuple):
    """What a hand of a whole game is played under."""

    round: Round | None
    hands_left: int
    last_trumps: str | None = None  # those of the hand before, where the rules look back


class Settled(NamedTuple):
    """Some games after a hand. Rows are by side, as the sides sat in that hand."""

    totals: Ints
    winners: NDArray[np.bool]  # nobody, in a game that goes on
    places: int | Ints  # where in its course each game plays next


class Engine(ABC, Generic[R]):
    """The abstract methods play hands and games. The rest are for advice, users' players, records and rows."""

    compiled: CompiledGame
    whole_win: int  # the parts of a win, so that any tie shares it exactly

    @abstractmethod
    def terms(self, rules: R, round_: Round | None, shown: str | None, last_trumps: str | None) -> Any:
        """A named tuple of the numbers that the kernel works from. `shown` is a card that everyone has seen."""

    @abstractmethod
    def results(self, rules: R, round_: Round | None, outcome: Ints) -> Results: ...

    @abstractmethod
    def schedule(self, rules: R) -> Sequence[Round | None]:
        """An entry for each hand of a game, unless `most_hands`, `setting` and `settle` say otherwise."""

    @abstractmethod
    def stakes(self, rules: R, trial: Trial) -> Stakes: ...

    def most_hands(self, rules: R) -> int:
        """A game that lasts so long is left unfinished."""
        return len(self.schedule(rules))

    def setting(self, rules: R, place: int) -> Setting:
        """A place is a number for how far a game has got, from 0."""
        schedule = self.schedule(rules)
        return Setting(schedule[place], len(schedule) - place - 1)

    def place_of(self, rules: R, card: Any) -> int:
        """That of a scorecard's next hand."""
        return int(card.hands)

    def settle(self, rules: R, place: int, totals: Ints, outcome: Ints) -> Settled:
        """The totals include the hand. By default, those who lead after the last hand have won."""
        is_last = place + 1 == len(self.schedule(rules))
        return Settled(totals, (totals == totals.max(axis=0)) & is_last, place + 1)

    def course_terms(self, rules: R, round_: Round | None, hands_left: int) -> dict[str, int]:
        """The numbers of the public record that depend on how much of the game is to come."""
        return {"hands_left": hands_left}

    def player_terms(self, rules: R, round_: Round | None) -> tuple[Hashable, ...]:
        """What each kind of player's `weights_for` takes between the terms and the player."""
        return ()

    def last_step(self, terms: Mapping[str, Any]) -> int:
        """That of a hand's last card. By default, each seat first has a step for its bid."""
        return int(terms["players"] * (terms["cards"] + 1) - 1)

    def sampler(self, position: Any, people: Sequence[Player]) -> PositionSampler:
        raise game_of(position.rules).lacks("advice")

    def seen(self, rules: R, round_: Round | None, task: int, view: Record, public: Record, lane: int) -> PositionLine:
        """What a player in Python is told of one lane, with its `legal` moves."""
        raise game_of(rules).lacks("seat for a player in Python")

    def encoded(self, rules: R, line: PositionLine, move: Any) -> int:
        """That player's move, as the kernel takes it."""
        raise game_of(rules).lacks("seat for a player in Python")

    def own_seating(self, rules: R) -> "OwnSeating":
        raise game_of(rules).lacks("seat for a compiled player of your own")

    def record(
        self, rules: R, terms: Mapping[str, Any], log: list[int], moves: list[int], outcome: list[int]
    ) -> Written:
        raise game_of(rules).lacks("records")

    def columns(self, rules: R, terms: Mapping[str, Any], batch: Batch) -> dict[str, Column]:
        """Of raw rows, from a batch with its log and the answers before the first card."""
        raise game_of(rules).lacks("raw rows")


def engine_of(rules: R) -> Engine[R]:
    engine: Engine[R] = import_module(game_of(rules).engine).ENGINE
    return engine
