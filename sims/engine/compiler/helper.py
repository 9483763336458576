"""Numba compiles one thing at a time. So on first use, other processes share the jobs: a game, and its players.

What they compile comes back through the cache. If one fails, its job is only compiled here as usual.
"""

import os
import subprocess
import sys
import threading
from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import cache
from glob import escape, glob
from importlib import import_module
from tempfile import TemporaryDirectory
from typing import NamedTuple

from .cache import announce, folder

_MOST_SECONDS = 300
_PROGRAM = f"""
import gc, sys
gc.disable()
sys.path[:] = sys.argv[4:]
from {__name__} import jobs_of, take_turns
take_turns(jobs_of(sys.argv[1], sys.argv[2]), sys.argv[3])
"""
_ONE_AT_A_TIME = threading.Lock()


class Job(NamedTuple):
    function: Callable[..., None]
    compile: Callable[[], object]


def compile_together(module: str, kinds: str) -> None:
    """`module` has a game's COMPILED, and `kinds` names its players, with spaces between."""
    with _ONE_AT_A_TIME, suppress(OSError):
        _share_out(module, kinds)


def jobs_of(module: str, kinds: str) -> Mapping[str, Job]:
    """Those that are not in the cache, by the names that it gives them."""
    jobs = import_module(module).COMPILED.jobs(kinds.split())
    named = {f"{job.function.__qualname__}-{job.function.__module__}": job for job in jobs}
    return {name: job for name, job in named.items() if not glob(f"{escape(folder())}/*.{name}.*.nbi")}


def take_turns(jobs: Mapping[str, Job], claims: str) -> None:
    for name, job in jobs.items():
        try:
            os.mkdir(os.path.join(claims, name))
        except FileExistsError:
            continue
        job.compile()


@cache
def _share_out(module: str, kinds: str) -> None:
    jobs = jobs_of(module, kinds)
    processes = min(len(jobs), os.cpu_count() or 1)
    if processes < 2 or not os.access(folder(), os.W_OK):
        return
    announce()
    quiet = subprocess.DEVNULL
    with TemporaryDirectory() as claims:
        command = [sys.executable, "-c", _PROGRAM, module, kinds, claims, *sys.path]
        helpers = [subprocess.Popen(command, stdin=quiet, stdout=quiet, stderr=quiet) for _ in range(processes - 1)]
        try:
            take_turns(jobs, claims)
            for helper in helpers:
                with suppress(subprocess.TimeoutExpired):
                    helper.wait(_MOST_SECONDS)
        finally:
            for helper in helpers:
                helper.kill()
