"""Teach `strong` by policy iteration. Each round it plays batches, and studies those of the round before.

Studying is one more job beside the batches, which use the weights as the round found them. So all cores are busy, and
their number changes nothing.
"""

import threading
from collections.abc import Mapping, Sequence
from functools import partial
from itertools import cycle, islice
from math import sqrt
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ...sims.core.rules import Rules
from ...sims.learned.layers import WEIGHT_BITS
from ...sims.learned.network import network_name, read_network, rounded
from ...sims.learned.samples import SampleBuffer
from ...sims.players.player import Player
from ...sims.players.roster import Roster
from ...sims.players.weights import Weights
from ...sims.running.runner import Runner
from .curriculum import Curriculum
from .descent import Descent, fresh_layers, widened
from .losses import Floats
from .samples import Rng, Samples, collect_samples

BATCHES = 48  # in a round
_BATCHES_A_JOB = 4
_RATE = 2e-3
_REFINING_RATE = 4e-4
_LONG_RATE = 2.5e-3
_LONG_RUN = 300  # rounds
_WATCHED_ROUNDS = 6  # from nothing, it first studies the heuristic's games: self-play can learn never to bid

Collected = list[dict[str, list[Samples]]]


class Learner:
    epoch = 10

    def __init__(
        self,
        curriculum: Curriculum,
        roster: Roster,
        start: Weights | None,
        rules: Sequence[Rules | None],
        runner: Runner,
    ) -> None:
        """Its batches take the rules by turns. None stands for a spread of all."""
        self._roster = roster
        self._rules = rules
        self._runner = runner
        self._is_new = start is None
        self._curriculum = curriculum
        rng = np.random.default_rng(runner.seed)
        self._buffers = threading.local()
        self._roles = {self._name(role, table): role for role in curriculum.shapes for table in curriculum.tables}
        self._networks = {
            self._name(role, table): Descent(self._first_layers(start, role, table, rng), curriculum.losses[role])
            for role in curriculum.shapes
            for table in curriculum.tables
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
            for name in self._networks
            for number, layer in enumerate(rounded(self._standing_for(name).layers))
        }
        return self._roster.learned(Weights.of("trained", layers, self._curriculum.version))

    def state(self) -> dict[str, NDArray[Any]]:
        return {f"{name}.{key}": array for name, net in self._networks.items() for key, array in net.state().items()}

    def restore(self, state: Mapping[str, NDArray[Any]]) -> None:
        for name, network in self._networks.items():
            network.restore({key: state[f"{name}.{key}"] for key in network.state()})

    def _name(self, role: str, table: str) -> str:
        return network_name(self._curriculum.version, role, table)

    def _standing_for(self, name: str) -> Descent:
        """From nothing, a network whose kind of table has not come up gives way to one that has learned something."""
        if not self._is_new or self._networks[name].steps:
            return self._networks[name]
        alike = [self._networks[other] for other, role in self._roles.items() if role == self._roles[name]]
        return max(alike, key=lambda network: network.steps)

    def _first_layers(self, start: Weights | None, role: str, table: str, rng: Rng) -> list[Floats]:
        shape = self._curriculum.shapes[role]
        if start is None:
            return fresh_layers(shape, rng)
        stored = read_network(start, network_name(start.version, role, table), shape)[1]
        layers = widened([layer / (1 << WEIGHT_BITS) for layer in stored], shape, rng)
        if start.version < self._curriculum.version:
            layers[-1][:, -1] = 0  # the last output meant nothing then
        return layers

    def _play(self, trainee: Player, number: int, job: int) -> Collected:
        if not hasattr(self._buffers, "samples"):
            self._buffers.samples = SampleBuffer()
        rng = np.random.default_rng([self._runner.seed, number, job + 1])
        watches = self._is_new and number < _WATCHED_ROUNDS
        turns = islice(cycle(self._rules), _BATCHES_A_JOB)
        batches = (self._curriculum.batch(rules, trainee, watches, rng) for rules in turns)
        collected = []
        for batch in batches:
            by_role = collect_samples(batch, self._curriculum.shapes, self._buffers.samples, rng)
            collected.append({self._name(role, batch.table_kind): samples for role, samples in by_role.items()})
        return collected

    def _refining_rate(self, total: int) -> float:
        """A longer run has the time to settle again after larger steps."""
        if self._curriculum.version == 1:
            return _REFINING_RATE
        return _LONG_RATE * sqrt(min(total / _LONG_RUN, 1))

    def _study(self, collected: Collected, number: int, total: int) -> Collected:
        rate = (_RATE if self._is_new else self._refining_rate(total)) * (1 - number / total) ** 1.5
        for name, network in self._networks.items():
            if found := [samples for batch in collected for samples in batch.get(name, ())]:
                together = Samples(*map(np.concatenate, zip(*found, strict=True)))
                network.study(together, rate, np.random.default_rng([self._runner.seed, number, 0]))
        return []
