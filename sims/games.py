"""The games, by name."""

from typing import NamedTuple

from . import typed
from .oh_hell import players as oh_hell_players
from .oh_hell.rules import OhHell
from .players import Player, PlayerLike, Roster
from .rules import Rules


class Game(NamedTuple):
    rules: type[Rules]
    roster: Roster


GAMES = {OhHell.game: Game(OhHell, oh_hell_players.ROSTER)}


def game_named(name: object) -> Game:
    if isinstance(name, str) and typed.slug(name) in ("ohhell", "plump"):
        name = OhHell.game
    return GAMES[typed.one_of(name, GAMES, "game")]


def player(game: str, source: PlayerLike = "heuristic", /, **parameters: float) -> Player:
    """A player of the game, from a name or a file, with any parameters changed: `player("oh-hell", optimism=0.5)`."""
    roster = game_named(game).roster
    return roster.changed(roster.player(source), parameters)
