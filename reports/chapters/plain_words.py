"""A study's chapter as a guide shows it: in a player's words, and without figures too rough to mean anything."""

import re
from collections.abc import Mapping
from dataclasses import fields, replace
from math import isnan
from typing import Any

from ...sims.core.rules import Rules
from ..games import report_of
from ..layout.charts import Cell, Chart, Curves, Dots, Heat, Numbers, Scale, Scatter
from .contents import Part

LEFT_OUT = "-"
_WIDEST_SHARE = 10  # percentage points, each way
_SETTING = re.compile(r"\b([Uu]nder )?([a-z_.]+)=([\w-]+(?:,[\w-]+)*)")
_NUMBER = r"(\d[\d,]*(?:\.\d+)?)"
_WITH_REACH = re.compile(rf"{_NUMBER}(%?) ±(?:{_NUMBER}|\?)")
_WITH_RANGE = re.compile(rf"% \({_NUMBER} to {_NUMBER}\)")
_NAMES = "topic", "or_topic"


def in_words(rules: Rules, text: str) -> str:
    """With each `key=value` said as a player would."""
    known = report_of(rules).settings_in_words

    def said(found: re.Match[str]) -> str:
        under, key, value = found.groups()
        words = known.get(f"{key}={value}") or known.get(key, f"{re.sub('[_.]', ' ', key)} set to {{}}").format(value)
        return {"under ": "with ", "Under ": "With "}.get(under, "") + words

    return _SETTING.sub(said, text)


def is_rough(text: str) -> bool:
    """Whether it has a share that may be ten points out, or a figure of a point or more that may be all error."""
    for value, is_share, reach in _WITH_REACH.findall(text):
        if not reach or _number(reach) > (_WIDEST_SHARE if is_share else max(_number(value), 1)):
            return True
    return any(_number(high) - _number(low) > 2 * _WIDEST_SHARE for low, high in _WITH_RANGE.findall(text))


def for_players(rules: Rules, text: str) -> str:
    """Its sentences that have no rough figure."""
    return " ".join(each for each in re.split(r"(?<=\.) (?=\D|\d+[.%])", in_words(rules, text)) if not is_rough(each))


def part_for_players(part: Part) -> Part:
    rules = part.study.rules
    charts = [_reworded(rules, _without_rough(chart)) for chart in part.chapter.charts]
    tables = [_reworded(rules, _blanked(table)) for table in part.chapter.tables]
    findings = {
        topic: finding
        | {key: for_players(rules, finding.get(key) or "") for key in ("headline", "detail", "among_others")}
        for topic, finding in part.findings.items()
        if not is_rough(finding["headline"])
    }
    chapter = part.chapter._replace(charts=[chart for chart in charts if _has_cells(chart)], tables=tables)
    return part._replace(chapter=chapter, findings=findings, source=in_words(rules, part.source))


def _number(text: str) -> float:
    return float(text.replace(",", ""))


def _blanked(table: Numbers) -> Numbers:
    return table._replace(rows=[[LEFT_OUT if is_rough(cell) else cell for cell in row] for row in table.rows])


def _without_rough(chart: Chart) -> Chart:
    """Points are judged beside the largest in their panel, so that a figure is not left out for being near zero."""

    def kept(scale: Scale, cells: Any) -> Any:
        largest = max((abs(each.estimate.value) for each in _cells_in(cells)), default=0)
        widest = _WIDEST_SHARE / 100 if scale.is_share else largest

        def sound(part: Any) -> Any:
            if isinstance(part, Cell):
                value, low, high = part.estimate
                return Cell() if max(high - value, value - low) > widest else part
            return (
                {name: sound(each) for name, each in part.items()} if isinstance(part, Mapping) else [*map(sound, part)]
            )

        return sound(cells)

    if isinstance(chart, Heat):
        return replace(chart, cells=kept(chart.scale, chart.cells))
    if isinstance(chart, Dots | Curves | Scatter):
        panels: Any = [(scale, kept(scale, cells)) for scale, cells in chart.panels]
        return replace(chart, panels=panels)
    return chart


def _cells_in(part: Any) -> list[Cell]:
    """Those that have a value."""
    if isinstance(part, Cell):
        return [] if isnan(part.estimate.value) else [part]
    return [cell for each in (part.values() if isinstance(part, Mapping) else part) for cell in _cells_in(each)]


def _has_cells(chart: Chart) -> bool:
    if isinstance(chart, Dots | Curves | Scatter):
        panels = [_cells_in(cells) for _, cells in chart.panels]
        return all(panels) if isinstance(chart, Scatter) else any(panels)
    return not isinstance(chart, Heat) or bool(_cells_in(chart.cells))


def _reworded(rules: Rules, value: Any) -> Any:
    if isinstance(value, str):
        return in_words(rules, value)
    if isinstance(value, Chart):
        texts = (each.name for each in fields(value) if each.name not in _NAMES)
        return replace(value, **{name: _reworded(rules, getattr(value, name)) for name in texts})
    if isinstance(value, Numbers):
        return Numbers(*_reworded(rules, list(value)))
    return [_reworded(rules, each) for each in value] if type(value) in (list, tuple) else value
