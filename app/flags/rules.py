"""Turn the rules flags into rules."""

from typing import Any

from ...sims.core.rules import Rules
from ...sims.errors import InputError, not_for
from ...sims.games import Game, game_named
from ...sims.inputs import typed
from ...sims.inputs.settings import read_toml
from ...sims.storage.files import looks_like_file


def rules_from(
    game: str, source: str | None, changes: list[str] | None, scoring: str | None = None, players: str | None = None
) -> Rules:
    known = game_named(game)
    rules: Rules = known.rules.load(source, **changes_from(known, changes, scoring, players))
    return rules


def changes_from(
    known: Game[Any], changes: list[str] | None, scoring: str | None, players: str | None = None
) -> dict[str, object]:
    flags = [*known.table_size(players).items()] if players is not None else []
    if not known.scorings:
        not_for(known.title, scoring=scoring)
    if scoring is not None:
        flags.append(("scoring", _scoring_in(known, scoring) if looks_like_file(scoring) else scoring))
    settings: dict[str, object] = {}
    for key, value in [*flags, *map(typed.assignment, changes or [])]:
        if settings.setdefault(typed.slug(key), value) != value:
            raise InputError(f"The rule {key} is set twice, to different values. Keep one.")
    return settings


def _scoring_in(game: Game[Any], path: str) -> object:
    scoring = game.rules.load(path).scoring
    if not {"scoring", "preset"} & set(map(typed.slug, read_toml(path))):
        raise InputError(f"{path} sets no scoring. Give it a [scoring] table, or use it with --rules.")
    return scoring
