"""A Dask cluster as an executor. It connects when it is first used, so that bad input is refused without it."""

import logging
import signal
from collections.abc import Callable
from concurrent.futures import Executor, Future
from contextlib import ExitStack
from functools import cached_property
from importlib.util import find_spec
from typing import Any

from ..sims.errors import InputError, quote
from ..sims.running import remote
from ..sims.running.runner import Runner

LOCAL = "local"
_SECONDS_TO_CONNECT = 10
_LOOPBACK = "127.0.0.1"


class Cluster(Executor):
    def __init__(self, address: str, threads: object) -> None:
        """`threads` is the number of workers that `local` starts."""
        if not find_spec("distributed"):
            raise InputError("--cluster needs Dask. In tricklab's folder, run: pip install '.[cluster]'")
        if not address.strip():
            raise InputError(f"Give --cluster a scheduler's address, such as tcp://HOST:8786, or {LOCAL}.")
        self._address = address.strip()
        self._workers = Runner.checked(0, threads).threads
        self._open = ExitStack()

    def submit(self, function: Callable[..., Any], /, *arguments: Any, **keywords: Any) -> Future[Any]:
        future: Future[Any] = self._executor.submit(function, *arguments, **keywords)
        return future

    def shutdown(self, wait: bool = True, *, cancel_futures: bool = False) -> None:
        self._open.close()

    @cached_property
    def _max_workers(self) -> int:
        """By the name that the standard executors give it."""
        return int(sum(self._client.nthreads().values()))

    @cached_property
    def _executor(self) -> Any:
        return self._client.get_executor(pure=False)

    @cached_property
    def _client(self) -> Any:
        from distributed import Client

        for name in ("distributed", "distributed.client"):  # the second has a level of its own
            logging.getLogger(name).setLevel(logging.CRITICAL)
        where = self._local() if self._address.lower() == LOCAL else self._address
        try:
            client = self._open.enter_context(Client(where, timeout=_SECONDS_TO_CONNECT, set_as_default=False))
        except (OSError, ValueError, TypeError, RuntimeError) as error:
            raise InputError(
                f"Cannot reach a Dask scheduler at {quote(self._address)}: {error}. Start one with `dask scheduler`, "
                f"or use --cluster {LOCAL}."
            ) from None
        try:
            client.wait_for_workers(1, _SECONDS_TO_CONNECT)
        except TimeoutError:
            raise InputError(f"The scheduler has no workers. Start some with `dask worker {self._address}`.") from None
        except OSError:
            raise InputError("The scheduler has stopped. Start it again with `dask scheduler`.") from None
        try:
            versions = client.run(remote.version)
        except Exception as error:  # whatever a worker raises when it has no tricklab, or one too old to say
            raise InputError(
                f"A worker cannot run this tricklab ({error}). Install the same release on each."
            ) from None
        if others := sorted(worker for worker, version in versions.items() if version != remote.version()):
            raise InputError(
                f"The worker at {others[0]} has another version of tricklab's engine. Install the same release on "
                "every machine, and start the workers again."
            )
        return client

    def _local(self) -> Any:
        from distributed import LocalCluster

        # The workers inherit this, so Ctrl-C at the terminal leaves them to finish their blocks.
        usual = signal.signal(signal.SIGINT, signal.SIG_IGN)
        try:
            return self._open.enter_context(
                LocalCluster(
                    n_workers=self._workers,
                    threads_per_worker=1,
                    host=_LOOPBACK,
                    dashboard_address=f"{_LOOPBACK}:0",
                    scheduler_kwargs={"dashboard": False},
                    silence_logs=logging.CRITICAL,
                    memory_limit=0,
                )
            )
        finally:
            signal.signal(signal.SIGINT, usual)
