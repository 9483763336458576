"""The commands that show the rules and the players."""

from typing import Annotated

from typer import Argument

from ..flags import options
from ..flags.groups import RuleFlags


def rules(
    game: options.Game,
    flags: RuleFlags,
    write: options.Write = None,
    force: options.Force = False,
    as_json: options.Json = False,
) -> None:
    """Show the rules, with every house-rule key and its choices."""
    from ...analysis import describe_rules
    from ..console import report, write_file

    chosen = flags.of(game)
    write_file(chosen.save, write, force, "--rules")
    report(describe_rules(chosen), as_json)


def players(
    game: options.Game,
    name: Annotated[str, Argument(metavar="[NAME]", help="Whose parameters to show: a name or a file.")] = "heuristic",
    write: options.Write = None,
    force: options.Force = False,
    as_json: options.Json = False,
) -> None:
    """List the players, and each parameter with its meaning, value and range."""
    from ...analysis import describe_players
    from ..console import report, write_file

    summary = describe_players(game, name)
    write_file(summary.player.save, write, force, "--table")
    report(summary, as_json)
