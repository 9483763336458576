"""Compare scorings, presets or house rules."""

from collections.abc import Iterable, Mapping
from concurrent.futures import Executor

from ...sims.core.rules import Rules, house_rules, label_of
from ...sims.errors import InputError, quote
from ...sims.games import game_of
from ...sims.inputs import typed
from ...sims.players.player import PlayerLike
from ...sims.running.runner import Progress, Runner
from .. import pace
from ..checkpoints import PLAYER_FORMAT, CheckpointLike, for_run
from ..games import analysis_of
from ..studies.results import VariantComparison

USUAL_GAMES = 5000
MOST_VARIANTS = 32
MOST_NAME = 200


def compare(
    variants: Iterable[Rules] | Mapping[str, Rules],
    *,
    games: int | str | None = None,
    stronger: PlayerLike = "strong",
    weaker: PlayerLike = "heuristic",
    other_pairs: bool = True,
    seed: int | str = 0,
    threads: int | str | None = None,
    progress: Progress | None = None,
    device: str = "cpu",
    executor: Executor | None = None,
    checkpoint: CheckpointLike = None,
) -> VariantComparison:
    """Play whole games under each of several rules, on shared deals, with players who adapt to each.

    Give a list of rules, which are named by how they differ, or a dictionary from names to rules. The first is the
    baseline of the differences. `skill` is how often one `stronger` player, or one side, beats `weaker` ones. It is
    measured again with some `other_pairs`, `club` among them, to see whether the ranking depends on the pair.
    """
    named = _named(variants)
    first, *others = named.values()
    roster = game_of(first).roster
    players = roster.player(stronger), roster.player(weaker)
    runner = Runner.checked(seed, threads, progress, executor, device)
    count = typed.count(pace.usual_games(players, USUAL_GAMES) if games is None else games, "the number of games")
    runner, pair = for_run(runner, checkpoint, "compare", first, players, variants=[each.to_dict() for each in others])
    from ..studies.pairs import beside
    from ..studies.variants import compared

    # The checkpoint of a report that the first release began has no place for their sums.
    has_room = runner.checkpoint is None or PLAYER_FORMAT in runner.checkpoint.settings
    chosen = pair[0], pair[1]
    pairs = [chosen, *beside(chosen)] if typed.switch(other_pairs, "other_pairs") and has_room else [chosen]
    return compared(named, pairs, count, runner, analysis_of(first).own_measures())


def _named(variants: object) -> dict[str, Rules]:
    if isinstance(variants, Rules | str):
        raise InputError("Give the variants as a list of rules: [rules, rules.replace(...)].")
    given = variants.values() if isinstance(variants, Mapping) else variants
    listed = typed.items(given, "the variants")
    games = set(map(game_of, listed))
    if not 2 <= len(listed) <= MOST_VARIANTS:
        raise InputError(f"Compare from 2 to {MOST_VARIANTS} variants, not {len(listed)}.")
    if len(games) > 1:
        raise InputError("The variants must all be of one game.")
    names = list(variants) if isinstance(variants, Mapping) else _differences(listed)
    for name in names:
        if not (isinstance(name, str) and name.strip() and name.isprintable() and len(name) <= MOST_NAME):
            raise InputError(f"A variant's name must be 1 to {MOST_NAME} printable characters, not {quote(name)}.")
    return dict(zip(told_apart(names), listed, strict=True))


def told_apart(names: list[str]) -> list[str]:
    """A name that comes again is numbered."""
    found: list[str] = []
    for name in names:
        numbered = (f"{name} #{number}" if number > 1 else name for number in range(1, len(names) + 2))
        found.append(next(each for each in numbered if each not in found))
    return found


def _differences(listed: list[Rules]) -> list[str]:
    if len({each.preset for each in listed}) > 1:
        return [str(each)[:MOST_NAME] for each in listed]
    values = [{rule.key: label_of(each, rule.key) for rule in house_rules(each)} for each in listed]
    keys = [key for key in values[0] if len({each[key] for each in values}) > 1]
    return [
        ", ".join(each[key] if key == "scoring" else f"{key}={each[key]}" for key in keys)[:MOST_NAME] or rules.preset
        for each, rules in zip(values, listed, strict=True)
    ]
