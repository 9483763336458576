"""What a run's checkpoint must match. One from before a rule or a parameter was added matches a run without it."""

import os
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from typing import Any

from ..sims.core.rules import Rules, spelled, stored_rules
from ..sims.errors import InputError, listing
from ..sims.games import Game, game_of
from ..sims.players.player import Player, identity
from ..sims.running.runner import Runner
from ..sims.storage.checkpoint import Checkpoint
from ..sims.storage.files import FilePath
from . import pace

CheckpointLike = FilePath | Checkpoint | None

PLAYER_FORMAT = "player format"  # the roster's version when the run began
_RULES = "rules", "variants"  # the settings that hold rules
_MOST_CHANGES = 4  # that a refusal names


def for_run(
    runner: Runner, checkpoint: CheckpointLike, command: str, rules: Rules, players: Iterable[Player], **settings: Any
) -> tuple[Runner, tuple[Player, ...]]:
    """The runner, with its sums kept, and the players as the run began with them.

    Call it once all the input is known to be good. A run that is part of another is handed that one's checkpoint.
    """
    people = tuple(players)
    runner = pace.safe_for(people, runner)
    if checkpoint is None:
        return runner, people
    game = game_of(rules)
    run: dict[str, Any] = {"command": command, "game": rules.game, "rules": rules.to_dict()}
    run |= {"players": [*map(identity, people)], **settings, "seed": runner.seed}
    is_part = isinstance(checkpoint, Checkpoint)
    if not isinstance(checkpoint, Checkpoint):
        checkpoint = Checkpoint(checkpoint, run | {PLAYER_FORMAT: game.roster.version})
    people = tuple(game.roster.as_of(player, checkpoint.settings.get(PLAYER_FORMAT, 1)) for player in people)
    if not is_part:
        check_settings(game, checkpoint.path, checkpoint.settings, run | {"players": [*map(identity, people)]})
    return replace(runner, checkpoint=checkpoint), people


def is_of_first_release(path: FilePath | None) -> bool:
    """Whether there is a checkpoint here, and it was begun before players had formats."""
    exists = isinstance(path, str | os.PathLike) and os.path.lexists(path)
    return exists and PLAYER_FORMAT not in Checkpoint(path or "", {}).settings


def check_settings(game: Game[Any], path: FilePath, stored: Mapping[str, Any], wanted: Mapping[str, Any]) -> None:
    others = [key for key in wanted if _plain(game, key, stored.get(key)) != _plain(game, key, wanted[key])]
    if others:
        named = others[:1] if others[0] in ("command", "game") else others
        ruled = [key for key in named if key in _RULES]
        changes = [
            each
            for key in ruled
            for each in _changes(_plain(game, key, stored.get(key)), _plain(game, key, wanted[key]))
        ]
        needed = f", with {listing(list(dict.fromkeys(changes))[:_MOST_CHANGES], 'and')}," if changes else ""
        raise InputError(
            f"The checkpoint {path} is from a run with another setting of {listing(named, 'and')}. Repeat that run's "
            f"command{needed} to go on with it, or choose another file."
        )


def _changes(stored: Any, wanted: Any, key: str = "") -> Iterator[str]:
    """Those that make the wanted rules the stored ones. A later release may read the same command otherwise."""
    if isinstance(stored, dict) and isinstance(wanted, dict):
        for name in sorted(stored.keys() & wanted.keys() - {"preset", "name"}):
            yield from _changes(stored[name], wanted[name], f"{key}.{name}" if key else name)
    elif not key and isinstance(stored, list) and isinstance(wanted, list):
        for one, other in zip(stored, wanted, strict=False):
            yield from _changes(one, other)
    elif key and stored != wanted and not isinstance(stored, dict):
        yield f"`rules.replace({key}={spelled(stored)})`"


def _plain(game: Game[Any], key: str, value: Any) -> Any:
    """A setting in a form that is the same whichever release wrote it."""
    if isinstance(value, list | tuple):
        return [_plain(game, key, item) for item in value]
    if not isinstance(value, dict):
        return value
    if key in _RULES:
        with suppress(InputError):
            return stored_rules(game.rules, value).to_dict()
    absent = 0 if key == "parameters" else None
    return {name: _plain(game, name, item) for name, item in value.items() if item != absent}
