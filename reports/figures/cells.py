"""Paint grids: of estimates by their colour, or of bands that each have a number."""

from itertools import groupby
from typing import Any

import numpy as np
from matplotlib.colors import LinearSegmentedColormap, Normalize
from matplotlib.patches import Patch, Rectangle

from ...analysis.stats.wording import lowered
from ..layout.charts import Bands, Heat
from .canvas import EDGE, FAINT, INK, SMALL, TEXT, WIDTH, Canvas, text_height, text_width
from .marks import key_to, spaced

_RISING = LinearSegmentedColormap.from_list("rising", ["#e6eef5", "#7db8dc", "#08457a"])
_EITHER_WAY = LinearSegmentedColormap.from_list("either", ["#a84300", "#f0b27a", "#f7f7f7", "#7db8dc", "#08457a"])

_BAND = 17  # points


def heat(canvas: Canvas, chart: Heat) -> str:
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
            [Patch(facecolor=colours(value), edgecolor=FAINT) for value in chart.key.values()], list(chart.key)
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
        ink = _ink_on(colours(norm(values[row, column])))
        text = f"{values[row, column]:z.{decimals}f}\n±{margin:.{decimals}f}".replace("-", "−")
        axes.text(column + 0.5, row + 0.53, text, size=SMALL, color=ink, ha="center", va="center", linespacing=1)
    if chart.best:
        corner = chart.columns.index(chart.best[1]), chart.rows.index(chart.best[0])
        axes.add_artist(Rectangle(corner, 1, 1, fill=False, edgecolor=INK, linewidth=1.5, clip_on=False))
    if chart.divide:
        axes.axvline(chart.divide, color=INK, linewidth=1.5)
    across = range(columns) if chart.key else spaced(chart.columns, np.arange(columns), width)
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
        return f"Each cell has {lowered(scale.label)}{unit}, and its 95% interval." + key_to(every, "Hatched cells")
    canvas.figure.colorbar(mesh, cax=(bar := canvas.axes(left, width, 8)), orientation="horizontal")
    canvas.down += 8 + canvas.label_below(bar, scale.label + unit)
    widest = np.ma.array(reaches, mask=values.mask).max() if values.count() else np.nan
    return f"The widest 95% interval is ±{widest:.2g}." + key_to(every, "Hatched cells")


def bands(canvas: Canvas, chart: Bands) -> str:
    every = sorted({value for row in chart.values for value in row})
    left = EDGE + text_height("") + 6 + max(map(text_width, chart.rows))
    width = WIDTH - left - EDGE
    height = max(_BAND * len(chart.rows), text_width(chart.down))
    axes = canvas.axes(left, width, height)
    for down, row in enumerate(chart.values):
        for value, run in groupby(range(len(row)), row.__getitem__):
            first, *rest = run
            length = 1 + len(rest)
            colour = _RISING(every.index(value) / max(len(every) - 1, 1))
            axes.add_artist(Rectangle((first, down), length, 1, facecolor=colour, edgecolor="white", linewidth=1))
            text = str(value or chart.zero or 0)
            size = min(TEXT, 0.92 * width * length / len(row) / text_width(text, 1, bold=True))
            look = {"size": size, "color": _ink_on(colour), "weight": "bold", "ha": "center", "va": "center"}
            axes.text(first + length / 2, down + 0.55, text, look)
    labels = [str(each).replace("-", "−") for each in chart.columns]
    across = spaced([each[-2:] for each in labels], np.arange(len(labels)), 1.3 * width)
    axes.set_xticks(np.add(across, 0.5), [labels[at] for at in across], size=SMALL)
    axes.set_yticks(np.arange(len(chart.rows)) + 0.5, chart.rows)
    axes.set(xlim=(0, len(labels)), ylim=(len(chart.rows), 0), frame_on=False)
    axes.tick_params(length=0, pad=3)
    canvas.label_beside(axes, chart.down)
    canvas.down += height + canvas.label_below(axes, chart.across, 15)
    return ""


def _ink_on(colour: Any) -> str:
    return "white" if np.dot(colour[:3], [0.3, 0.59, 0.11]) < 0.5 else INK
