"""One player's move in one position, for other programs."""

from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

from ...sims.errors import InputError, quote
from ...sims.games import GAMES, Game, game_named
from ...sims.inputs import typed
from ...sims.players.player import PlayerLike
from ...sims.running.runner import Runner

_COMMON_KEYS = ("game", "rules", "players", "seat", "hand", "plays", "trump", "scores", "hands_left", "legal")


class Move(NamedTuple):
    action: Any  # a bid, "pass", a card, or an exchange: {"discards": [...], "trump": ...}
    legal: Any  # a list of the same; for an exchange, what may be chosen from

    def to_dict(self) -> dict[str, Any]:
        return self._asdict()


def choose_move(position: Mapping[str, Any], player: PlayerLike = "heuristic", *, seed: int | str = 0) -> Move:
    """What a player does in a position, given with the keys of a line for the bot."""
    seed = Runner.checked(seed).seed
    if not isinstance(position, Mapping):
        raise InputError(f'A position is an object with keys such as "game" and "hand", not {quote(position)}.')
    every_key = _keys_of(GAMES.values())
    given = {key: value for key, value in typed.keyed(position, every_key, "key").items() if value is not None}
    for key in ("game",) if "seen" in given else ("game", "hand"):
        if key not in given:
            raise InputError(f"The position needs the key {key!r}.")
    game = game_named(given.pop("game"))
    given = typed.keyed(given, _keys_of([game]), f"{game.rules.game} key")
    given.pop("legal", None)  # a Python player is given this key, and may pass its position on
    mover = game.roster.player(player)
    rules = game.rules.from_dict(_settings(game, given.pop("rules", {}), given.pop("players", None)))
    read = game.read_position(rules, **given)
    from ...sims.play.python_players import move_in

    return Move(move_in(read, mover, seed), read.legal())


def _keys_of(games: Iterable[Game[Any]]) -> list[str]:
    own = (key for game in games for keys in game.phases.values() for key in keys)
    return list(dict.fromkeys([*_COMMON_KEYS, *own]))


def _settings(game: Game[Any], settings: Any, players: object) -> Any:
    """The position's rules, with its number of players."""
    if players is None or not isinstance(settings, Mapping | str):
        return settings
    settings = {"preset": settings} if isinstance(settings, str) else settings
    stated = [value for key, value in settings.items() if isinstance(key, str) and typed.slug(key) == "players"]
    if stated and str(stated[0]) != str(players):
        raise InputError(f"The position has {quote(players)} players, but its rules have {quote(stated[0])}.")
    return settings if stated else {**settings, **game.table_size(players)}
