"""What a strategy guide takes from a survey for its opening sections."""

from functools import partial
from typing import Any

from ...analysis.stats.estimates import Estimate
from ...analysis.stats.frames import rows_of
from ...analysis.stats.wording import points
from ...analysis.studies.results import BidChart, Habits, Mistakes, Study
from ..chapters import bid_chart
from ..chapters.contents import LESSONS, Part, rules_of
from ..chapters.plain_words import for_players, in_words
from ..games import report_of

_MOST_HABITS = 5
_MOST_MISTAKES = 6
_FIRM = 1 / 3  # of its figure: the least that a lesson may be worth, by its interval
_FOR_BOT_WRITERS = "parameters"


def contents(survey: Study, parts: list[Part]) -> dict[str, Any]:
    """A survey that was stopped early, or that an earlier release saved, may lack any of them."""
    named = {part.name: part for part in parts}
    chart, habits, mistakes = (named[name].study if name in named else None for name in LESSONS)
    return {
        "plain": partial(for_players, survey.rules),
        "rules_in_words": in_words(survey.rules, rules_of(survey)),
        "named": named,
        "evidence": [part for part in parts if part.name not in (*LESSONS, _FOR_BOT_WRITERS)],
        "habits": _habits(habits) if isinstance(habits, Habits) else [],
        "mistakes": _mistakes(mistakes) if isinstance(mistakes, Mistakes) else [],
        "chart": _chart(chart) if isinstance(chart, BidChart) else None,
    }


def _habits(study: Habits) -> list[dict[str, str]]:
    firm = [row for row in rows_of(study.habits) if _is_firm(row["worth"])]
    return [row | {"worth": _points(row["worth"])} for row in firm[:_MOST_HABITS]]


def _mistakes(study: Mistakes) -> list[dict[str, str]]:
    return [
        {
            "mistake": row["mistake"],
            "how_often": _how_often(row["a_hand"].value),
            "each_time": _points(row["each_time"]),
            "cost": _points(row["cost"]),
        }
        for row in rows_of(study.mistakes)
        if _is_firm(row["cost"]) and not row["thin"]
    ][:_MOST_MISTAKES]


def _chart(study: BidChart) -> dict[str, Any]:
    hand_text = report_of(study.rules).hand_text
    return {
        "points": bid_chart.points_of(study),
        "grids": [grid.numbers() for grid in bid_chart.grids_of(study)],
        "examples": [row | {"hand": hand_text(row["hand"].split())} for row in rows_of(study.examples)],
    }


def _is_firm(estimate: Estimate) -> bool:
    return estimate.low > _FIRM * estimate.value > 0


def _points(estimate: Estimate) -> str:
    return points(estimate, 1 if estimate.high - estimate.low > 0.4 else 2)


def _how_often(times: float) -> str:
    return "in most hands" if times > 2 / 3 else f"about once in {float(f'{1 / times:.2g}'):,.0f} hands"
