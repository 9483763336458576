"""The interface between a game's compiled code and all that uses it."""

from abc import ABC, abstractmethod
from collections.abc import Hashable, Mapping, Sequence
from importlib import import_module
from typing import Any, Generic, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..core.position import PositionLine
from ..core.rules import Round, Trial
from ..engine.compiler.jit import Ints, Record
from ..engine.table import CompiledGame
from ..games import R, game_of
from ..players.player import Player
from .sampler import PositionSampler


class Results(NamedTuple):
    """Of some hands, with the side as the first axis."""

    points: Ints  # in the game's units, and signed so that more is better
    bids: Any = 0  # that were played for
    made: Any = 0


class Stakes(NamedTuple):
    span: int  # the most by which two scores for a hand can differ, in the game's units
    usual: float  # and how much usually hangs on a hand
    length: int  # the hands in a trial, roughly


class Written(NamedTuple):
    """One hand, for its record."""

    holdings: list[list[str]]
    keys: dict[str, str]  # the lines between the cards and the tricks
    plays: list[str]


class Engine(ABC, Generic[R]):
    """The abstract methods play hands and games. The last four are for advice, players in Python, and records."""

    compiled: CompiledGame
    whole_win: int  # the parts of a win, so that any tie shares it exactly

    @abstractmethod
    def terms(self, rules: R, round_: Round | None, shown: str | None) -> Any:
        """A named tuple of the numbers that the kernel works from. `shown` is a card that everyone has seen."""

    @abstractmethod
    def results(self, rules: R, round_: Round | None, outcome: Ints) -> Results: ...

    @abstractmethod
    def schedule(self, rules: R) -> Sequence[Round | None]:
        """An entry for each hand of the longest game."""

    @abstractmethod
    def stakes(self, rules: R, trial: Trial) -> Stakes: ...

    def winners(self, rules: R, totals: Ints, hands_left: int) -> NDArray[np.bool]:
        """The sides that have won, as [side, game]: by default, those that lead after the last hand."""
        return np.zeros(totals.shape, bool) if hands_left else totals == totals.max(axis=0)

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

    def record(self, rules: R, terms: Mapping[str, Any], log: list[int], moves: list[int]) -> Written:
        raise game_of(rules).lacks("records")


def engine_of(rules: R) -> Engine[R]:
    engine: Engine[R] = import_module(game_of(rules).engine).ENGINE
    return engine
