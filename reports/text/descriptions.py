"""The rules' keys and the players, as the terminal shows them for either game."""

from collections.abc import Iterator

from ...analysis.results import PlayerSummary, RulesSummary
from ...analysis.stats.frames import rows_of
from ...sims.core.rules import spelled
from ..layout.blocks import Block, grid, line


def rule_keys(summary: RulesSummary) -> Iterator[Block]:
    headings = "Key", "Value", "Meaning and choices"
    rows = [
        (
            row["key"],
            getattr(summary.rules, row["key"]) if row["key"] == "scoring" else spelled(row["value"]).replace(",", ", "),
            f"{row['meaning']} Choices: {row['choices']}.",
        )
        for row in rows_of(summary.keys)
    ]
    yield grid(headings, rows, headings)
    yield line()
    yield line(f"Presets for --rules: {', '.join(summary.presets)}.")
    yield line("Change a key with --set KEY=VALUE, or write them all to a file to edit with --write FILE.toml.")


def players(summary: PlayerSummary) -> Iterator[Block]:
    headings = "Player", "How it plays"
    yield grid(headings, ((row["name"], row["description"]) for row in rows_of(summary.players)), headings)
    yield line()
    if summary.parameters.empty:
        yield line(f"{summary.player} has no parameters.")
        return
    yield line(f"Parameters of {summary.player}", "bold")
    parameters = rows_of(summary.parameters)
    rows = [
        (row["name"], f"{row['value']:g}", f"{row['low']:g} to {row['high']:g}", row["meaning"]) for row in parameters
    ]
    yield grid(("Parameter", "Value", "Range", "Meaning"), rows, ("Parameter", "Meaning"))
    yield line()
    yield line("Change one with --table heuristic:KEY=VALUE, or write a file to edit with --write FILE.toml.")
