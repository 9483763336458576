"""Results laid out for people: in the terminal, as a figure, or as a report."""

from ..sims.oh_hell.rules import OhHell
from ..sims.rook.rules import Rook
from .figures.plots import plot
from .games import REPORTS
from .oh_hell.game import OhHellReport
from .pages.exports import export
from .pages.report import write_report
from .rook.game import RookReport
from .text.terminal import show

REPORTS.update({OhHell.game: OhHellReport(), Rook.game: RookReport()})

__all__ = ["export", "plot", "show", "write_report"]
