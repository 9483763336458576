"""Draw many figures at once. Matplotlib holds the GIL, so where it is safe they are shared among forked processes."""

import multiprocessing
import os
import signal
from collections.abc import Sequence
from contextlib import ExitStack, suppress
from typing import NamedTuple

from ...sims.running.runner import Runner
from ..layout.charts import Chart
from .drawing import draw, rendered

_PIXELS_AN_INCH = 96
_FEWEST_EACH = 3  # figures that make a process worth starting


class Picture(NamedTuple):
    png: bytes
    svg: bytes
    size: list[int]


def pictures_of(figures: Sequence[tuple[Chart, str, str]], runner: Runner) -> list[Picture]:
    """From each chart with its title and its note."""
    pictures: list[Picture] = []
    with ExitStack() as stack:
        drawn = map(_picture, figures)
        if (workers := min(runner.threads, len(figures) // _FEWEST_EACH)) > 1 and _may_fork():
            with suppress(OSError):  # where no process can be started, they are drawn here
                pool = multiprocessing.get_context("fork").Pool(workers, signal.signal, (signal.SIGINT, signal.SIG_DFL))
                drawn = stack.enter_context(pool).imap(_picture, figures)  # type: ignore[assignment]
        for picture in drawn:
            pictures.append(picture)
            runner.report(len(pictures), len(figures))
    return pictures


def _may_fork() -> bool:
    """Only on Linux, and only a process with no other thread, whose locks a copy would inherit."""
    threads = "/proc/self/task"
    return os.path.isdir(threads) and len(os.listdir(threads)) == 1 and not multiprocessing.current_process().daemon


def _picture(shown: tuple[Chart, str, str]) -> Picture:
    figure = draw(*shown)
    size = [round(_PIXELS_AN_INCH * inches) for inches in figure.get_size_inches()]
    return Picture(rendered(figure, "png"), rendered(figure, "svg"), size)
