"""Studies, as the terminal shows them."""

from collections.abc import Iterator

from ..analysis.studies.folds import THIN
from ..analysis.studies.results import Crib, Study, Survey, VariantComparison
from .charts import THIN_MARK, Numbers
from .contents import Part, parts_of
from .layout import GAME_NAMES, Block, grid, line


def page(study: Study) -> Iterator[Block]:
    for part in parts_of(study):
        yield line(f"{GAME_NAMES[study.rules.game]}: {part.chapter.title.lower()}", "bold")
        if isinstance(study, Survey):
            yield from (line(f"  {each['headline']}.") for each in part.findings.values() if each["clear"])
        else:
            yield from _in_full(part)


def _in_full(part: Part) -> Iterator[Block]:
    study, chapter = part.study, part.chapter
    numbers = {} if chapter.tables else {chart.topic: chart.numbers() for chart in chapter.charts}
    tables = [*chapter.tables, *(each for topic, each in numbers.items() if each and topic not in part.findings)]
    if isinstance(study, Crib):
        yield from (line(f"{number}. {step}") for number, step in enumerate(study.steps, 1))
    for table in tables:
        yield from _table(table)
    if isinstance(study, Crib):
        yield from (line(), line(study.example))
    for topic, finding in part.findings.items() if not isinstance(study, VariantComparison) else ():
        yield from (line(), line(f"{finding['headline']}.", "bold"), line(finding["detail"]))
        if shown := numbers.get(topic):
            tables.append(shown)
            yield from _table(shown)
    yield line()
    if any(THIN_MARK in cell for table in tables for row in table.rows for cell in row):
        yield line(f"{THIN_MARK} rests on fewer than {THIN} cases.", "dim")
    yield from (line(note, "dim") for note in study.notes)
    yield line(part.source + " ± is a 95% interval." * bool(study.players), "dim")
    if isinstance(study, VariantComparison):
        yield from (line(), line(study.verdict, "bold"))


def _table(numbers: Numbers) -> Iterator[Block]:
    yield line()
    if numbers.caption:
        yield line(numbers.caption, "italic")
    words = [each for at, each in enumerate(numbers.headings) if any(row[at][:1].isalpha() for row in numbers.rows)]
    yield grid(numbers.headings, numbers.rows, words)
