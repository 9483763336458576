"""One figure of a result. Matplotlib is loaded only when one is drawn."""

from __future__ import annotations

import os
from typing import TYPE_CHECKING

from ...analysis.results import Advice, Result
from ...analysis.studies.results import Study
from ...sims.errors import InputError, listing, plural, quote
from ...sims.storage.files import FilePath, check_writable, write_atomically
from ..chapters import advice
from ..chapters.contents import topic_named, topics_of
from ..layout.charts import Chart
from ..layout.phrases import source

if TYPE_CHECKING:
    from matplotlib.figure import Figure

_KINDS = "png", "svg", "pdf"


def plot(result: Result, path: FilePath | None = None, *, topic: str | None = None) -> Figure:
    """Draw advice or a study as a Matplotlib figure; with a `path`, also write it as PNG, SVG or PDF.

    A study has a figure for each `topic`, and by default it is the first.
    """
    kind = None if path is None else checked_plot(path)
    if isinstance(result, Study):
        shown = _of_study(result, topic)
    elif not isinstance(result, Advice):
        raise InputError(f"Only advice or a study can be plotted, not a {type(result).__name__}.")
    elif topic is not None:
        raise InputError("Only a study has topics. Leave it out.")
    else:
        shown = advice.chart(result), advice.title_of(result), f"{source(result)} From {plural(result.deals, 'deal')}."
    from .drawing import draw, rendered

    drawn = draw(*shown)
    if path is not None and kind:
        write_atomically(path, rendered(drawn, kind))
    return drawn


def _of_study(study: Study, name: str | None) -> tuple[Chart, str, str]:
    if not (drawn := {key: each for key, each in topics_of(study).items() if each.chart}):
        raise InputError("There is nothing to plot: no hand was played.")
    part, _, chart = next(iter(drawn.values())) if name is None else topic_named(study, name)
    if chart is None:
        raise InputError(f"The topic {name} has no figure. Those that have: {', '.join(drawn)}.")
    return chart, part.title_of(chart), part.source


def checked_plot(path: FilePath, made_first: FilePath | None = None) -> str:
    """The kind of picture that a file's name asks for, once it is known that it can be written.

    That is not checked in a folder that will be `made_first`.
    """
    if (kind := os.path.splitext(path)[1][1:].lower()) not in _KINDS:
        raise InputError(
            f"A plot's name must end in {listing(f'.{each}' for each in _KINDS)}, not {quote(os.fspath(path))}."
        )
    if made_first is None or os.path.dirname(os.path.abspath(path)) != os.path.abspath(made_first):
        check_writable(path)
    return kind
