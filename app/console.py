"""What a command prints: its result on standard output, and its progress on standard error."""

import json
import sys
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from ..analysis.results import Result
from ..sims.running.runner import Enough, Progress
from ..sims.storage.files import protect
from .interrupts import CTRL_C, STOPPED
from .messages import in_flags

if TYPE_CHECKING:
    from ..reports.layout.blocks import Block

_QUIET_SECONDS = 2.0  # a shorter run shows no progress
_SECONDS_A_LINE = 5.0
_BAR = 16


def report(result: Result, as_json: bool, blocks: "Iterable[Block] | None" = None) -> None:
    """`blocks` are shown in place of the result's usual text."""
    if as_json:
        print(json.dumps(result.to_dict(), allow_nan=False))
    else:
        from rich.text import Text

        from ..reports.text.terminal import blocks_of, print_blocks

        shown = blocks or blocks_of(result)
        print_blocks(Text(in_flags(each.plain), each.style) if isinstance(each, Text) else each for each in shown)
    sys.stdout.flush()
    if CTRL_C.is_asked:
        print("Stopped early. These figures are from what was played so far.", file=sys.stderr)
        sys.exit(STOPPED)


def write_file(save: Callable[[str], None], path: str | None, force: bool, flag: str) -> None:
    if path is None:
        return
    protect(path, force)
    save(path)
    print(f"Wrote {path}. Use it with {flag}.", file=sys.stderr)


@contextmanager
def progress(noun: str | None, *, can_end: bool = True) -> Iterator[Progress]:
    """A bar that is redrawn on a terminal, and added to a log now and then. Without a noun, no count is shown.

    A run that `can_end` early is told to, once Ctrl-C has been pressed.
    """
    on_terminal = sys.stderr.isatty()
    start = 0.0
    first = 0
    due = 0.0
    shown = False

    def update(done: int, total: int) -> None:
        nonlocal start, first, due, shown
        CTRL_C.has_estimate = can_end and done > 0
        if CTRL_C.is_asked:
            raise Enough
        now = time.monotonic()
        if not first:  # the first block may have waited for the compiler, so the clock starts after it
            start = now
            first = done
            due = now + _QUIET_SECONDS
        elif now >= due and first < done < total:
            left = (total - done) * (now - start) / (done - first)
            bar = "#" * (_BAR * done // total)
            count = f" {done:,} of {total:,} {noun}," if noun else ""
            text = f"[{bar:-<{_BAR}}] {done / total:.0%},{count} about {_duration(left)} to go"
            print(f"\r\x1b[K{text}" if on_terminal else f"{text}\n", end="", file=sys.stderr, flush=True)
            due = now + (0.1 if on_terminal else _SECONDS_A_LINE)
            shown = True

    try:
        yield update
    finally:
        CTRL_C.has_estimate = False
        if shown and on_terminal:
            print("\r\x1b[K", end="", file=sys.stderr, flush=True)


def _duration(seconds: float) -> str:
    if seconds < 120:
        return f"{seconds:.0f} s"
    return f"{seconds / 60:.0f} min" if seconds < 7200 else f"{seconds / 3600:,.0f} h"
