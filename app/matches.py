"""The commands that have players play one another."""

import os
from typing import Annotated

from typer import Argument, Option

from . import options


def simulate(
    game: options.Game,
    hands: Annotated[
        str | None, Option(metavar="COUNT", help="Single hands to play, such as 10M. 1M by default.")
    ] = None,
    games: options.Games = None,
    cards: options.Cards = None,
    trump: options.Trump = None,
    rules: options.Rules = None,
    changes: options.Set = None,
    scoring: options.Scoring = None,
    players: options.Players = None,
    table: options.Table = "heuristic",
    seed: options.Seed = "0",
    threads: options.Threads = None,
    device: options.Device = "cpu",
    cluster: options.Cluster = None,
    checkpoint: options.Checkpoint = None,
    record: Annotated[
        str | None, Option(metavar="FILE", help="Also write every bid and card, for review. One game by default.")
    ] = None,
    force: options.Force = False,
    as_json: options.Json = False,
) -> None:
    """Play many hands or whole games, and report bid success and scores."""
    from .. import analysis
    from .console import protect, report, working
    from .settings import rules_from

    chosen = rules_from(game, rules, changes, scoring, players)
    if record is not None:
        protect(record, force)
    with working("hands" if games is None else "games", cluster, threads, device) as means:
        result = analysis.simulate(
            chosen,
            hands=hands,
            games=games,
            cards=cards,
            trump=trump,
            table=table,
            record=record,
            seed=seed,
            checkpoint=checkpoint,
            **means,
        )
    report(result, as_json)


def arena(
    game: options.Game,
    names: Annotated[list[str], Argument(metavar="PLAYER...", help="Two players, or more for a round robin.")],
    hands: Annotated[str | None, Option(metavar="COUNT", help="Single deals to play. 100k by default.")] = None,
    games: options.Games = None,
    cards: options.Cards = None,
    trump: options.Trump = None,
    field: Annotated[bool, Option("--field", help="Seat the first player alone among copies of the second.")] = False,
    stop_early: Annotated[bool, Option("--stop-early", help="Stop as soon as it is clear who is ahead.")] = False,
    rules: options.Rules = None,
    changes: options.Set = None,
    scoring: options.Scoring = None,
    players: options.Players = None,
    seed: options.Seed = "0",
    threads: options.Threads = None,
    device: options.Device = "cpu",
    cluster: options.Cluster = None,
    checkpoint: options.Checkpoint = None,
    as_json: options.Json = False,
) -> None:
    """Find which player is stronger, on the same deals with the seats rotated."""
    from .. import analysis
    from .console import report, working
    from .settings import rules_from

    chosen = rules_from(game, rules, changes, scoring, players)
    with working("deals" if games is None else "games", cluster, threads, device) as means:
        result = analysis.arena(
            chosen,
            *names,
            hands=hands,
            games=games,
            cards=cards,
            trump=trump,
            field=field,
            stop_early=stop_early,
            seed=seed,
            checkpoint=checkpoint,
            **means,
        )
    report(result, as_json)


def train(
    game: options.Game,
    out: Annotated[str, Option(metavar="FILE", help="The new player: a .npz file for strong, a .toml for heuristic.")],
    player: Annotated[
        str, Argument(metavar="[PLAYER]", help="Who is improved: strong, heuristic, or a file.")
    ] = "strong",
    rounds: Annotated[str | None, Option(metavar="COUNT", help="How long to train. A round takes seconds.")] = None,
    fresh: Annotated[bool, Option("--fresh", help="Start from nothing, or from the untuned parameters.")] = False,
    all_rules: Annotated[bool, Option("--all-rules", help="Train under a spread of rules, not only these.")] = False,
    games: Annotated[str, Option(metavar="COUNT", help="The length of the final match.")] = "5000",
    force: options.Force = False,
    rules: options.Rules = None,
    changes: options.Set = None,
    scoring: options.Scoring = None,
    players: options.Players = None,
    seed: options.Seed = "1",
    threads: options.Threads = None,
    device: options.Device = "cpu",
    cluster: options.Cluster = None,
    checkpoint: options.Checkpoint = None,
    as_json: options.Json = False,
) -> None:
    """Tune a heuristic player, or teach a strong one. If it is interrupted, the same command goes on with it."""
    from .. import analysis
    from ..analysis.training.checkpoint import ENDING
    from .console import protect, report, working
    from .settings import rules_from

    chosen = rules_from(game, rules, changes, scoring, players)
    protect(
        out, force or os.path.exists(checkpoint or out + ENDING)
    )  # a run that stopped in its final match has made the file
    with working("rounds", cluster, threads, device, can_end=False) as means:
        result = analysis.train(
            chosen,
            player,
            out=out,
            rounds=rounds,
            fresh=fresh,
            all_rules=all_rules,
            games=games,
            seed=seed,
            checkpoint=checkpoint,
            **means,
        )
    report(result, as_json)
