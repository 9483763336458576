"""Run jobs over numbered deals in fixed blocks, on threads or an executor. Results are summed in the deals' order."""

import operator
import os
from collections import deque
from collections.abc import Callable, Generator, Iterator, Sequence
from concurrent.futures import Executor, Future, ThreadPoolExecutor
from contextlib import closing
from dataclasses import dataclass, replace
from functools import partial
from itertools import islice
from typing import Any, Self, TypeVar

from ..errors import InputError, quote
from ..inputs import typed
from ..storage.checkpoint import Checkpoint
from . import devices, remote

Result = TypeVar("Result")
Progress = Callable[[int, int], None]  # told how much is done, and of how much

MOST_THREADS = 1024
MOST_SEED = 2**64 - 1
WHOLE_JOB = 1_000_000


class Enough(Exception):
    """Raised by a `progress` function to end each sum at its next whole block, and so get the estimate so far."""


@dataclass(frozen=True)
class Runner:
    seed: int
    threads: int
    progress: Progress | None = None
    executor: Executor | None = None
    checkpoint: Checkpoint | None = None
    device: str | None = None  # None for a run within another's job, which stays on that one's

    @classmethod
    def checked(
        cls,
        seed: object,
        threads: object = None,
        progress: Progress | None = None,
        executor: Any = None,
        device: object = devices.CPU,
    ) -> Self:
        """From a user's settings. By default there is a thread for each core that this process may use."""
        if threads is None:
            threads = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
        if executor is not None and not isinstance(executor, Executor):
            raise InputError(
                f"The executor must be one of concurrent.futures, not {quote(executor)}. From a Dask client, pass "
                "client.get_executor()."
            )
        seed = typed.whole_number(seed, "the seed", 0, MOST_SEED)
        threads = typed.whole_number(threads, "the number of threads", 1, MOST_THREADS)
        return cls(seed, threads, progress, executor, device=devices.named(device))

    def total(self, job: Callable[[range], Result], trials: int, block: int, **how: Any) -> Result:
        """The sum of the job's results over `trials` deals or games."""
        return self.totals([job], trials, block, **how)[0]

    def totals(
        self,
        jobs: Sequence[Callable[[range], Result]],
        trials: int,
        block: int,
        *,
        start: Any = None,
        add: Callable[[Any, Result], Any] = operator.add,
        until: Callable[[Any], bool] | None = None,
        given: object = None,
        gpu_blocks: int = 1,
    ) -> list[Result]:
        """Each job's sum. All take a block before any takes the next, so at every stop they have had the same deals.

        A sum begins as `start`, if there is one, and `add` must make a new one. It ends early once `until` holds for
        the first. `given` is whatever the jobs took from earlier sums, without which a checkpoint of these is stale.
        Where it makes no difference how the deals are cut, a GPU takes `gpu_blocks` at once.
        """
        done, sums = self.checkpoint.begin(trials, block, given) if self.checkpoint else (0, None)
        sums = sums or [start] * len(jobs)
        stride = block * (gpu_blocks if self.device == devices.CUDA else 1)
        pieces = partial(_pieces, done, trials, stride, block)
        tasks = ((job, piece) for piece in pieces() for job in jobs)
        is_enough = self.report(done, trials)
        try:
            with closing(self._results(tasks, is_small=len(jobs) == 1 and trials - done <= block)) as results:
                for size in map(len, pieces()):
                    if done and (is_enough or (until and until(sums[0]))):
                        break
                    sums = list(sums)
                    for place, result in enumerate(islice(results, len(jobs))):
                        sums[place] = result if sums[place] is None else add(sums[place], result)
                        is_enough |= self.report(done + size * (place + 1) // len(jobs), trials)
                    done += size
                    if self.checkpoint and size % block == 0:  # a longer run would not have this short block
                        self.checkpoint.note(done, sums)
        finally:
            if self.checkpoint:
                self.checkpoint.save()
        return list(sums)

    def each(
        self, job: Callable[[range], Result], trials: range, block: int, ahead: int = 0
    ) -> Generator[Result, None, None]:
        """The job's result for each block."""
        tasks = ((job, trials[start : start + block]) for start in range(0, len(trials), block))
        return self._results(tasks, is_small=len(trials) <= block, ahead=ahead)

    def _results(self, tasks: Iterator[remote.Task], *, is_small: bool, ahead: int = 0) -> Generator[Any, None, None]:
        """Few are under way at once, so memory is bounded and stopping is quick."""
        if self.device:
            tasks = ((partial(devices.run_on, self.device, job), block) for job, block in tasks)
        if self.executor:
            yield from remote.results(self.executor, tasks, self.threads)
            return
        if self.threads == 1 or is_small:
            yield from (job(block) for job, block in tasks)
            return
        executor = ThreadPoolExecutor(self.threads)
        try:
            pending: deque[Future[Any]] = deque(
                executor.submit(*task) for task in islice(tasks, ahead or 2 * self.threads)
            )
            while pending:
                result = pending.popleft().result()
                pending.extend(executor.submit(*task) for task in islice(tasks, 1))
                yield result
        finally:
            executor.shutdown(cancel_futures=True)

    def parts(self, *sizes: float) -> list[Self]:
        """A runner for each part of a job, of about these sizes. Together they report in WHOLE_JOB parts."""

        def part(whole: Progress, before: float, size: float) -> Progress:
            return lambda done, total: whole(
                round(WHOLE_JOB * (before + size * done / max(total, 1)) / sum(sizes)), WHOLE_JOB
            )

        return [
            replace(self, progress=self.progress and part(self.progress, sum(sizes[:place]), size))
            for place, size in enumerate(sizes)
        ]

    def report(self, done: int, total: int) -> bool:
        """Returns whether that is enough."""
        try:
            if self.progress:
                self.progress(min(done, total), total)
        except Enough:
            return True
        return False


def _pieces(start: int, stop: int, stride: int, block: int) -> Iterator[range]:
    """Whole blocks up to a stride at a time, and then any short one."""
    whole = stop - (stop - start) % block
    yield from (range(first, min(first + stride, whole)) for first in range(start, whole, stride))
    if whole < stop:
        yield range(whole, stop)
