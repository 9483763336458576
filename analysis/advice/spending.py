"""Spend an effort on some choices: round after round where it races, and otherwise in one."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from math import inf
from typing import Generic, NamedTuple

from ...sims.engine.inference.weighting import Deals, LikelyDeals
from ...sims.running.runner import Enough, Result, Runner
from .comparison import ENOUGH_DEALS
from .effort import BLOCK
from .raced import Raced
from .racing import rounds

_FIRST_ROUND = 400  # deals
_GROWTH = 4
_BLOCKS_A_ROUND = 4  # while they are small


class Played(NamedTuple, Generic[Result]):
    totals: list[Result]  # of all the deals up to the end of each round
    lasted: list[int]  # each choice's last round


class Task(NamedTuple, Generic[Result]):
    choices: int
    play: Callable[[list[int], Deals], Result]  # those that are left
    read: Callable[[Played[Result]], Raced]
    precise: Sequence[str]  # the measures that a precision is for
    contenders: Callable[[Raced], list[int]]  # the choices that go on to another round


class Spending(Generic[Result]):
    def __init__(
        self, task: Task[Result], runner: Runner, likely: LikelyDeals, deals: int, precision: float | None
    ) -> None:
        self._task = task
        self._runner = runner
        self._likely = likely
        self._deals = deals
        self._precision = precision
        self._played: Played[Result] = Played([], [0] * task.choices)
        self._shortfall = inf  # the half-width so far, over the precision
        self._is_stopped = False

    def on_every_choice(self) -> Played[Result]:
        self._play(range(self._deals), BLOCK)
        return self._played

    def in_a_race(self) -> Played[Result]:
        if self._runner.checkpoint:
            self._runner.checkpoint.skip()  # the sum of a fixed effort, which a later run may go on with
        for deals in rounds(_FIRST_ROUND, _GROWTH, self._deals):
            whole = (_GROWTH - 1) * deals.start or _FIRST_ROUND  # the last round may be cut short
            self._play(deals, min(whole // _BLOCKS_A_ROUND, BLOCK))
            if self._is_stopped or self._is_precise(self._played):
                break
        return self._played

    def _play(self, deals: range, block: int) -> None:
        left = self._contenders()
        totals = self._played.totals
        lasted = [len(totals) if choice in left else last for choice, last in enumerate(self._played.lasted)]
        pilot = self._likely.pilot_effort
        total = replace(self._runner, progress=partial(self._tell, deals.start)).total(
            lambda some: self._task.play(left, self._likely.deal(deals[some.start : some.stop])),
            len(deals),
            block,
            start=totals[-1] if totals else None,
            until=lambda so_far: self._is_precise(Played([*totals, so_far], lasted)),
            given=[pilot, lasted] if totals else pilot,
        )
        self._played = Played([*totals, total], lasted)

    def _contenders(self) -> list[int]:
        if not self._played.totals:
            return list(range(self._task.choices))
        so_far = self._task.read(self._played)
        return self._task.contenders(so_far) if so_far.final.ratios.effective >= ENOUGH_DEALS else so_far.left

    def _is_precise(self, so_far: Played[Result]) -> bool:
        if self._precision is not None:
            self._shortfall = self._task.read(so_far).reached(*self._task.precise) / self._precision
        return self._shortfall <= 1

    def _tell(self, before: int, done: int, _: int) -> None:
        done += before
        needed = max(done, 1) * max(self._shortfall, 1) ** 2
        if self._runner.report(done, int(min(needed, self._deals))):
            self._is_stopped = True
            raise Enough
