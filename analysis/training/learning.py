"""Teach `strong` by policy iteration. Each round it plays lessons, and studies those of the round before.

Studying is one more job beside the lessons, which use the weights as the round found them. So all cores are busy, and
their number changes nothing.
"""

import threading
from collections.abc import Mapping
from functools import partial
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ...sims.learned.layers import WEIGHT_BITS
from ...sims.learned.network import rounded
from ...sims.learned.notebook import Notebook
from ...sims.learned.weights import Weights
from ...sims.players import Player
from ...sims.roster import Roster
from ...sims.rules import Rules
from ...sims.runner import Runner
from .courses import COURSES
from .descent import Descent, fresh_layers
from .exercises import Exercises, work_through

LESSONS = 48  # in a round
_LESSONS_A_JOB = 4
_RATE, _REFINING_RATE = 2e-3, 4e-4
_WATCHED_ROUNDS = 6  # from nothing, it first studies the heuristic's games: Rook's self-play would learn never to bid

Homework = list[dict[str, list[Exercises]]]


class Learner:
    epoch = 10

    def __init__(self, roster: Roster, start: Weights | None, rules: Rules | None, runner: Runner) -> None:
        self._roster, self._rules, self._runner, self._is_new = roster, rules, runner, start is None
        self._course, lots = COURSES[roster.game], np.random.default_rng(runner.seed)
        self._desks = threading.local()
        self._networks = {
            name: Descent(
                fresh_layers(shape, lots)
                if start is None
                else [layer / (1 << WEIGHT_BITS) for layer in start.network(name, shape.layers)],
                self._course.losses[name],
            )
            for name, shape in self._course.shapes.items()
        }

    def work(self, rounds: range, total: int) -> None:
        homework: Homework = []
        for number in rounds:
            jobs = [partial(self._study, homework, number - 1, total)]
            jobs += [partial(self._play, self.player(), number, job) for job in range(LESSONS // _LESSONS_A_JOB)]
            done = self._runner.each(lambda one: jobs[one.start](), range(len(jobs)), 1, ahead=len(jobs))  # noqa: B023
            homework = [lesson for found in done for lesson in found]
            self._runner.report(number + 1, total)
        self._study(homework, rounds[-1], total)

    def player(self) -> Player:
        layers = {
            f"{name}.{number}": layer
            for name, network in self._networks.items()
            for number, layer in enumerate(rounded(network.layers))
        }
        return self._roster.learned(Weights.of("trained", layers))

    def state(self) -> dict[str, NDArray[Any]]:
        return {f"{name}.{key}": array for name, net in self._networks.items() for key, array in net.state().items()}

    def restore(self, state: Mapping[str, NDArray[Any]]) -> None:
        for name, network in self._networks.items():
            network.restore({key: state[f"{name}.{key}"] for key in network.state()})

    def _play(self, pupil: Player, number: int, job: int) -> Homework:
        if not hasattr(self._desks, "notebook"):
            self._desks.notebook = Notebook()
        lots = np.random.default_rng([self._runner.seed, number, job + 1])
        watches = self._is_new and number < _WATCHED_ROUNDS
        lessons = (self._course.lesson(self._rules, pupil, watches, lots) for _ in range(_LESSONS_A_JOB))
        return [work_through(lesson, self._course.shapes, self._desks.notebook, lots) for lesson in lessons]

    def _study(self, homework: Homework, number: int, total: int) -> Homework:
        rate = (_RATE if self._is_new else _REFINING_RATE) * (1 - number / total) ** 1.5
        for name, network in self._networks.items():
            if found := [exercises for lesson in homework for exercises in lesson.get(name, ())]:
                together = Exercises(*map(np.concatenate, zip(*found, strict=True)))
                network.study(together, rate, np.random.default_rng([self._runner.seed, number, 0]))
        return []
