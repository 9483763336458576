"""Rook, as shared code sees it."""

from math import inf
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..games import Game
from ..inputs.cards import SMALL
from . import cards, position, record
from .live import LiveRook
from .players import ROSTER
from .rules import Rook, small_cards
from .scorecard import RookScorecard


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
    card_arguments = "face_up", "discards", "keep", "burial", "plays"
    record_keys = "dealer", "face-up", "bids", "nest", "discards", "trump", "plays"
    read_position = staticmethod(position.read_position)
    read_hand = staticmethod(record.read_hand)
    scorecard = RookScorecard
    deal = LiveRook
    read_cards = staticmethod(cards.read_cards)

    def small_cards(self, rules: Rook) -> dict[str, list[str]]:
        return {letter + SMALL: small_cards(rules, colour) for colour, letter in cards.COLOURS.items()}

    def head_starts(self, rules: Rook) -> float:
        return min((abs(end) for end in (rules.target, rules.floor, rules.ceiling) if end != "none"), default=inf)

    def sides(self, rules: Rook) -> int:
        return 2

    def payoffs(self, rules: Rook, points: NDArray[Any]) -> NDArray[Any]:
        """The margin."""
        return np.asarray(points - points[::-1])


ROOK_GAME = _Rook()
