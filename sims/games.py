"""The games, by name."""

from typing import NamedTuple

from .core.rules import Rules
from .errors import InputError, quote
from .inputs import typed
from .oh_hell import players as oh_hell_players
from .oh_hell.rules import OhHell
from .players.player import Player, PlayerLike
from .players.roster import Roster
from .rook import players as rook_players
from .rook.rules import Rook


class Game(NamedTuple):
    rules: type[Rules]
    roster: Roster


GAMES = {OhHell.game: Game(OhHell, oh_hell_players.ROSTER), Rook.game: Game(Rook, rook_players.ROSTER)}
_OTHER_NAMES = {"ohhell": OhHell.game, "plump": OhHell.game, "kentucky-rook": Rook.game}


def game_named(name: object) -> Game:
    if isinstance(name, str):
        name = _OTHER_NAMES.get(typed.slug(name), name)
        for game, (rules, _) in GAMES.items():
            if typed.slug(name) in rules.presets:
                raise InputError(f"{quote(name)} is a preset, not a game. Write: {game} --rules {typed.slug(name)}.")
    return GAMES[typed.one_of(name, GAMES, "game")]


def player(game: str, source: PlayerLike = "heuristic", /, **parameters: float) -> Player:
    """A player of the game, from a name or a file, with any parameters changed: `player("oh-hell", optimism=0.5)`."""
    roster = game_named(game).roster
    return roster.changed(roster.player(source), parameters)
