"""Rook on the page."""

from ..games import GamePage
from .form import RookForm
from .pad import RookPad
from .steps import RookSteps

PAGE = GamePage(RookSteps(), RookPad(), RookForm())
