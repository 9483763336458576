"""One player's move in one position, for other programs."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from ...sims.errors import InputError, quote
from ...sims.games import game_named
from ...sims.inputs import typed
from ...sims.oh_hell import position as oh_hell_position
from ...sims.oh_hell.rules import OhHell
from ...sims.players.player import Player, PlayerLike
from ...sims.rook import position as rook_position
from ...sims.rook.rules import SEATS, Rook
from ...sims.running.runner import Runner

_COMMON_KEYS = ("game", "rules", "players", "seat", "hand", "plays", "trump", "scores", "hands_left", "legal")
_OWN_KEYS = {OhHell.game: ("cards", "turn_up", "bids"), Rook.game: ("auction", "discards")}


class Move(NamedTuple):
    action: Any  # a bid, "pass", a card, or Rook's {"discards": [...], "trump": ...}
    legal: Any  # a list of the same; for Rook's exchange, what may be chosen from

    def to_dict(self) -> dict[str, Any]:
        return self._asdict()


def choose_move(position: Mapping[str, Any], player: PlayerLike = "heuristic", *, seed: int | str = 0) -> Move:
    """What a player does in a position, given with the keys of a line for `tricklab bot`."""
    seed = Runner.checked(seed).seed
    if not isinstance(position, Mapping):
        raise InputError(f'A position is an object with keys such as "game" and "hand", not {quote(position)}.')
    every_key = (*_COMMON_KEYS, *(key for keys in _OWN_KEYS.values() for key in keys))
    given = {key: value for key, value in typed.keyed(position, every_key, "key").items() if value is not None}
    for key in ("game", "hand"):
        if key not in given:
            raise InputError(f"The position needs the key {key!r}.")
    roster = game_named(given.pop("game")).roster
    given = typed.keyed(given, _COMMON_KEYS + _OWN_KEYS[roster.game], f"{roster.game} key")
    given.pop("legal", None)  # a Python player is given this key, and may pass its position on
    move = _rook_move if roster.game == Rook.game else _oh_hell_move
    return move(given.pop("rules", {}), given, roster.player(player), seed)


def _oh_hell_move(settings: Any, given: dict[str, Any], player: Player, seed: int) -> Move:
    if (players := given.pop("players", None)) is not None and isinstance(settings, Mapping | str):
        settings = {"preset": settings} if isinstance(settings, str) else settings
        stated = [value for key, value in settings.items() if isinstance(key, str) and typed.slug(key) == "players"]
        if stated and str(stated[0]) != str(players):
            raise InputError(f"The position has {quote(players)} players, but its rules have {quote(stated[0])}.")
        settings = settings if stated else {**settings, "players": players}
    position = oh_hell_position.read_position(OhHell.from_dict(settings), **given)
    from ...sims.oh_hell.compiled.engine import choose

    return Move(choose(position, player, seed), position.legal())


def _rook_move(settings: Any, given: dict[str, Any], player: Player, seed: int) -> Move:
    if typed.whole_number(given.pop("players", SEATS), "the players") != SEATS:
        raise InputError(f"Rook is for {SEATS} players.")
    given.pop("hands_left", None)  # a game of Rook runs to its target, however many hands that takes
    position = rook_position.read_position(Rook.from_dict(settings), **given)
    from ...sims.rook.compiled.engine import choose

    return Move(choose(position, player, seed), position.legal())
