"""Turn the rules flags into rules."""

from ...analysis.api.arguments import not_for
from ...sims.core.rules import Rules
from ...sims.errors import InputError
from ...sims.games import game_named
from ...sims.inputs import typed
from ...sims.inputs.settings import read_toml
from ...sims.oh_hell.rules import OhHell
from ...sims.oh_hell.scoring import Scoring
from ...sims.rook.rules import Rook
from ...sims.storage.files import looks_like_file


def rules_from(
    game: str, source: str | None, changes: list[str] | None, scoring: str | None = None, players: str | None = None
) -> Rules:
    kind = game_named(game).rules
    if kind is Rook:
        not_for("Rook", scoring=scoring, players=None if players == str(Rook.players) else players)
        players = None
    flags: list[tuple[str, object]] = []
    if scoring is not None:
        flags.append(("scoring", _scoring_in(scoring) if looks_like_file(scoring) else scoring))
    if players is not None:
        flags.append(("players", players))
    settings: dict[str, object] = {}
    for key, value in [*flags, *map(typed.assignment, changes or [])]:
        if settings.setdefault(typed.slug(key), value) != value:
            raise InputError(f"The rule {key} is set twice, to different values. Keep one.")
    return kind.load(source, **settings)


def _scoring_in(path: str) -> Scoring:
    scoring = OhHell.load(path).scoring
    if not {"scoring", "preset"} & set(map(typed.slug, read_toml(path))):
        raise InputError(f"{path} sets no scoring. Give it a [scoring] table, or use it with --rules.")
    return scoring
