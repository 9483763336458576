"""The local web page, and the JSON API behind it."""

from ...sims.oh_hell.rules import OhHell
from ...sims.rook.rules import Rook
from . import oh_hell, rook
from .games import PAGES

PAGES.update({OhHell.game: oh_hell.PAGE, Rook.game: rook.PAGE})
