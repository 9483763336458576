"""Work is done one piece at a time, with a short line behind it. What nobody waits for any more is dropped."""

import asyncio
import threading
import time
from concurrent.futures import Executor, ThreadPoolExecutor

from ...sims.running.runner import Enough
from .requests import Request, Work


class BusyError(Exception):
    pass


class _AbandonedError(Exception):
    pass


class Job:
    def __init__(self, work: Work, threads: int | None, seconds: float, worker: Executor) -> None:
        self.share = 0.0  # of the work that is done
        self._work = work
        self._threads = threads
        self._seconds = seconds
        self._abandoned = threading.Event()
        self._deadline = 0.0
        self.future = worker.submit(self._run)
        self.result = asyncio.wrap_future(self.future)
        self.result.add_done_callback(lambda done: done.cancelled() or done.exception())

    async def is_done_within(self, seconds: float) -> bool:
        return bool((await asyncio.wait([self.result], timeout=seconds))[0])

    def abandon(self) -> None:
        self._abandoned.set()
        self.future.cancel()

    def _run(self) -> Request:
        self._deadline = time.monotonic() + self._seconds
        return self._work(self._threads, self._progress)

    def _progress(self, done: int, total: int) -> None:
        """Past its time, a job gives the estimate that it has."""
        self.share = done / max(total, 1)
        if self._abandoned.is_set():
            raise _AbandonedError
        if time.monotonic() > self._deadline:
            raise Enough


class Queue:
    """Only the event loop's thread may use it."""

    def __init__(self, most: int, seconds: float, threads: int | None, busy: str) -> None:
        self._most = most
        self._seconds = seconds
        self._threads = threads
        self._busy = busy
        self._worker = ThreadPoolExecutor(1)
        self._jobs = list[Job]()

    def add(self, work: Work) -> Job:
        self._jobs = [job for job in self._jobs if not job.future.done()]
        if len(self._jobs) >= self._most:
            raise BusyError(self._busy)
        self._jobs.append(job := Job(work, self._threads, self._seconds, self._worker))
        return job

    def close(self) -> None:
        for job in self._jobs:
            job.abandon()
        self._worker.shutdown(wait=False)
