"""Results laid out for people: in the terminal, as a figure, or as a report."""

from .figures.plots import plot
from .pages.exports import export
from .pages.report import write_report
from .text.terminal import show

__all__ = ["export", "plot", "show", "write_report"]
