"""The `tricklab` command. Each command imports what it needs as it runs, so that help and errors come quickly."""

import atexit
import gc
import io
import os
import re
import signal
import sys
from typing import Annotated

from typer import Exit, Option, Typer

from .commands import advice, descriptions, matches, own_games, services, studies
from .flags.groups import with_groups
from .flags.help import Command, Commands
from .flags.lists import check_lists
from .flags.options import SUMMARY
from .interrupts import CTRL_C
from .messages import in_flags

app = Typer(
    cls=Commands,
    help=SUMMARY,
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["--help", "-h"]},
)


def _print_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        print(f"tricklab {version('tricklab')}")
        raise Exit


@app.callback()
def _top(
    version: Annotated[bool, Option("--version", callback=_print_version, help="Print the version.")] = False,
) -> None:
    pass


for commands in (
    (advice.bid, advice.nest, advice.play, matches.simulate, matches.arena, matches.train),
    (studies.study, studies.compare, studies.sweep, studies.report, own_games.review, own_games.sheet),
    (descriptions.rules, descriptions.players, services.bot, services.serve),
):
    for command in commands:
        app.command(cls=Command)(with_groups(command))


def _as_value(argument: str) -> str:
    """A hand from a note may begin with a dash for a bullet, and would then be taken for a flag."""
    return f" {argument}" if re.match(r"-(?:[^\s\d-]\S*)?\s", argument) else argument


def main() -> None:
    CTRL_C.reset()
    signal.signal(signal.SIGINT, CTRL_C.handle)
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # only training uses it, and its idle threads cost start-up time
    # Where PyArrow is installed, pandas loads it. With its allocator's thread, figures could not be drawn in forks.
    os.environ.setdefault("JE_ARROW_MALLOC_CONF", "background_thread:false")
    # Searching the libraries' objects for garbage, as they load and again at exit, takes a third of a short run.
    gc.set_threshold(1_000_000)
    atexit.register(gc.freeze)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")
    try:
        check_lists(sys.argv[1:])
        app([_as_value(each) for each in sys.argv[1:]], prog_name="tricklab")
    except ValueError as error:
        from ..sims.errors import InputError

        if not isinstance(error, InputError):
            raise
        print(f"Error: {in_flags(str(error))}", file=sys.stderr)
        sys.exit(2)
