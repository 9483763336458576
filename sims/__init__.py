"""Rules, players and the step-by-step games. Nothing here loads the compiler until hands are simulated."""

from .errors import IllegalMoveError, InputError
from .games import player
from .oh_hell.referee import OhHellGame, OhHellHand
from .oh_hell.rules import OhHell
from .players.player import Player
from .rook.referee import RookGame, RookHand
from .rook.rules import Rook

__all__ = [
    "IllegalMoveError",
    "InputError",
    "OhHell",
    "OhHellGame",
    "OhHellHand",
    "Player",
    "Rook",
    "RookGame",
    "RookHand",
    "player",
]
