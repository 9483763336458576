"""A comparison of variants."""

from itertools import groupby
from math import isfinite

from ...analysis.stats.estimates import Estimate
from ...analysis.stats.frames import rows_of
from ...analysis.stats.wording import percent
from ...analysis.studies.measures import MEASURES, worded
from ...analysis.studies.results import VariantComparison
from ...sims.games import game_of
from ..games import report_of
from ..layout.charts import Cell, Chapter, Dots, Numbers, Scale, Scatter, cells

_COLUMNS = 4  # of variants in one table, so that it fits a terminal
_FIGURES = {
    "underdog": ("One weaker player among stronger ones", "underdog_behind"),
    "comebacks": ("Whether a game stays open", "lead_changes"),
    "dealer_edge": ("Fairness between the seats", "first_dealer"),
    "never_bidding": ("Never bidding, among players who bid as usual", "never_bidding_edge"),
    "made": ("How the bidding shifts", "bid_level"),
}


def chapter(study: VariantComparison) -> Chapter:
    frame = study.variants
    stronger, weaker = study.players
    names = list(frame["name"])
    pars = set(frame["par"])

    def panel(measure: str) -> tuple[Scale, list[Cell]]:
        return _scale(study, measure, min(pars) if len(pars) == 1 else None), cells(frame, measure)

    skill = Dots(
        topic="skill",
        subject=f"How often {stronger} beats {weaker}",
        marks="The dashes show chance." if len(pars) == 1 else "",
        heading="Variant",
        labels=names,
        panels=[panel("skill"), *([panel("lift")] if len(pars) > 1 else [])],
    )
    others = [
        Dots(
            topic=first.replace("_", "-"),
            or_topic=second.replace("_", "-"),
            subject=worded(subject, study.rules.game),
            heading="Variant",
            labels=names,
            panels=[panel(first), panel(second)],
        )
        for first, (subject, second) in _FIGURES.items()
        if first in frame
    ]
    idle = game_of(study.rules).least_bid
    underdog = "; also from one with a single weaker player" if "underdog" in frame else ""
    return Chapter(
        "Variants compared",
        f"Each variant's games are played afresh on shared deals, by players who know its rules. For skill, {stronger} "
        f"takes every seat, or side, in turn against {weaker}, and a tie is split. The games needed to tell are those "
        "after which its wins would stand out from chance four times in five, at the 5% level. The other measures are "
        f"from a table of {stronger} players, and from one at which one of them, or one side, is {idle}{underdog}. A "
        f"stake is what usually hangs on a hand: {report_of(study.rules).stake}. Differences are paired game by game, "
        "and are called clear only after allowing for how many were looked at.",
        [skill, _trade_off(study, panel("skill" if len(pars) == 1 else "lift"), panel("settled")), *others],
        [table for start in range(0, len(names), _COLUMNS) for table in (_table(study, start), *_pairs(study, start))],
    )


def _trade_off(study: VariantComparison, skill: tuple[Scale, list[Cell]], settled: tuple[Scale, list[Cell]]) -> Scatter:
    return Scatter(
        topic="trade-off",
        title="Which rewards skill, and which keeps the game open",
        subject="Further right, the better player wins more. Higher up, the winner is known later",
        heading="Variant",
        labels=list(study.variants["name"]),
        panels=[(skill[0]._replace(reference=None), skill[1]), settled],
    )


def _scale(study: VariantComparison, measure: str, par: float | None = None) -> Scale:
    lines = {"skill": par, "lift": 0, "dealer_edge": 0, "first_dealer": 0, "never_bidding_edge": 0}
    return Scale(worded(MEASURES[measure].label, study.rules.game), MEASURES[measure].is_share, lines.get(measure))


def _games(needed: Estimate) -> str:
    value, low, high = (f"{each:,.0f}" for each in needed)
    return f"{value} ({low} to {high})" if isfinite(needed.high) else f"{low} or more" if isfinite(needed.low) else "-"


def _pairs(study: VariantComparison, start: int) -> list[Numbers]:
    if study.pairs is None or len(study.pairs) <= len(study.variants):
        return []
    names = list(study.variants["name"])[start : start + _COLUMNS]
    by_pair = groupby(rows_of(study.pairs), lambda row: f"{row['stronger']} against {row['weaker']}")
    rows = [[pair, *(percent(row["skill"]) for row in rows if row["variant"] in names)] for pair, rows in by_pair]
    return [Numbers(["", *names], rows, "Games won by the stronger player, for several pairs")]


def _table(study: VariantComparison, start: int) -> Numbers:
    variants = rows_of(study.variants)[start : start + _COLUMNS]
    first = study.variants["name"][0]
    clear = {(row["variant"], row["measure"]) for row in rows_of(study.differences) if row["clear"]}
    rows = [
        [
            worded(each.label, study.rules.game),
            *(
                _scale(study, name).text(Cell(row[name])) + ("*" if (row["name"], name) in clear else "")
                for row in variants
            ),
        ]
        for name, each in MEASURES.items()
        if name in study.variants and (name != "lift" or len(set(study.variants["par"])) > 1)
    ]
    rows[1:1] = [
        ["What chance would give", *(f"{row['par']:.1%}" for row in variants)],
        ["Games needed to tell", *(_games(row["games_to_tell"]) for row in variants)],
    ]
    return Numbers(
        ["", *(row["name"] for row in variants)], rows, f"Every measure; * marks a clear difference from {first}"
    )
