"""Rules, players and the step-by-step games. Nothing here loads the compiler until hands are simulated."""

from .errors import IllegalMoveError, InputError
from .games import player, register_game
from .oh_hell.game import OH_HELL_GAME
from .oh_hell.referee import OhHellGame, OhHellHand
from .oh_hell.rules import OhHell
from .players.player import Player
from .rook.game import ROOK_GAME
from .rook.referee import RookGame, RookHand
from .rook.rules import Rook

register_game(OH_HELL_GAME)
register_game(ROOK_GAME)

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
