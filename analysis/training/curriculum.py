"""What a game supplies to have its players trained, and the random draws that it is made with."""

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple, TypeVar

import numpy as np

from ...sims.games import GAMES
from ...sims.learned.network import Shape
from ...sims.players.player import Player
from ..contests.duplicate import Contest
from .losses import Loss
from .samples import Rng, TrainingBatch

Item = TypeVar("Item")

EVERY_OPTION = 6


class Curriculum(NamedTuple):
    """Its functions take the rules, or None for a spread of all that people play."""

    shapes: Mapping[str, Shape]
    losses: Mapping[str, Loss]
    batch: Callable[[Any, Player, bool, Rng], TrainingBatch]  # for a trainee, which may only be watching
    tuning_contest: Callable[[Any, Rng], Contest]
    rounds_from_nothing: int  # as for the shipped weights


def pick(rng: Rng, odds: dict[Item, float]) -> Item:
    weights = np.array(list(odds.values()))
    return list(odds)[rng.choice(len(odds), p=weights / weights.sum())]


def some_of(rng: Rng, steps: range, most: int) -> list[int]:
    return [steps[place] for place in rng.permutation(len(steps))[:most]]


def stranger_to(trainee: Player, rng: Rng, odds: dict[str, float]) -> Player:
    """Self-play alone makes a player that knows only itself. A number is a copy that misjudges by so much."""
    roster = GAMES[trainee.game].roster
    name = pick(rng, odds)
    return roster.changed(trainee, {"misjudgement": name}) if name[0].isdigit() else roster.player(name)
