"""The commands that have players play one another."""

from typing import Annotated

from typer import Argument, Option

from ..flags import options
from ..flags.groups import RuleFlags, SpreadWork, Trials


def simulate(
    game: options.Game,
    *,
    trials: Trials,
    rules: RuleFlags,
    table: options.Table = "heuristic",
    work: SpreadWork,
    record: Annotated[
        str | None, Option(metavar="FILE", help="Also write every bid and card, for review. One game by default.")
    ] = None,
    rows: Annotated[
        str | None, Option(metavar="FILE", help="Also write a row for each seat of each hand: .csv or .parquet.")
    ] = None,
    force: options.Force = False,
    as_json: options.Json = False,
) -> None:
    """Play many hands, a million by default, or whole games, and report bid success and scores."""
    from ... import analysis
    from ...sims.storage.files import protect
    from ..console import report

    chosen = rules.of(game)
    for path in filter(None, (record, rows)):
        protect(path, force)
    with work.watched("hands" if trials.games is None else "games") as how:
        result = analysis.simulate(chosen, **trials.given(), table=table, record=record, rows=rows, **how)
    report(result, as_json)


def arena(
    game: options.Game,
    names: Annotated[list[str], Argument(metavar="PLAYER...", help="Two players, or more for a round robin.")],
    *,
    trials: Trials,
    field: Annotated[bool, Option("--field", help="Seat the first player alone among copies of the second.")] = False,
    stop_early: Annotated[bool, Option("--stop-early", help="Stop as soon as it is clear who is ahead.")] = False,
    rules: RuleFlags,
    work: SpreadWork,
    as_json: options.Json = False,
) -> None:
    """Find which player is stronger, on the same deals with the seats rotated: 100,000 deals by default."""
    from ... import analysis
    from ..console import report

    chosen = rules.of(game)
    with work.watched("deals" if trials.games is None else "games") as how:
        result = analysis.arena(chosen, *names, **trials.given(), field=field, stop_early=stop_early, **how)
    report(result, as_json)


def train(
    game: options.Game,
    player: Annotated[
        str, Argument(metavar="[PLAYER]", help="Who is improved: strong, heuristic, or a file.")
    ] = "strong",
    *,
    out: Annotated[
        str, Option(metavar="FILE", help="The new player: .npz for strong, .toml for heuristic, .py for your own.")
    ],
    rounds: Annotated[str | None, Option(metavar="COUNT", help="How long to train. A round takes seconds.")] = None,
    fresh: Annotated[bool, Option("--fresh", help="Start from nothing, or from the untuned parameters.")] = False,
    all_rules: Annotated[bool, Option("--all-rules", help="Train under a spread of rules, not only these.")] = False,
    games: Annotated[str, Option(metavar="COUNT", help="The length of the final match.")] = "5000",
    force: options.Force = False,
    rules: RuleFlags,
    work: SpreadWork,
    as_json: options.Json = False,
) -> None:
    """Tune a heuristic player or your own, or teach a strong one. If it is interrupted, the same command goes on."""
    from ... import analysis
    from ..console import report

    chosen = rules.of(game)
    with work.watched("rounds", can_end=False) as how:
        result = analysis.train(
            chosen, player, out=out, rounds=rounds, fresh=fresh, all_rules=all_rules, games=games, force=force, **how
        )
    report(result, as_json)
