"""Results laid out for people: in the terminal, as a figure, or as a report."""

from .exports import export
from .figures.plots import plot
from .pages import write_report
from .text.terminal import show

__all__ = ["export", "plot", "show", "write_report"]
