"""Rook, as shared code sees it."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..games import Game
from . import position, record
from .players import ROSTER
from .rules import Rook


class _Rook(Game[Rook]):
    title = "Rook"
    rules = Rook
    roster = ROSTER
    engine = f"{__package__}.compiled.engine"
    aliases = ("kentucky-rook",)
    least_bid = "always passing"
    phases = {
        **dict.fromkeys(("auction", "trump", "nest"), ("auction", "face_up")),
        "play": ("auction", "face_up", "trump", "discards", "burial", "plays"),
    }
    record_keys = "dealer", "face-up", "bids", "nest", "discards", "trump", "plays"
    read_position = staticmethod(position.read_position)
    read_hand = staticmethod(record.read_hand)

    def sides(self, rules: Rook) -> int:
        return 2

    def payoffs(self, rules: Rook, points: NDArray[Any]) -> NDArray[Any]:
        """The margin."""
        return np.asarray(points - points[::-1])


ROOK_GAME = _Rook()
