"""The `tricklab` command. Each command imports what it needs as it runs, so that help and errors come quickly."""

import atexit
import gc
import io
import os
import signal
import sys
from typing import Annotated

from typer import Argument, Exit, Option, Typer

from . import advice, matches, options, own_games, studies
from .interrupts import CTRL_C
from .lists import check_lists

app = Typer(
    help="Simulation and advice for the card games Oh Hell and Kentucky Rook.",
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


@app.command("rules")
def show_rules(
    game: options.Game,
    rules: options.Rules = None,
    changes: options.Set = None,
    scoring: options.Scoring = None,
    players: options.Players = None,
    write: options.Write = None,
    force: options.Force = False,
    as_json: options.Json = False,
) -> None:
    """Show the rules, with every house-rule key and its choices."""
    from ..analysis import describe_rules
    from .console import report, write_file
    from .settings import rules_from

    chosen = rules_from(game, rules, changes, scoring, players)
    write_file(chosen.save, write, force, "--rules")
    report(describe_rules(chosen), as_json)


@app.command("players")
def show_players(
    game: options.Game,
    name: Annotated[str, Argument(metavar="[NAME]", help="Whose parameters to show: a name or a file.")] = "heuristic",
    write: options.Write = None,
    force: options.Force = False,
    as_json: options.Json = False,
) -> None:
    """List the players, and each parameter with its meaning, value and range."""
    from ..analysis import describe_players
    from .console import report, write_file

    summary = describe_players(game, name)
    write_file(summary.player.save, write, force, "--table")
    report(summary, as_json)


for command in (matches.simulate, advice.bid, advice.nest, advice.play, matches.arena, matches.train):
    app.command()(command)
for study in (studies.study, studies.compare, studies.sweep, studies.report):
    app.command()(study)
app.command()(own_games.review)
app.command()(own_games.sheet)


@app.command()
def bot(
    player: Annotated[str, Option(metavar="NAME", help="Who plays: a name or a file.")] = "heuristic",
    seed: Annotated[str, Option(metavar="N", help="The same seed and position give the same move.")] = "0",
) -> None:
    """Play for another program: read one JSON position a line, and answer each with a move."""
    from . import bot

    bot.serve(player, seed, sys.stdin.buffer, sys.stdout)


@app.command()
def serve(
    host: Annotated[
        str, Option(metavar="ADDRESS", help="0.0.0.0 lets in your network, such as a phone.")
    ] = "127.0.0.1",
    port: Annotated[str, Option(metavar="N", help="0 takes any that is free.")] = "8000",
    threads: options.Threads = None,
) -> None:
    """Serve a web page on which to tap out a hand and get advice."""
    from ..sims import InputError, typed
    from ..sims.runner import Runner

    number, workers = typed.whole_number(port, "the port", 0, 65535), Runner.checked(0, threads).threads
    if not host.strip():
        raise InputError("Give --host an address, such as 127.0.0.1.")
    from .web import server

    gc.set_threshold(50_000)  # a server lives long enough to need its garbage collected
    server.serve(host.strip(), number, workers)


def main() -> None:
    CTRL_C.reset()
    signal.signal(signal.SIGINT, CTRL_C.handle)
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # only training uses it, and its idle threads cost start-up time
    # Searching the libraries' objects for garbage, as they load and again at exit, takes a third of a short run.
    gc.set_threshold(1_000_000)
    atexit.register(gc.freeze)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")
    try:
        check_lists(sys.argv[1:])
        app(prog_name="tricklab")
    except ValueError as error:
        from ..sims.errors import InputError

        if not isinstance(error, InputError):
            raise
        print(f"Error: {error}", file=sys.stderr)
        sys.exit(2)
