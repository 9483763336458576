"""Oh Hell on the page."""

from ..games import GamePage
from .form import OhHellForm
from .pad import OhHellPad
from .steps import OhHellSteps

PAGE = GamePage(OhHellSteps(), OhHellPad(), OhHellForm())
