"""A crib: its values as tables, and how well it does."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ...analysis.stats.folds import THIN
from ...analysis.stats.frames import rows_of
from ...analysis.studies.results import Crib
from ..layout.charts import THIN_MARK, Chapter, Dots, Numbers, Scale, cells

if TYPE_CHECKING:
    import pandas as pd


def chapter(study: Crib) -> Chapter:
    losses = study.losses
    chart = Dots(
        topic="crib",
        subject="Points lost by each of the crib's choices",
        heading="When",
        labels=list(losses["when"]),
        marked=[0],
        panels=[
            (Scale("Against full advice", reference=0), cells(losses, "loss")),
            (
                Scale("Against the table's players", reference=0),
                cells(losses.assign(thin=losses["decisions"] < THIN), "player_loss"),
            ),
        ],
    )
    return Chapter(
        "A crib for the table",
        "The values are a least-squares fit to what hands took, and the start or adjustment is then set where the "
        "choices score most. The loss is measured on fresh positions, each choice alone, with the table's players "
        "taking over after it. For advice, every legal choice is played on likely deals, up to 4,096 for those still "
        "in doubt, and the winner is valued against the crib's on 1,024 more. Longer advice would do a little better.",
        [chart],
        _by_size(study.values) if "column" in study.values else _with_adjustments(study),
        study.steps,
        [study.example],
    )


def _signed(value: int) -> str:
    return str(value).replace("-", "−")


def _by_size(values: pd.DataFrame) -> list[Numbers]:
    tables = []
    for has_trumps, part in values.groupby("trumps", sort=False):
        columns = [dict(zip(each["feature"], each["value"], strict=True)) for _, each in part.groupby("fewest")]
        sizes = dict.fromkeys(zip(part["fewest"], part["most"], strict=True))
        rows = [
            [feature, *(_signed(column[feature]) if column.get(feature) else "·" for column in columns)]
            for feature in dict.fromkeys(name for column in reversed(columns) for name in column)
            if any(column.get(feature) for column in columns)
        ]
        headings = [
            "Cards in your hand",
            *(f"{fewest}–{most}" if most > fewest else str(fewest) for fewest, most in sizes),
        ]
        tables.append(Numbers(headings, rows, f"{'With' if has_trumps else 'Without'} trumps, in tenths of a trick"))
    return tables


def _with_adjustments(study: Crib) -> list[Numbers]:
    values = [(row["feature"], _signed(row["value"])) for row in rows_of(study.values) if row["value"]]
    states = [
        (row["when"], f"{row['adjustment']:+d}".replace("-", "−").replace("+0", "0") + THIN_MARK * row["thin"])
        for row in rows_of(study.adjustments)
    ]
    return [
        Numbers(("In your hand", "Points"), values, "The count"),
        Numbers(("When", "Add"), states, "The adjustment"),
    ]
