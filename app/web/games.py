"""What the page needs of a game, and the registry of those."""

from typing import NamedTuple

from .controls import Form
from .fields import Pad
from .steps import Steps


class GamePage(NamedTuple):
    steps: Steps
    pad: Pad
    form: Form


PAGES: dict[str, GamePage] = {}
