"""Paint estimates as marks with bars: in rows, along curves, or scattered by two measures."""

from collections.abc import Sequence
from math import isnan
from typing import Any

import matplotlib
import numpy as np
from matplotlib import ticker
from matplotlib.axes import Axes

from ...analysis.stats.folds import THIN
from ..layout.charts import Cell, Curves, Dots, Scale, Scatter, name_of
from .canvas import EDGE, FAINT, RULE, SMALL, WIDTH, Canvas, text_height, text_width, wrapped

# Okabe and Ito's colours, which stay apart for the colour-blind. Markers and dashes keep them apart in grey.
_COLOURS = "#0072B2", "#D55E00", "#009E73", "#CC79A7", "#E69F00", "#000000"
_MARKERS = "osD^vP"
_DASHES = "-", "--", ":", "-.", "-", "--"

_LONGEST_LABEL = 132  # points
_LABEL_GAP = 5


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
        line(scale.reference * (100 if scale.is_share else 1), color=FAINT, linewidth=1, linestyle=(0, (4, 2)))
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


def key_to(cells: Sequence[Cell], thin: str = "Hollow marks") -> str:
    has_thin = any(cell.thin and not isnan(cell.estimate.value) for cell in cells)
    return f" {thin} rest on fewer than {THIN} cases." if has_thin else ""


def dots(canvas: Canvas, chart: Dots) -> str:
    labels = [wrapped(label, _LONGEST_LABEL + (-34 if len(chart.panels) > 1 else 50)) for label in chart.labels]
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
        axes.hlines(places, 0, 1, RULE, ":", transform=axes.get_yaxis_transform(), zorder=0)
        for row in chart.marked:
            axes.axhspan(
                places[row] - heights[row] / 2, places[row] + heights[row] / 2, color="#fdeec9", zorder=0, linewidth=0
            )
        limits = _scale_axis(axes, "x", scale, cells, int(width // 38) + 1)
        _points(axes, places, scale, cells, limits, 0, upright=False)
        below = max(below, canvas.label_below(axes, scale.label))
    canvas.down += height + below
    return "Bars are 95% intervals." + key_to([cell for _, cells in chart.panels for cell in cells])


def curves(canvas: Canvas, chart: Curves) -> str:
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
        shown = spaced([*map(name_of, chart.places)], places, width)
        axes.set_xticks(places[shown], [name_of(chart.places[at]).replace("-", "−") for at in shown])
        axes.set_xlim(places[0] - (pad := 0.04 * np.ptp(places) or 1), places[-1] + pad)
        canvas.label_beside(axes, scale.label)
        canvas.down += height + 26
    canvas.down += canvas.label_below(axes, chart.across) - 26
    return "Bars are 95% intervals." + key_to(every)


def spaced(labels: Sequence[str], places: Any, width: float) -> list[int]:
    """Those of the labels that fit along an axis without touching."""
    shown: list[int] = []
    least = (max(map(text_width, labels)) + 4) / (0.92 * width) * np.ptp(places)
    for at, place in enumerate(places):
        if not shown or place - places[shown[-1]] >= least:
            shown.append(at)
    return shown


def scatter(canvas: Canvas, chart: Scatter) -> str:
    (across, rightward), (up, upward) = chart.panels
    left = EDGE + 64
    width = WIDTH - left - EDGE - 4
    height = 200
    axes = canvas.axes(left, width, height)
    limits = np.array([_scale_axis(axes, "x", across, rightward, 5), _scale_axis(axes, "y", up, upward, 6)])
    shown = np.array([[across.shown(x.estimate), up.shown(y.estimate)] for x, y in zip(rightward, upward, strict=True)])
    places = (shown[..., 0] - limits[:, 0]) / np.ptp(limits, axis=1) * [width, height]
    taken = [(*(place - 3), *(place + 3)) for place in places]
    for label, (x, y), place in zip(chart.labels, shown, places, strict=True):
        if np.isnan(place).any():
            continue
        reaches = [np.abs(each[1:, None] - each[0]).clip(max=1e9) for each in (x, y)]
        axes.errorbar(x[0], y[0], reaches[1], reaches[0], "o", color=_COLOURS[0], markersize=4.2, linewidth=1)
        text = wrapped(label, _LONGEST_LABEL, SMALL)
        box = _free_box(place, (text_width(text, SMALL), text_height(text, SMALL)), taken, (width, height))
        taken.append(box)
        is_far = abs((box[1] + box[3]) / 2 - place[1]) > 2 * _LABEL_GAP + box[3] - box[1]
        pointer = {"arrowstyle": "-", "color": FAINT, "linewidth": 0.5} if is_far else None
        axes.annotate(
            text, (x[0], y[0]), box[:2], textcoords="axes points", size=SMALL, va="bottom", arrowprops=pointer
        )
    canvas.label_beside(axes, up.label)
    canvas.down += height + canvas.label_below(axes, across.label)
    return "Bars are 95% intervals."


def _free_box(place: Any, size: tuple[float, float], taken: list[Any], room: tuple[float, float]) -> Any:
    """The nearest spot for a label, off a corner of its mark, that is within the axes and clear of the others."""
    width, height = size
    boxes = [
        (x, y, x + width, y + height)
        for step in range(int(room[1] // height))
        for y in (place[1] + 2 + step * height, place[1] - 2 - (step + 1) * height)
        for x in (place[0] + _LABEL_GAP, place[0] - _LABEL_GAP - width)
    ]

    def is_free(box: tuple[float, ...]) -> bool:
        is_inside = min(box[:2]) >= 0 and box[2] <= room[0] and box[3] <= room[1]
        return is_inside and not any(box[0] < c and a < box[2] and box[1] < d and b < box[3] for a, b, c, d in taken)

    return next(filter(is_free, boxes), boxes[0])
