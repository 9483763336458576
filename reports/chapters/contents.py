"""What is shown of any study: its chapter, with each chart joined to its finding."""

from collections.abc import Callable
from typing import Any, NamedTuple

from ...analysis.stats.frames import rows_of
from ...analysis.studies import results
from ...analysis.studies.results import Study, Survey
from ...sims.errors import InputError
from ...sims.inputs import typed
from ..games import report_of
from ..layout.charts import Chapter, Chart
from ..layout.phrases import table_of
from . import bid_chart, crib, head_start, lessons, parameters, variants

_CHAPTERS: dict[type, Callable[[Any], Chapter]] = {
    results.Crib: crib.chapter,
    results.BidChart: bid_chart.chapter,
    results.Habits: lessons.habits,
    results.Mistakes: lessons.mistakes,
    results.HeadStart: head_start.chapter,
    results.VariantComparison: variants.chapter,
    results.Sweep: parameters.sweep,
    results.Ranking: parameters.ranking,
}
LESSONS = "chart", "habits", "mistakes"  # the studies with which a guide opens
_TITLES = {"scorings": "Scorings compared", "presets": "Presets compared", "house-rules": "House rules, one at a time"}


class Part(NamedTuple):
    name: str
    study: Study
    chapter: Chapter
    findings: dict[str, dict[str, Any]]  # by topic
    source: str

    def title_of(self, chart: Chart) -> str:
        found = [self.findings[topic] for topic in (chart.topic, chart.or_topic) if topic in self.findings]
        return chart.title or (str(max(found, key=lambda each: each["clear"])["headline"]) if found else chart.subject)


class Topic(NamedTuple):
    part: Part
    finding: dict[str, Any] | None
    chart: Chart | None


def rules_of(study: Study) -> str:
    """With what a preset's name leaves unsaid."""
    if isinstance(study, results.VariantComparison):
        return f"{study.rules}, and its variants"
    return report_of(study.rules).rules_in_full(study.rules, seated=bool(study.players))


def source_of(study: Study) -> str:
    """What every figure and table must be read with."""
    is_pair = isinstance(study, results.VariantComparison)
    players = " and ".join(map(str, study.players)) if is_pair else table_of(study.players)
    played = f" Players: {players}. Seed {study.seed}." if players else ""
    return f"Rules: {rules_of(study)}.{played} From {study.basis}."


def parts_of(study: Study) -> list[Part]:
    """A survey has a part for each of its studies, and any other study is one part."""
    if not isinstance(study, Study):
        raise InputError(f"Only the result of a study can be made into a report, not a {type(study).__name__}.")
    found = rows_of(study.findings)
    chapters = {**_CHAPTERS, **report_of(study.rules).chapters}
    return [
        Part(
            name,
            each,
            (chapter := chapters[type(each)](each))._replace(title=_TITLES.get(name, chapter.title)),
            {row["topic"]: row for row in found if row.get("study", name) == name},
            source_of(each),
        )
        for name, each in (study.studies if isinstance(study, Survey) else {study.kind: study}).items()
    ]


def topics_of(study: Study) -> dict[str, Topic]:
    """Named as a report's figures are."""
    parts = parts_of(study)
    found = {}
    for part in parts:
        charts = {name: chart for chart in part.chapter.charts for name in (chart.topic, chart.or_topic) if name}
        prefix = f"{part.name}-" if len(parts) > 1 else ""
        for name in [*charts, *part.findings]:
            found[prefix + name] = Topic(part, part.findings.get(name), charts.get(name))
    return found


def topic_named(study: Study, name: object) -> Topic:
    topics = topics_of(study)
    known = typed.one_of(name, dict.fromkeys([*topics, *study.topics]), "topic")
    if known not in topics:
        raise InputError(f"These results have nothing on {known}. Choose from: {', '.join(topics)}.")
    return topics[known]
