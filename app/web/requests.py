"""What every request has in common. A request names no file."""

from collections.abc import Callable
from typing import Any

from ...sims.core.rules import Rules
from ...sims.errors import InputError, listing
from ...sims.games import GAMES, game_named, game_of
from ...sims.inputs import typed
from ...sims.running.runner import Progress

Request = dict[str, Any]
Work = Callable[[int | None, Progress], Request]  # from the threads that it may use

_COMMON = "game", "rules"


def read(request: object, *keys: str) -> tuple[Rules, Request]:
    """The rules, and whichever of these other keys are given."""
    given = {key: value for key, value in typed.keyed(request, _COMMON + keys, "key").items() if value is not None}
    if "game" not in given:
        raise InputError(f"The request needs the key 'game': {listing(GAMES)}.")
    rules = game_named(given.pop("game")).rules.from_dict(given.pop("rules", {}))
    return rules, given


def quick_players(rules: Rules) -> list[str]:
    """Those that can play thousands of hands while someone waits."""
    return [name for name, style in game_of(rules).roster.styles.items() if style.kind != "expert"]


def quick_player(rules: Rules, name: object) -> str:
    return typed.one_of(name, quick_players(rules), "player")
