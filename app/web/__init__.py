"""The local web page, and the JSON API behind it."""

from ...sims.oh_hell.rules import OhHell
from ...sims.rook.rules import Rook
from .oh_hell import OhHellPage
from .rook import RookPage
from .steps import PAGES

PAGES.update({OhHell.game: OhHellPage(), Rook.game: RookPage()})
