"""Lay a figure out from its words, which is several times quicker than Matplotlib's own layout."""

from collections.abc import Sequence
from functools import cache
from typing import Any

import numpy as np
from matplotlib import font_manager
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ft2font import LoadFlags

INK = "#1c1c1c"
FAINT = "#5c5c5c"
RULE = "#dcdcdc"

# In points.
WIDTH = 360
EDGE = 7
TITLE = 12
TEXT = 9.5
SMALL = 8
_LINE = 1.28  # of a font's size
_SLACK = 0.97  # a viewer's font, or its hinting, may be a little wider


@cache
def _advance(letter: str, bold: bool) -> float:
    """In sizes of the font."""
    font = font_manager.get_font(font_manager.findfont(f"DejaVu Sans:weight={'bold' if bold else 'normal'}"))
    font.set_size(100, 72)
    if not font.get_char_index(ord(letter)):
        return 1.0
    return font.load_char(ord(letter), LoadFlags.NO_HINTING).linearHoriAdvance / 65536 / 100


def text_width(text: str, size: float = TEXT, *, bold: bool = False) -> float:
    return size * max(sum(_advance(letter, bold) for letter in line) for line in text.split("\n"))


def wrapped(text: str, room: float, size: float = TEXT, *, bold: bool = False) -> str:
    """A word that is too long for a line is broken."""
    lines = []
    rest = "".join(letter if letter.isprintable() else " " for letter in text)
    while rest:
        fits = max(
            int(np.searchsorted(np.cumsum([_advance(letter, bold) for letter in rest]), _SLACK * room / size)), 1
        )
        breaks = [at for at, letter in enumerate(rest[:fits]) if at and letter == " "]
        breaks = breaks or [at + 1 for at, letter in enumerate(rest[:fits]) if letter in "=,_/"]
        end = fits if fits >= len(rest) or rest[fits] == " " or not breaks else breaks[-1]
        lines.append(rest[:end])
        rest = rest[end:].lstrip()
    return "\n".join(lines)


def text_height(text: str, size: float = TEXT) -> float:
    return size * _LINE * (text.count("\n") + 1)


class Canvas:
    """A figure that is filled from the top, and gets its height at the end."""

    def __init__(self, figure: Figure) -> None:
        self.figure = figure
        self.down = float(EDGE)
        self._placed: list[tuple[Any, tuple[float, ...]]] = []

    def write(self, text: str, size: float, colour: str = INK, *, bold: bool = False) -> None:
        text = wrapped(text, WIDTH - 2 * EDGE, size, bold=bold)
        written = self.figure.suptitle(text, x=0, y=0, weight="bold") if bold else self.figure.text(0, 0, text)
        written.set(size=size, color=colour, ha="left", va="top")
        self._placed.append((written, (EDGE, self.down)))
        self.down += text_height(text, size) + 2

    def axes(self, left: float, width: float, height: float) -> Axes:
        axes = self.figure.add_axes((0, 0, 1, 1))
        self._placed.append((axes, (left, self.down + height, width, height)))
        axes.set_title("", y=1)  # a title or a label without a place is measured at every drawing
        self.label_below(axes, "", 0)
        self.label_beside(axes, "")
        return axes

    def label_below(self, axes: Axes, text: str, gap: float = 21) -> float:
        """Returns the room that it takes."""
        _, _, width, height = self._place_of(axes)
        axes.set_xlabel(text := wrapped(text, width + 10))
        axes.xaxis.set_label_coords(0.5, -gap / height)
        return gap + text_height(text) + 5

    def label_beside(self, axes: Axes, text: str) -> None:
        left, _, width, height = self._place_of(axes)
        axes.set_ylabel(wrapped(text, height + 12), va="top", multialignment="center")
        axes.yaxis.set_label_coords((EDGE - left) / width, 0.5)

    def _place_of(self, axes: Axes) -> tuple[float, ...]:
        return next(place for artist, place in self._placed if artist is axes)

    def legend(self, handles: Sequence[Any], names: Sequence[str]) -> None:
        room = WIDTH - 2 * EDGE
        columns = len(names) if sum(text_width(name) + 34 for name in names) <= room else 1
        legend = self.figure.legend(
            handles,
            names,
            loc="upper left",
            ncols=columns,
            frameon=False,
            borderaxespad=0,
            borderpad=0,
            columnspacing=1,
            handletextpad=0.5,
        )
        self._placed.append((legend, (EDGE, self.down)))
        self.down += 14.5 * -(-len(names) // columns) + 3

    def finished(self) -> Figure:
        height = self.down + EDGE - 2
        self.figure.set_size_inches(WIDTH / 72, height / 72)
        for artist, (left, down, *size) in self._placed:
            place = np.divide([left, height - down, *size], [WIDTH, height] * (2 if size else 1)).tolist()
            (getattr(artist, "set_position", None) or artist.set_bbox_to_anchor)(place)
        return self.figure
