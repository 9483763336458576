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
from ...sims.engine.jit import Ints
from ...sims.engine.seats import Seat
from ...sims.engine.table import Table
from ...sims.learned.network import Shape
from ...sims.learned.notebook import Notebook, Page
from ...sims.learned.options import BARRED
from .settings import Lots

DEALS = 512  # in a lesson
_STRAYS = 0.3  # the share of deals that go on from a bid that was not the best, so that it learns to play those too


class Exercises(NamedTuple):
    positions: NDArray[np.int16]  # a row for each decision
    sizes: Ints  # and how many options were tried in it
    options: NDArray[np.int16]  # a row for each of those
    results: NDArray[Any]  # and what came of it: its gain in stakes, or whatever the loss asks for


class Topic(NamedTuple):
    """One network's part in a lesson."""

    steps: Sequence[int]
    tried: int  # the most options that are played out
    spread: float  # how far, in stakes, they may stray from the best
    result: Callable[[Ints, Ints, Ints], NDArray[Any]]  # from the outcomes, and the seat and deal of each


@dataclass(frozen=True)
class Lesson:
    """Some deals at one table. Person 0 is the pupil, or its teacher; `pupil` then watches in that person's place."""

    table: Table
    pupil: Seat
    keys: Ints
    first: Ints
    standings: Ints
    last_step: int
    topics: Callable[[Ints], Mapping[str, Topic]]  # from the moves made, in the order of the hand

    def play(self, table: Table, deals: Ints | slice, moves: Ints, last_step: int | None) -> Batch:
        """Make a row of moves at each step, and let the players go on from there."""
        return table.play(
            self.keys[deals],
            first=self.first[deals],
            standings=self.standings[:, deals],
            script={step: (TRY, step) for step in range(len(moves))},
            tries=moves,
            last_step=last_step,
        )


def work_through(lesson: Lesson, shapes: Mapping[str, Shape], book: Notebook, lots: Lots) -> dict[str, list[Exercises]]:
    watched = book.watching(lesson.table, lesson.pupil)
    played = lesson.play(lesson.table, slice(None), np.zeros((0, DEALS), np.int64), lesson.last_step)
    found: dict[str, list[Exercises]] = {}
    for name, topic in lesson.topics(played.answers).items():
        for step in topic.steps:
            lesson.play(watched, slice(None), played.answers[:step], step)
            exercises, deals, moves = _try_options(lesson, played, step, topic, shapes[name], book.read(), lots)
            found.setdefault(name, []).append(exercises)
            if name == "bid" and step == topic.steps[-1] and len(deals):
                strays = (np.cumsum(exercises.sizes) - 1)[lots.random(len(exercises.sizes)) < _STRAYS]
                _go_on_from(lesson, played, step, deals[strays], moves[strays])
    return found


def _try_options(
    lesson: Lesson, played: Batch, step: int, topic: Topic, shape: Shape, page: Page, lots: Lots
) -> tuple[Exercises, Ints, Ints]:
    """The exercises in the notebook, and the deal and the move of each of their options."""
    decisions, listed, firsts, values, moves = len(page.deals), len(page.moves), page.firsts, page.values, page.moves
    owners = np.repeat(np.arange(decisions), np.diff(firsts, append=listed))
    was_made = moves == played.answers[step, page.deals[owners]]
    appeal = np.where(was_made, 50, (page.stakes + topic.spread * lots.gumbel(size=listed)).clip(-40, 40))
    order = np.argsort(100.0 * owners - np.where(values == BARRED, -45, appeal))
    kept = order[(np.arange(listed) - firsts[owners] < topic.tried) & (values[order] != BARRED)]
    owners, moves, fresh = owners[kept], moves[kept], ~was_made[kept]
    deals = page.deals[owners]
    outcomes = played.outcome[:, deals]
    script = np.vstack([played.answers[:step, deals[fresh]], moves[fresh]])
    outcomes[:, fresh] = lesson.play(lesson.table, deals[fresh], script, None).outcome
    exercises = Exercises(
        page.positions[:, : shape.position].copy(),
        np.bincount(owners, minlength=decisions),
        page.options[kept, : shape.option],
        topic.result(outcomes, page.seats[owners], deals),
    )
    return exercises, deals, moves


def _go_on_from(lesson: Lesson, played: Batch, step: int, deals: Ints, moves: Ints) -> None:
    """Change how these deals were played, from this move on."""
    again = lesson.play(lesson.table, deals, np.vstack([played.answers[:step, deals], moves]), lesson.last_step)
    played.answers[:, deals], played.outcome[:, deals] = again.answers, again.outcome
