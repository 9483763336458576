"""Draw a chart with Matplotlib.

A figure is as wide as a phone's screen at the size of its text, so one picture serves a phone, a page and a print.
"""

import io
import warnings
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from math import isnan
from typing import Any

import matplotlib
import numpy as np
from matplotlib import ticker
from matplotlib.axes import Axes
from matplotlib.colors import LinearSegmentedColormap, Normalize
from matplotlib.figure import Figure
from matplotlib.patches import Patch, Rectangle

from ...analysis.stats.folds import THIN
from ...analysis.stats.wording import lowered
from ..layout.charts import Cell, Chart, Curves, Dots, Heat, Scale, name_of
from .canvas import EDGE, INK, SMALL, TEXT, TITLE, WIDTH, Canvas, text_height, text_width, wrapped

# Okabe and Ito's colours, which stay apart for the colour-blind. Markers and dashes keep them apart in grey.
_COLOURS = "#0072B2", "#D55E00", "#009E73", "#CC79A7", "#E69F00", "#000000"
_MARKERS = "osD^vP"
_DASHES = "-", "--", ":", "-.", "-", "--"
_FAINT = "#5c5c5c"
_RULE = "#dcdcdc"
_RISING = LinearSegmentedColormap.from_list("rising", ["#e6eef5", "#7db8dc", "#08457a"])
_EITHER_WAY = LinearSegmentedColormap.from_list("either", ["#a84300", "#f0b27a", "#f7f7f7", "#7db8dc", "#08457a"])

