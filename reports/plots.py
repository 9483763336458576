"""One figure of a result. Matplotlib is loaded only when one is drawn."""

from __future__ import annotations

import os
from typing import TYPE_CHECKING

from ..analysis.oh_hell.results import OhHellAdvice
from ..analysis.results import Result
from ..analysis.rook.results import RookAdvice
from ..analysis.studies.results import Study
from ..sims import typed
from ..sims.errors import InputError, listing, plural, quote
from ..sims.files import FilePath, check_writable, write_atomically
from .chapters import advice
from .charts import Chart
from .contents import parts_of
from .layout import source

if TYPE_CHECKING:
    from matplotlib.figure import Figure

_KINDS = "png", "svg", "pdf"


def plot(result: Result, path: FilePath | None = None, *, figure: str | None = None) -> Figure:
    """Draw advice on a bid, or a study, as a Matplotlib figure; with a `path`, also write it as PNG, SVG or PDF.

    A study has several figures. `figure` names one as a report's files do, and by default it is the first.
    """
    kind = None if path is None else checked_plot(path)
    choices: dict[str, tuple[Chart, str, str]]
    if isinstance(result, OhHellAdvice | RookAdvice):
        note = f"{source(result)} From {plural(result.deals, 'deal')}."
        choices = {"advice": (advice.chart(result), advice.title(result), note)}
    elif isinstance(result, Study):
        parts = parts_of(result)
        choices = {
            f"{part.name}-" * (len(parts) > 1) + chart.topic: (chart, part.title_of(chart), part.source)
            for part in parts
            for chart in part.chapter.charts
        }
    else:
        raise InputError(f"Only advice on a bid, or a study, can be plotted, not a {type(result).__name__}.")
    if not choices:
        raise InputError("There is nothing to plot: no hand was played.")
    from .drawing import draw, rendered

    drawn = draw(*choices[next(iter(choices)) if figure is None else typed.one_of(figure, choices, "figure")])
    if path is not None and kind:
        write_atomically(path, rendered(drawn, kind))
    return drawn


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
