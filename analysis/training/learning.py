"""Teach `strong` by policy iteration. Each round it plays batches, and studies those of the round before.

Studying is one more job beside the batches, which use the weights as the round found them. So all cores are busy, and
their number changes nothing.
"""

import threading
from collections.abc import Mapping
from functools import partial
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ...sims.core.rules import Rules
from ...sims.learned.layers import WEIGHT_BITS
from ...sims.learned.network import rounded
from ...sims.learned.samples import SampleBuffer
from ...sims.players.player import Player
from ...sims.players.roster import Roster
from ...sims.players.weights import Weights
from ...sims.running.runner import Runner
from .curriculum import Curriculum
from .descent import Descent, fresh_layers
from .samples import Samples, collect_samples

BATCHES = 48  # in a round
_BATCHES_A_JOB = 4
_RATE = 2e-3
_REFINING_RATE = 4e-4
_WATCHED_ROUNDS = 6  # from nothing, it first studies the heuristic's games: self-play can learn never to bid

Collected = list[dict[str, list[Samples]]]


class Learner:
    epoch = 10

    def __init__(
        self, curriculum: Curriculum, roster: Roster, start: Weights | None, rules: Rules | None, runner: Runner
    ) -> None:
        self._roster = roster
        self._rules = rules
        self._runner = runner
        self._is_new = start is None
        self._curriculum = curriculum
        rng = np.random.default_rng(runner.seed)
        self._buffers = threading.local()
        self._networks = {
            name: Descent(
                fresh_layers(shape, rng)
                if start is None
                else [layer / (1 << WEIGHT_BITS) for layer in start.network(name, shape.layers)],
                self._curriculum.losses[name],
            )
            for name, shape in self._curriculum.shapes.items()
        }

    def work(self, rounds: range, total: int) -> None:
        collected: Collected = []
        for number in rounds:
            jobs = [partial(self._study, collected, number - 1, total)]
            jobs += [partial(self._play, self.player(), number, job) for job in range(BATCHES // _BATCHES_A_JOB)]
            done = self._runner.each(lambda one: jobs[one.start](), range(len(jobs)), 1, ahead=len(jobs))  # noqa: B023
            collected = [batch for found in done for batch in found]
            self._runner.report(number + 1, total)
        self._study(collected, rounds[-1], total)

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

    def _play(self, trainee: Player, number: int, job: int) -> Collected:
        if not hasattr(self._buffers, "samples"):
            self._buffers.samples = SampleBuffer()
        rng = np.random.default_rng([self._runner.seed, number, job + 1])
        watches = self._is_new and number < _WATCHED_ROUNDS
        batches = (self._curriculum.batch(self._rules, trainee, watches, rng) for _ in range(_BATCHES_A_JOB))
        return [collect_samples(batch, self._curriculum.shapes, self._buffers.samples, rng) for batch in batches]

    def _study(self, collected: Collected, number: int, total: int) -> Collected:
        rate = (_RATE if self._is_new else _REFINING_RATE) * (1 - number / total) ** 1.5
        for name, network in self._networks.items():
            if found := [samples for batch in collected for samples in batch.get(name, ())]:
                together = Samples(*map(np.concatenate, zip(*found, strict=True)))
                network.study(together, rate, np.random.default_rng([self._runner.seed, number, 0]))
        return []
