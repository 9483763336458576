"""One player's move in one position, for other programs."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from ..sims import typed
from ..sims.errors import InputError, quote
from ..sims.games import game_named
from ..sims.oh_hell.position import read_position
from ..sims.oh_hell.rules import OhHell
from ..sims.players import Player, PlayerLike
from ..sims.runner import Runner

_COMMON_KEYS = ("game", "rules", "seat", "hand", "plays", "trump", "scores", "hands_left")
_OH_HELL_KEYS = (*_COMMON_KEYS, "players", "cards", "turn_up", "bids")


class Move(NamedTuple):
    action: Any  # a bid or a card
    legal: list[Any]

    def to_dict(self) -> dict[str, Any]:
        return self._asdict()


def choose_move(position: Mapping[str, Any], player: PlayerLike = "heuristic", *, seed: int | str = 0) -> Move:
    """What a player does in a position, given with the keys of a line for `tricklab bot`."""
    seed = Runner.checked(seed).seed
    if not isinstance(position, Mapping):
        raise InputError(f'A position is an object with keys such as "game" and "hand", not {quote(position)}.')
    given = {key: value for key, value in typed.keyed(position, _OH_HELL_KEYS, "key").items() if value is not None}
    for key in ("game", "hand"):
        if key not in given:
            raise InputError(f"The position needs the key {key!r}.")
    game = game_named(given.pop("game"))
    settings = given.pop("rules", {})
    settings = {"preset": settings} if isinstance(settings, str) else settings
    return _oh_hell_move(
        OhHell.from_dict(_with_players(settings, given.pop("players", None))), given, game.roster.player(player), seed
    )


def _with_players(settings: Any, players: object) -> Any:
    if players is None or not isinstance(settings, Mapping):
        return settings
    stated = [value for key, value in settings.items() if isinstance(key, str) and typed.slug(key) == "players"]
    if stated and str(stated[0]) != str(players):
        raise InputError(f"The position has {quote(players)} players, but its rules have {quote(stated[0])}.")
    return settings if stated else {**settings, "players": players}


def _oh_hell_move(rules: OhHell, given: dict[str, Any], player: Player, seed: int) -> Move:
    position = read_position(rules, **given)
    from ..sims.oh_hell.situation import Situation

    return Move(Situation(position, [player] * rules.players).choice(seed), position.legal())
