"""The commands that go on answering until they are stopped."""

import gc
import sys
from typing import Annotated

from typer import Option

from ..flags import options


def bot(
    player: Annotated[str, Option(metavar="NAME", help="Who plays: a name or a file.")] = "heuristic",
    seed: Annotated[str, Option(metavar="N", help="The same seed and position give the same move.")] = "0",
) -> None:
    """Play for another program: read one JSON position a line, and answer each with a move."""
    from .. import bot

    bot.serve(player, seed, sys.stdin.buffer, sys.stdout)


def serve(
    host: Annotated[
        str, Option(metavar="ADDRESS", help="0.0.0.0 lets in your network, such as a phone.")
    ] = "127.0.0.1",
    port: Annotated[str, Option(metavar="N", help="0 takes any that is free.")] = "8000",
    threads: options.Threads = None,
) -> None:
    """Serve a web page on which to tap out a hand and get advice."""
    from ...sims import InputError
    from ...sims.inputs import typed
    from ...sims.running.runner import Runner

    number = typed.whole_number(port, "the port", 0, 65535)
    workers = Runner.checked(0, threads).threads
    if not host.strip():
        raise InputError("Give --host an address, such as 127.0.0.1.")
    from ..web import server

    gc.set_threshold(50_000)  # a server lives long enough to need its garbage collected
    server.serve(host.strip(), number, workers)
