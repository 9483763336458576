"""A bid chart: the points to count, its grids, the rule of thumb and the worked hands."""

from __future__ import annotations

from dataclasses import replace
from itertools import groupby
from typing import TYPE_CHECKING, Any

from ...analysis.stats.frames import rows_of
from ...analysis.stats.wording import lowered
from ...analysis.studies.results import BidChart
from ..layout.charts import Bands, Chapter, Dots, Numbers, Scale, cells
from ..layout.phrases import has_partners

if TYPE_CHECKING:
    import pandas as pd


def chapter(study: BidChart) -> Chapter:
    grids = grids_of(study)
    examples = [
        f"{row['hand']}. {row['situation']} {row['by_chart']} Played out: {row['advice']} {row['reasons']}"
        for row in rows_of(study.examples)
    ]
    played = (
        "In whole games, each side in turn then bids by it, while the player takes the nest and plays the cards."
        if study.wins
        else "On other deals, one seat then bids by it and plays as that player does, and the deal is played again "
        "with the player's own bid."
    )
    return Chapter(
        "A bid chart",
        "The points come from a regression on a good player's bids. The chart has the bids that agree with the most of "
        f"those, among all in which a better hand never bids less. {played} The worked hands are put to the adviser, "
        "among ordinary people.",
        [
            replace(_pictured(study, grids), remark=_counting(study)),
            replace(_losses(study), remark=study.rule_of_thumb),
        ],
        [*points_of(study), *(grid.numbers() for grid in grids)],
        study.steps,
        [f"A rule of thumb instead. {study.rule_of_thumb}", *examples],
    )


def points_of(study: BidChart) -> list[Numbers]:
    counts = list(groupby(rows_of(study.values), lambda row: row["count"]))
    return [
        Numbers(
            ("Count", "Points"),
            [
                (row["feature"], f"{row['value']:+d}".replace("-", "−"))
                for row in rows_of(study.values)
                if row["count"] == name and row["value"]
            ],
            name if counts[1:] else "",
        )
        for name, _ in counts
    ]


def _counting(study: BidChart) -> str:
    counts = "; ".join(f"{lowered(feature)} {value}" for feature, value in points_of(study)[0].rows)
    return " ".join([*study.steps, f"The points: {counts}."])


def grids_of(study: BidChart) -> list[Bands]:
    return [_bands(study, str(name), part) for name, part in study.cells.groupby("grid", sort=False)]


def _bands(study: BidChart, name: str, part: pd.DataFrame) -> Bands:
    """Neighbouring rows that are alike become one. The first and the last stand for all beyond them."""
    bids = part.pivot(index="held", columns="points", values="bid")
    runs = [
        (row, list(held)) for row, held in groupby(bids.index, lambda each: bids.loc[[each]].to_numpy()[0].tolist())
    ]
    labels = [str(held[0]) if len(held) == 1 else f"{held[0]}–{held[-1]}" for _, held in runs]
    if runs[0][1][0] > 0:
        labels[0] = f"≤{runs[0][1][-1]}"
    if "cards" not in part or runs[-1][1][0] < part["cards"].max():
        labels[-1] = f"{runs[-1][1][0]}+" if runs[1:] else "any"
    return Bands(
        topic="chart",
        subject=name,
        across="Your points",
        down=part["rows"].iloc[0],
        columns=[*map(int, bids.columns)],
        rows=labels,
        values=[row for row, _ in runs],
        verb="Up to" if has_partners(study.rules) else "Bid",
        zero="Pass" if has_partners(study.rules) else "",
    )


def _pictured(study: BidChart, grids: list[Bands]) -> Bands:
    """The largest hand of the first kind."""
    if "cards" not in study.cells:
        return replace(grids[0], title="How high to bid", subject="Your limit, by your longest colour and your points")
    first = study.cells[study.cells["trumps"] == study.cells["trumps"].iloc[0]]
    name = first["grid"].iloc[-1]
    grid = next(each for each in grids if each.subject == name)
    return replace(
        grid, title=f"What to bid with {name}", subject=f"Your bid, by your {grid.down.lower()} and your points"
    )


def _losses(study: BidChart) -> Dots:
    losses = study.losses
    names = {"The chart": "", "The rule of thumb": "thumb_"}
    shared: dict[str, Any] = {"topic": "rule-of-thumb", "title": "What the chart and the rule of thumb give up"}
    if study.wins:
        scale = Scale("Games won", True, losses["own_wins"].iloc[0])
        return Dots(
            **shared,
            subject="Games won by a side that bids by each",
            marks=f"The dashes show {study.players[0]}'s own bids.",
            heading="Bidding by",
            labels=list(names),
            panels=[(scale, [cells(losses, f"{prefix}wins")[0] for prefix in names.values()])],
        )
    return Dots(
        **shared,
        subject=f"Points lost in a hand, compared with {study.players[0]}'s bids",
        heading="When",
        labels=list(losses["when"]),
        marked=[0],
        panels=[(Scale(name, reference=0), cells(losses, f"{prefix}loss")) for name, prefix in names.items()],
    )
