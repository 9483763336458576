"""A report: one page that needs nothing else, and beside it each table, each figure, and the results themselves."""

from base64 import b64encode
from pathlib import Path
from typing import Any

from ...analysis.stats.folds import FOLDS, THIN
from ...analysis.studies import saved
from ...analysis.studies.results import Crib, Study, Survey
from ...sims.core.rules import house_rules, spelled
from ...sims.games import game_of
from ...sims.running.runner import Progress, Runner
from ...sims.storage.files import FilePath
from ..chapters.contents import Part, parts_of, rules_of, source_of
from ..chapters.plain_words import in_words, part_for_players
from ..layout.charts import THIN_MARK, is_wordy
from ..layout.phrases import table_of
from . import guide
from .folder import CRIB, PAGE, check_folder, replace_files, subject_of
from .spreadsheets import as_csv
from .templating import render


def write_report(
    study: Study,
    out: FilePath,
    *,
    force: bool = False,
    threads: int | str | None = None,
    progress: Progress | None = None,
) -> Path:
    """Write a survey, or any one study, into the folder `out`, in place of an earlier one. Returns its page.

    With `force`, it also replaces a report on another game or study, or files of its names that are from none.
    """
    parts = parts_of(study)
    runner = Runner.checked(0, threads, progress)
    subject = subject_of(study.rules.game, study.kind)
    results = saved.as_text(study)
    check_folder(out, subject, force=force, saved=results)
    files: dict[str, str | bytes] = {saved.FILE_NAME: results}
    for name, each in ({study.kind: study} | {part.name: part.study for part in parts}).items():
        source = (
            {"rules": each.rules, "table": table_of(each.players), "seed": each.seed}
            if each.players
            else {"rules": each.rules}
        )
        files |= {
            f"tables/{name}-{key.replace('_', '-')}.csv": as_csv(frame, source)
            for key, frame in each.tables.items()
            if len(frame)
        }
    is_guide = isinstance(study, Survey)
    parts = [*map(part_for_players, parts)] if is_guide else parts
    figures = _figures(parts, files, runner)
    shown = {"study": study, "parts": parts, "game": game_of(study.rules).title}
    if crib := next((part for part in parts if isinstance(part.study, Crib)), None):
        files[CRIB] = _page(CRIB, **shown, crib=crib, rules=in_words(study.rules, rules_of(crib.study)))
    rules = [(rule.key, spelled(rule.value), rule.meaning) for rule in house_rules(study.rules)]
    files[PAGE] = _page(
        "guide.html" if is_guide else "study.html",
        **shown,
        **(guide.contents(study, parts) if is_guide else {}),
        crib=crib,
        figures=figures,
        rules=rules,
        files=sorted(files),
        source=source_of(study),
        subject=subject,
    )
    replace_files(out, files)
    return Path(out, PAGE)


def _figures(parts: list[Part], files: dict[str, str | bytes], runner: Runner) -> dict[str, list[dict[str, Any]]]:
    """Each part's figures, as the page needs them. Their files are added to `files`."""
    from ..figures.pictures import pictures_of

    charts = [(part, chart) for part in parts for chart in part.chapter.charts]
    drawn = pictures_of([(chart, part.title_of(chart), part.source) for part, chart in charts], runner)
    figures: dict[str, list[dict[str, Any]]] = {part.name: [] for part in parts}
    for (part, chart), (png, svg, size) in zip(charts, drawn, strict=True):
        name = f"{part.name}-{chart.topic}"
        files |= {f"figures/{name}.png": png, f"figures/{name}.svg": svg}
        figures[part.name].append(
            {
                "name": name,
                "chart": chart,
                "title": part.title_of(chart),
                "picture": b64encode(svg).decode(),
                "size": size,
            }
        )
    return figures


def _page(name: str, **values: Any) -> str:
    return render(name, **values, thin=THIN, thin_mark=THIN_MARK, folds=FOLDS, is_wordy=is_wordy)
