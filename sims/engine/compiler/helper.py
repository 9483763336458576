"""Numba compiles one thing at a time. So on first use, a second process compiles a game while this one does players."""

import os
import subprocess
import sys
from contextlib import suppress
from functools import cache
from glob import escape, glob

from .cache import folder

_MOST_SECONDS = 300
_PROGRAM = """
import sys
sys.path[:] = sys.argv[2:]
from importlib import import_module
import_module(sys.argv[1]).COMPILED.compile()
"""


@cache
def start(table_module: str, kernel: str) -> "subprocess.Popen[bytes] | None":
    """The kernel comes back through the cache. If the helper fails, it is only compiled here as usual."""
    if (os.cpu_count() or 1) < 2 or not os.access(folder(), os.W_OK) or glob(f"{escape(folder())}/*{kernel}*.nbi"):
        return None
    quiet = subprocess.DEVNULL
    with suppress(OSError):
        return subprocess.Popen(
            [sys.executable, "-c", _PROGRAM, table_module, *sys.path], stdin=quiet, stdout=quiet, stderr=quiet
        )
    return None


def finish(helper: "subprocess.Popen[bytes] | None") -> None:
    if helper:
        with suppress(subprocess.TimeoutExpired):
            helper.wait(_MOST_SECONDS)
        helper.kill()
