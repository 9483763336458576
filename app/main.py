"""The `tricklab` command. Each command imports what it needs as it runs, so that help and errors come quickly."""

import atexit
import gc
import io
import os
import signal
import sys
from typing import Annotated

from typer import Argument, Exit, Option, Typer

from . import options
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


@app.command()
def simulate(
    game: options.Game,
    hands: Annotated[
        str | None, Option(metavar="COUNT", help="Single hands to play, such as 10M. 1M by default.")
    ] = None,
    games: Annotated[str | None, Option(metavar="COUNT", help="Or whole games to play.")] = None,
    cards: Annotated[str | None, Option(metavar="N", help="Oh Hell's hand size; by default the largest.")] = None,
    trump: Annotated[str | None, Option(metavar="SUIT|none", help="Oh Hell's trumps, if no card is turned.")] = None,
    rules: options.Rules = None,
    changes: options.Set = None,
    scoring: options.Scoring = None,
    players: options.Players = None,
    table: options.Table = "heuristic",
    seed: options.Seed = "0",
    threads: options.Threads = None,
    as_json: options.Json = False,
) -> None:
    """Play many hands or whole games, and report bid success and scores."""
    from .. import analysis
    from .console import progress, report
    from .settings import rules_from

    chosen = rules_from(game, rules, changes, scoring, players)
    with progress("hands" if games is None else "games") as update:
        result = analysis.simulate(
            chosen,
            hands=hands,
            games=games,
            cards=cards,
            trump=trump,
            table=table,
            seed=seed,
            threads=threads,
            progress=update,
        )
    report(result, as_json)


@app.command()
def bid(
    game: options.Game,
    hand: options.Hand,
    turn_up: Annotated[str | None, Option(metavar="CARD", help="Oh Hell: the card turned up.")] = None,
    trump: Annotated[
        str | None, Option(metavar="SUIT|none", help="Oh Hell: the trumps, if no card was turned.")
    ] = None,
    bids: Annotated[str | None, Option(metavar="N,...", help="Oh Hell: the bids before yours, in order.")] = None,
    auction: options.Auction = None,
    seat: Annotated[str | None, Option(metavar="N", help="Your seat, from 0, where the bids cannot tell it.")] = None,
    scores: Annotated[str | None, Option(metavar="N,...", help="The totals so far, by seat; in Rook, by side.")] = None,
    hands_left: Annotated[str | None, Option(metavar="N", help="Oh Hell: the hands to come after this one.")] = None,
    rules: options.Rules = None,
    changes: options.Set = None,
    scoring: options.Scoring = None,
    players: options.Players = None,
    table: options.Table = "heuristic",
    deals: options.Deals = None,
    precision: options.Precision = None,
    seed: options.Seed = "0",
    threads: options.Threads = None,
    as_json: options.Json = False,
) -> None:
    """Advise on a bid: the chance of making each one, and what it is worth."""
    from ..analysis import advise_bid
    from .console import progress, report
    from .settings import rules_from

    chosen = rules_from(game, rules, changes, scoring, players)
    with progress("deals") as update:
        advice = advise_bid(
            chosen,
            " ".join(hand),
            turn_up=turn_up,
            trump=trump,
            bids=bids,
            auction=auction,
            seat=seat,
            scores=scores,
            hands_left=hands_left,
            table=table,
            deals=deals,
            precision=precision,
            seed=seed,
            threads=threads,
            progress=update,
        )
    report(advice, as_json)


@app.command()
def nest(
    game: options.Game,
    hand: options.Hand,
    auction: options.Auction = None,
    rules: options.Rules = None,
    changes: options.Set = None,
    table: options.Table = "heuristic",
    deals: options.Deals = None,
    precision: options.Precision = None,
    seed: options.Seed = "0",
    threads: options.Threads = None,
    as_json: options.Json = False,
) -> None:
    """Advise Rook's bidder on trumps and discards. Give the hand with the nest (the kitty, or widow) in it."""
    from ..analysis import advise_nest
    from .console import progress, report
    from .settings import rules_from

    chosen = rules_from(game, rules, changes)
    with progress("deals") as update:
        advice = advise_nest(
            chosen,
            " ".join(hand),
            auction=auction,
            table=table,
            deals=deals,
            precision=precision,
            seed=seed,
            threads=threads,
            progress=update,
        )
    report(advice, as_json)


@app.command()
def bot(
    player: Annotated[str, Option(metavar="NAME", help="Who plays: a name or a file.")] = "heuristic",
    seed: Annotated[str, Option(metavar="N", help="The same seed and position give the same move.")] = "0",
) -> None:
    """Play for another program: read one JSON position a line, and answer each with a move."""
    from .bot import serve

    serve(player, seed, sys.stdin.buffer, sys.stdout)


def _stop(*_: object) -> None:
    # An exception raised inside the compiler's callbacks is swallowed, so leave at once. No file is left half written.
    os.write(2, b"\nStopped.\n")
    os._exit(130)


def main() -> None:
    signal.signal(signal.SIGINT, _stop)
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # nothing here uses it, and its idle threads cost start-up time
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
