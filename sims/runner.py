"""Run a job over numbered deals in fixed blocks, on threads. Results come back in the order of the deals."""

import os
from collections import deque
from collections.abc import Callable, Generator, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass, replace
from functools import reduce
from itertools import count, islice
from operator import add
from typing import Self, TypeVar

from . import typed

Result = TypeVar("Result")
Progress = Callable[[int, int], None]  # told how much is done, and of how much

MOST_THREADS = 1024
MOST_SEED = 2**64 - 1
WHOLE_JOB = 1_000_000


@dataclass(frozen=True)
class Runner:
    seed: int
    threads: int
    progress: Progress | None = None

    @classmethod
    def checked(cls, seed: object, threads: object = None, progress: Progress | None = None) -> Self:
        """From a user's settings. By default there is a thread for each core that this process may use."""
        if threads is None:
            threads = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
        seed = typed.whole_number(seed, "the seed", 0, MOST_SEED)
        return cls(seed, typed.whole_number(threads, "the number of threads", 1, MOST_THREADS), progress)

    def total(self, job: Callable[[range], Result], trials: int, block: int) -> Result:
        """The sum of the job's results over `trials` deals or games."""

        def results() -> Iterator[Result]:
            for done, result in zip(count(block, block), self.each(job, range(trials), block)):
                self.report(done, trials)
                yield result

        self.report(0, trials)
        return reduce(add, results())

    def each(
        self, job: Callable[[range], Result], trials: range, block: int, ahead: int = 0
    ) -> Generator[Result, None, None]:
        """The job's result for each block. Few are under way at once, so memory is bounded and stopping is quick."""
        blocks = (trials[start : start + block] for start in range(0, len(trials), block))
        if self.threads == 1 or len(trials) <= block:
            yield from map(job, blocks)
            return
        executor = ThreadPoolExecutor(self.threads)
        try:
            pending: deque[Future[Result]] = deque(
                executor.submit(job, b) for b in islice(blocks, ahead or 2 * self.threads)
            )
            while pending:
                result = pending.popleft().result()
                pending.extend(executor.submit(job, b) for b in islice(blocks, 1))
                yield result
        finally:
            executor.shutdown(cancel_futures=True)

    def parts(self, *sizes: float) -> list[Self]:
        """A runner for each part of a job, of about these sizes. Together they report in WHOLE_JOB parts."""

        def part(before: float, size: float) -> Progress:
            return lambda done, total: self.report(
                round(WHOLE_JOB * (before + size * done / max(total, 1)) / sum(sizes)), WHOLE_JOB
            )

        return [replace(self, progress=part(sum(sizes[:place]), size)) for place, size in enumerate(sizes)]

    def report(self, done: int, total: int) -> None:
        if self.progress:
            self.progress(min(done, total), total)
