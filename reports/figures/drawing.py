"""Draw a chart with Matplotlib.

A figure is as wide as a phone's screen at the size of its text, so one picture serves a phone, a page and a print.
"""

import io
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import matplotlib
from matplotlib.figure import Figure

from ..layout.charts import Bands, Chart, Curves, Dots, Heat, Scatter
from . import cells, marks
from .canvas import FAINT, INK, RULE, SMALL, TEXT, TITLE, WIDTH, Canvas

_DPI = 200
_PIXELS_A_POINT = 4 / 3
_STYLE: dict[Any, Any] = {
    "font.family": "sans-serif",
    "font.sans-serif": ["DejaVu Sans", "Verdana"],
    "font.size": TEXT,
    "text.parse_math": False,  # a name with dollar signs is only a name
    "text.color": INK,
    "text.hinting": "no_hinting",
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.edgecolor": FAINT,
    "axes.axisbelow": True,
    "axes.formatter.useoffset": False,
    "grid.color": RULE,
    "hatch.color": "#a8a8a8",
    "svg.fonttype": "none",
    "svg.hashsalt": "tricklab",
}


@contextmanager
def _styled() -> Iterator[None]:
    """The user's own settings are set aside, so that a figure is the same everywhere."""
    with matplotlib.rc_context(), warnings.catch_warnings():
        matplotlib.rcdefaults()
        matplotlib.rcParams.update(_STYLE)
        warnings.filterwarnings("ignore", "Glyph .* missing")  # the SVG leaves such letters to the viewer's fonts
        yield


class _Inline(Figure):
    """It shows itself in a notebook, whether or not pyplot has been set up there."""

    def _repr_png_(self) -> tuple[bytes, dict[str, int]]:
        return rendered(self, "png"), {"width": round(_PIXELS_A_POINT * WIDTH)}


def draw(chart: Chart, title: str, note: str) -> Figure:
    with _styled():
        canvas = Canvas(_Inline(facecolor="white"))
        canvas.write(title, TITLE, bold=True)
        if title != chart.subject:
            canvas.write(chart.subject, TEXT, FAINT)
        canvas.down += 5
        painters: dict[type, Any] = {
            Dots: marks.dots,
            Curves: marks.curves,
            Scatter: marks.scatter,
            Heat: cells.heat,
            Bands: cells.bands,
        }
        key = painters[type(chart)](canvas, chart)
        canvas.write(" ".join(filter(None, (chart.marks, key, note))), SMALL, FAINT)
        return canvas.finished()


def rendered(figure: Figure, kind: str) -> bytes:
    """The same figure always gives the same bytes."""
    undated = {"svg": {"Date": None, "Creator": None, "Type": None, "Format": None}, "pdf": {"CreationDate": None}}
    with _styled():
        figure.savefig(file := io.BytesIO(), format=kind, dpi=_DPI, metadata=undated.get(kind))
    return file.getvalue()