_LONGEST_LABEL = 132  # points
_DPI = 200
_STYLE: dict[Any, Any] = {
    "font.family": "sans-serif",
    "font.sans-serif": ["DejaVu Sans", "Verdana"],
    "font.size": TEXT,
    "text.parse_math": False,  # a name with dollar signs is only a name
    "text.color": INK,
    "text.hinting": "no_hinting",
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.edgecolor": _FAINT,
    "axes.axisbelow": True,
    "axes.formatter.useoffset": False,
    "grid.color": _RULE,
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


def draw(chart: Chart, title: str, note: str) -> Figure:
    with _styled():
        canvas = Canvas()
        canvas.write(title, TITLE, bold=True)
        if title != chart.subject:
            canvas.write(chart.subject, TEXT, _FAINT)
        canvas.down += 5
        painters: dict[type, Any] = {Dots: _dots, Curves: _curves, Heat: _heat}
        key = painters[type(chart)](canvas, chart)
        canvas.write(" ".join(filter(None, (chart.marks, key, note))), SMALL, _FAINT)
        return canvas.finished()


def rendered(figure: Figure, kind: str) -> bytes:
    """The same figure always gives the same bytes."""
    undated = {"svg": {"Date": None, "Creator": None, "Type": None, "Format": None}, "pdf": {"CreationDate": None}}
    with _styled():
        figure.savefig(file := io.BytesIO(), format=kind, dpi=_DPI, metadata=undated.get(kind))
    return file.getvalue()


def _limits(scale: Scale, cells: Sequence[Cell]) -> tuple[float, float]:
    """Room for every value and the sound cells' intervals. A thin cell's interval may run off the edge."""
    has_sound = any(not cell.thin and not isnan(cell.estimate.value) for cell in cells)
    ends = [end for cell in cells for end in (cell.estimate[:1] if cell.thin and has_sound else cell.estimate)]
    known = [end for end in [*ends, scale.reference] if end is not None and np.isfinite(end)] or [0.0, 1.0]
    low, high = np.multiply([min(known), max(known)], 100 if scale.is_share else 1)
    pad = 0.08 * (high - low) or 1
    return float(low - pad), float(high + pad)


def _scale_axis(axes: Axes, which: str, scale: Scale, cells: Sequence[Cell], ticks: int) -> tuple[float, float]:
    axis = getattr(axes, f"{which}axis")
    low, high = _limits(scale, cells)
    places = ticker.MaxNLocator(ticks, steps=[1, 2, 5, 10]).tick_values(low, high)
    shown = [round(place, 9) + 0.0 for place in places if low <= place <= high]
    axis.set_ticks(shown, [f"{place:,g}{'%' if scale.is_share else ''}".replace("-", "−") for place in shown])
    axes.set(**{f"{which}lim": (low, high)})
    axes.grid(axis=which)  # type: ignore[arg-type]
    if scale.reference is not None:
        line = axes.axvline if which == "x" else axes.axhline
        line(scale.reference * (100 if scale.is_share else 1), color=_FAINT, linewidth=1, linestyle=(0, (4, 2)))
    return low, high


def _points(
    axes: Axes,
    places: Any,
    scale: Scale,
    cells: Sequence[Cell],
    limits: tuple[float, float],
    style: int,
    *,
    upright: bool,
) -> Any:
    """Each cell's value with a bar for its interval. Returns the marks of the sound ones."""
    values, lows, highs = np.reshape([scale.shown(cell.estimate) for cell in cells], (-1, 3)).T
    thin = np.array([cell.thin for cell in cells], bool)
    colour = _COLOURS[style]
    gaps = np.full(len(cells), np.nan)

    def plot(along: Any, scaled: Any, **look: Any) -> Any:
        return axes.plot(*((along, scaled) if upright else (scaled, along)), color=colour, **look)[0]

    bars = np.column_stack([lows, highs, gaps]).clip(2 * limits[0] - limits[1], 2 * limits[1] - limits[0])
    for are_thin in np.unique(thin):
        ends = np.where((thin == are_thin)[:, None], bars, np.nan).ravel()
        cap = {"marker": "_" if upright else "|", "markersize": 8, "markeredgewidth": 1.1}
        plot(np.repeat(places, 3), ends, linewidth=1.2, alpha=0.4 if are_thin else 1, **cap)
    mark = {"marker": _MARKERS[style], "markersize": 4.2}
    if thin.any():
        plot(places, np.where(thin, values, np.nan), linestyle="", markerfacecolor="white", **mark)
    return plot(places, np.where(thin, np.nan, values), linestyle=_DASHES[style] * upright, linewidth=1.3, **mark)


def _key_to(cells: Sequence[Cell], thin: str = "Hollow marks") -> str:
    has_thin = any(cell.thin and not isnan(cell.estimate.value) for cell in cells)
    return f" {thin} rest on fewer than {THIN} cases." if has_thin else ""


def _dots(canvas: Canvas, chart: Dots) -> str:
    labels = [wrapped(label, _LONGEST_LABEL - 34 * (len(chart.panels) > 1)) for label in chart.labels]
    left = EDGE + max(*map(text_width, labels), text_width(chart.heading, bold=True)) + 5
    heights = np.array([text_height(label) + (8 if len(labels) < 13 else 1.5) for label in labels])
    places = heights.cumsum() - heights / 2 + 2
    height = heights.sum() + 4
    width = (WIDTH - left - EDGE + 8) / len(chart.panels) - 18
    below = 0.0
    canvas.down += 12
    for place, (scale, cells) in enumerate(chart.panels):
        axes = canvas.axes(left + place * (width + 18), width, height)
        axes.set(ylim=(height, 0), yticks=[])
        if not place:
            axes.set_yticks(places, labels, multialignment="right", va="center", parse_math=False)
            axes.tick_params(axis="y", length=0, pad=5)
            axes.set_ylabel(chart.heading, rotation=0, ha="right", va="bottom", weight="bold")
            axes.yaxis.set_label_coords(-5 / width, 1)
        axes.hlines(places, 0, 1, _RULE, ":", transform=axes.get_yaxis_transform(), zorder=0)
        for row in chart.marked:
            axes.axhspan(
                places[row] - heights[row] / 2, places[row] + heights[row] / 2, color="#fdeec9", zorder=0, linewidth=0
            )
        limits = _scale_axis(axes, "x", scale, cells, int(width // 38) + 1)
        _points(axes, places, scale, cells, limits, 0, upright=False)
        below = max(below, canvas.label_below(axes, scale.label))
    canvas.down += height + below
    return "Bars are 95% intervals." + _key_to([cell for _, cells in chart.panels for cell in cells])


def _curves(canvas: Canvas, chart: Curves) -> str:
    is_numeric = not isinstance(chart.places[0], str)
    places = np.array(chart.places if is_numeric else range(len(chart.places)), np.float64)
    height = 165 if len(chart.panels) == 1 else 115
    left = EDGE + 64
    every = list[Cell]()
    width = WIDTH - left - EDGE - 4
    names = [name for name in chart.panels[0][1] if name]
    if names:
        looks = zip(_COLOURS, _MARKERS, _DASHES, names, strict=False)
        canvas.legend(
            [matplotlib.lines.Line2D([], [], color=c, marker=m, ls=d, ms=4.2, lw=1.3) for c, m, d, _ in looks], names
        )
    for scale, series in chart.panels:
        axes = canvas.axes(left, width, height)
        cells = [cell for each in series.values() for cell in each]
        limits = _scale_axis(axes, "y", scale, cells, 6)
        every = every + cells
        for style, each in enumerate(series.values()):
            _points(axes, places, scale, each, limits, style, upright=True)
        shown = _spaced([*map(name_of, chart.places)], places, width)
        axes.set_xticks(places[shown], [name_of(chart.places[at]).replace("-", "−") for at in shown])
        axes.set_xlim(places[0] - (pad := 0.04 * np.ptp(places) or 1), places[-1] + pad)
        canvas.label_beside(axes, scale.label)
        canvas.down += height + 26
    canvas.down += canvas.label_below(axes, chart.across) - 26
    return "Bars are 95% intervals." + _key_to(every)


def _spaced(labels: Sequence[str], places: Any, width: float) -> list[int]:
    """Those of the labels that fit along an axis without touching."""
    shown: list[int] = []
    least = (max(map(text_width, labels)) + 4) / (0.92 * width) * np.ptp(places)
    for at, place in enumerate(places):
        if not shown or place - places[shown[-1]] >= least:
            shown.append(at)
    return shown


def _heat(canvas: Canvas, chart: Heat) -> str:
    scale = chart.scale
    every = [cell for row in chart.cells for cell in row]
    shown = np.array([[scale.shown(cell.estimate) for cell in row] for row in chart.cells])
    thin = np.array([[cell.thin for cell in row] for row in chart.cells]) & ~np.isnan(shown[..., 0])
    values = np.ma.masked_where(thin | np.isnan(shown[..., 0]), shown[..., 0])
    rows, columns = thin.shape
    low, high = (0, 1) if chart.key or not values.count() else (values.min(), values.max())
    reach = max(abs(low), abs(high)) or 1
    colours, norm = (
        (_RISING, Normalize(low, high)) if scale.reference is None else (_EITHER_WAY, Normalize(-reach, reach))
    )
    if chart.key:
        canvas.legend(
            [Patch(facecolor=colours(value), edgecolor=_FAINT) for value in chart.key.values()], list(chart.key)
        )
    left = EDGE + text_height("") + 6 + max(map(text_width, chart.rows))
    width = WIDTH - left - EDGE
    reaches = np.abs(shown[..., 1:] - shown[..., :1]).max(axis=-1)
    decimals = 0 if scale.is_share or reach >= 20 else 1 if reach >= 2 else 2
    has_text = (
        not chart.key
        and rows <= 14
        and width / columns >= text_width(("−" if low < 0 else "") + f"{reach:.{decimals}f}0", SMALL)
    )
    height = max(rows * (23 if has_text else min(13, 300 / rows)), min(text_width(chart.down), 140))
    axes = canvas.axes(left, width, height)
    lines = {"edgecolors": "white", "linewidth": 0.6} if max(rows, columns) <= 40 else {}
    mesh = axes.pcolormesh(values, cmap=colours, norm=norm, **lines)  # type: ignore[arg-type]
    for row, column in np.argwhere(thin):
        axes.add_artist(Rectangle((column, row), 1, 1, fill=False, hatch="////", linewidth=0))
    for row, column in np.argwhere(~np.ma.getmaskarray(values) & has_text):
        margin = np.ceil(reaches[row, column] * 10**decimals - 1e-9) / 10**decimals
        ink = "white" if np.dot(colours(norm(values[row, column]))[:3], [0.3, 0.59, 0.11]) < 0.5 else INK
        text = f"{values[row, column]:z.{decimals}f}\n±{margin:.{decimals}f}".replace("-", "−")
        axes.text(column + 0.5, row + 0.53, text, size=SMALL, color=ink, ha="center", va="center", linespacing=1)
    if chart.best:
        corner = chart.columns.index(chart.best[1]), chart.rows.index(chart.best[0])
        axes.add_artist(Rectangle(corner, 1, 1, fill=False, edgecolor=INK, linewidth=1.5, clip_on=False))
    if chart.divide:
        axes.axvline(chart.divide, color=INK, linewidth=1.5)
    across = range(columns) if chart.key else _spaced(chart.columns, np.arange(columns), width)
    axes.set_xticks(np.add(across, 0.5), [chart.columns[at] for at in across], size=SMALL + 0.5 if chart.key else TEXT)
    axes.set_yticks(np.arange(0, rows, step := -(-rows // int(height // 11))) + 0.5, chart.rows[::step])
    axes.set(xlim=(0, columns), ylim=(rows, 0), frame_on=False)
    axes.tick_params(length=0, pad=3)
    canvas.label_beside(axes, chart.down)
    canvas.down += height + canvas.label_below(axes, chart.across, 17)
    if chart.key:
        return ""
    unit = " in percent" if scale.is_share else ""
    if has_text:
        return f"Each cell has {lowered(scale.label)}{unit}, and its 95% interval." + _key_to(every, "Hatched cells")
    canvas.figure.colorbar(mesh, cax=(bar := canvas.axes(left, width, 8)), orientation="horizontal")
    canvas.down += 8 + canvas.label_below(bar, scale.label + unit)
    widest = np.ma.array(reaches, mask=values.mask).max() if values.count() else np.nan
    return f"The widest 95% interval is ±{widest:.2g}." + _key_to(every, "Hatched cells")
