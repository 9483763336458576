"""What `strong` learns from: decisions met in play, with what each option led to on the very deal being played.

That deal is a fair draw from those that fit what the seat knew, so on average each option's result is its true worth.
All options meet the same cards, which takes most of the luck out of comparing them.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ...sims.engine.batch import TRY, Batch
from ...sims.engine.compiler.jit import Ints
from ...sims.engine.seats import Seat
from ...sims.engine.table import Table
from ...sims.learned.network import Shape
from ...sims.learned.options import BARRED
from ...sims.learned.samples import SampleBuffer, Valuations

Rng = np.random.Generator

_STRAYS = 0.3  # the share of deals that go on from a bid that was not the best, so that it learns to play those too


class Samples(NamedTuple):
    positions: NDArray[np.int16]  # a row for each decision
    sizes: Ints  # and how many options were tried in it
    options: NDArray[np.int16]  # a row for each of those
    results: NDArray[Any]  # and what came of it: its gain in stakes, or whatever the loss asks for


class Objective(NamedTuple):
    """One network's part in a batch."""

    steps: Sequence[int]
    tried: int  # the most options that are played out
    spread: float  # how far, in stakes, they may stray from the best
    result: Callable[[Ints, Ints, Ints], NDArray[Any]]  # from the outcomes, and the seat and deal of each


@dataclass(frozen=True)
class TrainingBatch:
    """Some deals at one table. Person 0 is the trainee, or a teacher in whose place `trainee` watches."""

    table: Table
    trainee: Seat
    keys: Ints
    first: Ints
    standings: Ints
    last_step: int
    objectives: Callable[[Ints], Mapping[str, Objective]]  # from the moves made, in the order of the hand
    table_kind: str = ""  # whose networks it teaches
    hands: Ints | None = None  # if the keys do not deal them

    def play(self, table: Table, deals: Ints | slice, moves: Ints, last_step: int | None) -> Batch:
        """Make a row of moves at each step, and let the players go on from there."""
        return table.play(
            self.keys[deals],
            first=self.first[deals],
            hands=None if self.hands is None else self.hands[:, deals],
            standings=self.standings[:, deals],
            script={step: (TRY, step) for step in range(len(moves))},
            tries=moves,
            last_step=last_step,
        )


def collect_samples(
    batch: TrainingBatch, shapes: Mapping[str, Shape], buffer: SampleBuffer, rng: Rng
) -> dict[str, list[Samples]]:
    watched = buffer.watching(batch.table, batch.trainee)
    played = batch.play(batch.table, slice(None), np.zeros((0, len(batch.keys)), np.int64), batch.last_step)
    found: dict[str, list[Samples]] = {}
    for name, objective in batch.objectives(played.answers).items():
        for step in objective.steps:
            batch.play(watched, slice(None), played.answers[:step], step)
            samples, deals, moves = _try_options(batch, played, step, objective, shapes[name], buffer.read(), rng)
            found.setdefault(name, []).append(samples)
            if name == "bid" and step == objective.steps[-1] and len(deals):
                strays = (np.cumsum(samples.sizes) - 1)[rng.random(len(samples.sizes)) < _STRAYS]
                _go_on_from(batch, played, step, deals[strays], moves[strays])
    return found


def _try_options(
    batch: TrainingBatch, played: Batch, step: int, objective: Objective, shape: Shape, valued: Valuations, rng: Rng
) -> tuple[Samples, Ints, Ints]:
    """The samples of the decisions that were valued, and the deal and the move of each of their options."""
    decisions = len(valued.deals)
    listed = len(valued.moves)
    firsts = valued.firsts
    values = valued.values
    moves = valued.moves
    owners = np.repeat(np.arange(decisions), np.diff(firsts, append=listed))
    was_made = moves == played.answers[step, valued.deals[owners]]
    appeal = np.where(was_made, 50, (valued.stakes + objective.spread * rng.gumbel(size=listed)).clip(-40, 40))
    order = np.argsort(100.0 * owners - np.where(values == BARRED, -45, appeal))
    kept = order[(np.arange(listed) - firsts[owners] < objective.tried) & (values[order] != BARRED)]
    owners = owners[kept]
    moves = moves[kept]
    fresh = ~was_made[kept]
    deals = valued.deals[owners]
    outcomes = played.outcome[:, deals]
    script = np.vstack([played.answers[:step, deals[fresh]], moves[fresh]])
    outcomes[:, fresh] = batch.play(batch.table, deals[fresh], script, None).outcome
    samples = Samples(
        valued.positions[:, : shape.position].copy(),
        np.bincount(owners, minlength=decisions),
        valued.options[kept, : shape.option],
        objective.result(outcomes, valued.seats[owners], deals),
    )
    return samples, deals, moves


def _go_on_from(batch: TrainingBatch, played: Batch, step: int, deals: Ints, moves: Ints) -> None:
    """Change how these deals were played, from this move on."""
    again = batch.play(batch.table, deals, np.vstack([played.answers[:step, deals], moves]), batch.last_step)
    played.answers[:, deals] = again.answers
    played.outcome[:, deals] = again.outcome
