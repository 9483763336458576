"""Studies, as the terminal shows them."""

from collections.abc import Iterator
from typing import Any

from ...analysis.stats.folds import THIN
from ...analysis.studies.results import Study, Survey, VariantComparison
from ...sims.errors import listing
from ...sims.games import game_of
from ..chapters.contents import LESSONS, Part, parts_of, topic_named, topics_of
from ..chapters.plain_words import part_for_players
from ..layout.blocks import Block, grid, line
from ..layout.charts import THIN_MARK, Numbers, is_wordy


def page(study: Study) -> Iterator[Block]:
    if not isinstance(study, Survey):
        (part,) = parts_of(study)
        yield _heading(part)
        yield from _in_full(part)
        return
    for part in sorted(map(part_for_players, parts_of(study)), key=lambda part: part.name not in LESSONS):
        yield _heading(part)
        yield from (line(f"  {each['headline']}.") for each in part.findings.values() if each["clear"])


def topic_page(study: Study, name: str) -> Iterator[Block]:
    part, finding, chart = topic_named(study, name)
    # A chart that has no numbers of its own is put into words by the table in its place.
    tables = [chart.numbers() or part.chapter.tables[part.chapter.charts.index(chart)]] if chart else []
    yield _heading(part)
    yield from [line(chart.remark)] if chart and chart.remark else ()
    beside = [part.findings.get(each) for each in (chart.topic, chart.or_topic)] if chart else []
    for each in filter(None, [finding, *(other for other in beside if other is not finding)]):
        yield from _finding(each)
    for figures in tables:
        yield from _table(figures)
    yield from _footnotes(part, tables)


def _heading(part: Part) -> Block:
    return line(f"{game_of(part.study.rules).title}: {part.chapter.title.lower()}", "bold")


def _finding(finding: dict[str, Any]) -> list[Block]:
    return [line(), line(f"{finding['headline']}.", "bold"), line(finding["detail"])]


def _in_full(part: Part) -> Iterator[Block]:
    study = part.study
    chapter = part.chapter
    numbers = {} if chapter.tables else {chart.topic: chart.numbers() for chart in chapter.charts}
    tables = [*chapter.tables, *(each for topic, each in numbers.items() if each and topic not in part.findings)]
    yield from (line(f"{number}. {step}") for number, step in enumerate(chapter.steps, 1))
    for figures in tables:
        yield from _table(figures)
    for remark in chapter.remarks:
        yield from (line(), line(remark))
    for topic, finding in part.findings.items() if not isinstance(study, VariantComparison) else ():
        yield from _finding(finding)
        if shown := numbers.get(topic):
            tables.append(shown)
            yield from _table(shown)
    yield from _footnotes(part, tables)
    if len(part.findings) > 1:
        yield line(f"For one finding alone, add `topic` {listing(topics_of(study))}.", "dim")
    if isinstance(study, VariantComparison):
        yield from (line(), line(study.verdict, "bold"))


def _footnotes(part: Part, tables: list[Numbers]) -> Iterator[Block]:
    yield line()
    if any(THIN_MARK in cell for figures in tables for row in figures.rows for cell in row):
        yield line(f"{THIN_MARK} rests on fewer than {THIN} cases.", "dim")
    yield from (line(note, "dim") for note in part.study.notes)
    yield line(part.source + (" ± is a 95% interval." if part.study.players else ""), "dim")


def _table(numbers: Numbers) -> Iterator[Block]:
    yield line()
    if numbers.caption:
        yield line(numbers.caption, "italic")
    words = [each for at, each in enumerate(numbers.headings) if any(map(is_wordy, (row[at] for row in numbers.rows)))]
    yield grid(numbers.headings, numbers.rows, words)
