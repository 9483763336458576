"""Run blocks of a job on a user's executor, whose workers may be other processes or other machines.

Jobs travel pickled, as in any Python cluster, so the workers and the network between must be trusted. A worker checks
its version before it opens one.
"""

import hashlib
import pickle
import time
from collections import deque
from collections.abc import Callable, Generator, Iterator
from concurrent.futures import BrokenExecutor, CancelledError, Executor, Future
from functools import cache
from itertools import islice
from pathlib import Path
from typing import Any

from ..errors import InputError

Task = tuple[Callable[[range], Any], range]

_SECONDS_A_PARCEL = 0.5  # long enough that sending it costs little, and short enough to stop or lose
_MOST_IN_A_PARCEL = 256
_SECONDS_OF_SILENCE = 5


@cache
def version() -> str:
    """A digest of all the code and weights that a result depends on."""
    digest = hashlib.sha256()
    root = Path(__file__).resolve().parents[1]
    for folder in (root, root.with_name("analysis")):
        for path in sorted([*folder.rglob("*.py"), *folder.rglob("*.npz")], key=Path.as_posix):
            contents = path.read_bytes()
            digest.update(contents.replace(b"\r\n", b"\n") if path.suffix == ".py" else contents)
    return digest.hexdigest()[:12]


def work(wanted: str, parcel: bytes) -> tuple[list[Any], float]:
    """What a worker runs. Returns each task's result, and the seconds that they took."""
    if wanted != version():
        raise InputError(
            f"A worker has another version of tricklab's engine ({version()}, not {wanted}). Install the same release "
            "on every machine, and start the workers again."
        )
    start = time.monotonic()
    return [job(block) for job, block in pickle.loads(parcel)], time.monotonic() - start


def results(executor: Executor, tasks: Iterator[Task], workers: int) -> Generator[Any, None, None]:
    """Each task's result, in order. They go in parcels, whose size follows their speed and changes no result."""
    pending: deque[Future[tuple[list[Any], float]]] = deque()
    size = 1
    try:
        while True:
            while len(pending) < 2 * max(workers, getattr(executor, "_max_workers", 0)) and (
                parcel := [*islice(tasks, size)]
            ):
                pending.append(executor.submit(work, version(), pickle.dumps(parcel)))
            if not pending:
                return
            _wait_for(pending[0], executor)
            done, seconds = pending.popleft().result()
            size = min(max(int(len(done) * _SECONDS_A_PARCEL / max(seconds, 1e-6)), 1), 2 * size, _MOST_IN_A_PARCEL)
            yield from done
    except Exception as error:
        is_from_dask = type(error).__module__.startswith("distributed.")
        if not is_from_dask and not isinstance(error, BrokenExecutor | CancelledError):
            raise
        raise InputError(
            f"The workers or their scheduler stopped before the run was done ({type(error).__name__}). Start them "
            "again and repeat the run: with the same `checkpoint`, it goes on from where it stopped."
        ) from None
    finally:
        for future in pending:
            future.cancel()


def _wait_for(future: Future[Any], executor: Executor) -> None:
    """Dask never ends a future whose scheduler died while it sent the result. But it does refuse the next job."""
    while not future.done():
        try:
            future.exception(_SECONDS_OF_SILENCE)
        except TimeoutError:
            executor.submit(int)
