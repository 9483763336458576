"""The rules' keys and the players, as the terminal shows them for any game."""

import re
from collections.abc import Iterator

from ...analysis.results import PlayerSummary, RulesSummary
from ...analysis.stats.frames import rows_of
from ...sims.core.rules import house_rules, label_of
from ...sims.games import game_of
from ...sims.players.player import OWN, Player, groups_of
from ..layout.blocks import Block, grid, line


def rule_keys(summary: RulesSummary) -> Iterator[Block]:
    yield line(f"{game_of(summary.rules).title}: {summary.rules}", "bold")
    headings = "Key", "Value", "Meaning and choices"
    rows = [
        (key, re.sub(", ?", ", ", label_of(summary.rules, key)), f"{meaning} Choices: {choices}.")
        for key, _, meaning, choices in house_rules(summary.rules)
    ]
    yield grid(headings, rows, headings)
    yield line()
    yield line(f"Presets for `preset`: {', '.join(summary.presets)}.")
    yield line("Change a key with `rules.replace(KEY=VALUE)`, or write them all to a file to edit with `save`.")


def players(summary: PlayerSummary) -> Iterator[Block]:
    headings = "Player", "How it plays"
    yield grid(headings, ((row["name"], row["description"]) for row in rows_of(summary.players)), headings)
    yield line()
    if groups_of(summary.player):
        yield from _people(summary.player)
        return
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
    if summary.player.kind == OWN:
        yield line("Change one in the file, or by :KEY=VALUE after its name.")
    else:
        yield line('Change one with `table="heuristic:KEY=VALUE"`, or write a file to edit with `save`.')


def _people(population: Player) -> Iterator[Block]:
    groups = groups_of(population)
    everyone = sum(group.share for group in groups)
    traits = [trait.parameter for trait in groups[0].traits]
    rows = [
        (
            group.player.name,
            f"{group.share / everyone:.0%}",
            *(f"{least:g}" if least == most else f"{least:g} to {most:g}" for _, least, most in group.traits),
        )
        for group in groups
    ]
    yield line(f"The people of {population}", "bold")
    yield grid(("Underneath", "Share", *(trait.name for trait in traits)), rows, ("Underneath",))
    yield line()
    for trait in traits:
        yield line(f"{trait.name}: {trait.meaning}")
    yield line("For people of your own, write a file to edit with `save`.")
