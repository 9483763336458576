"""What a player's parameters are worth: over a range of one or two, or all of them ranked.

The varied `player` takes each side of the `table` in turn, on the same deals for every value.
See `simulate` for `hands`, `games`, `cards` and `trump`.
"""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from concurrent.futures import Executor
from decimal import Decimal
from math import prod
from typing import TYPE_CHECKING, Any

from ...sims.core.rules import Rules
from ...sims.errors import InputError, quote
from ...sims.games import game_of, seated
from ...sims.inputs import typed
from ...sims.players.parameter import Parameter
from ...sims.players.player import Player, PlayerLike, TableLike, parameters_of
from ...sims.running.runner import Progress, Runner
from .. import pace
from ..checkpoints import CheckpointLike, for_run
from ..studies.results import Ranking, Sweep
from .arguments import Trials, hands_or_games

if TYPE_CHECKING:
    from ..studies.parameters import Bench

USUAL_HANDS = 50_000
USUAL_HANDS_TO_RANK = 20_000
MOST_VALUES = 201
MOST_POINTS = 2500


def sweep(
    rules: Rules,
    vary: Mapping[str, str | Iterable[float]],
    *,
    player: PlayerLike = "heuristic",
    table: TableLike = "heuristic",
    hands: int | str | None = None,
    games: int | str | None = None,
    cards: int | str | None = None,
    trump: str | None = None,
    seed: int | str = 0,
    threads: int | str | None = None,
    progress: Progress | None = None,
    device: str = "cpu",
    executor: Executor | None = None,
    checkpoint: CheckpointLike = None,
) -> Sweep:
    """The edge and the bid success at each value of one or two parameters.

    `vary` has each parameter's values, as a list or as `"FROM:TO:STEP"`: `{"optimism": "-1:1:0.25"}`.
    """
    varied, known = _varied(rules, player)
    values = {name: _values(known[name], given) for name, given in typed.keyed(vary, known, "parameter").items()}
    if not 1 <= len(values) <= 2:
        raise InputError(f"Give `vary` one or two parameters, not {len(values)}.")
    if (size := prod(map(len, values.values()))) > MOST_POINTS:
        raise InputError(f"That is {size:,} points: the limit is {MOST_POINTS:,}. Take larger steps.")
    runner = Runner.checked(seed, threads, progress, executor, device)
    people = varied, *seated(rules, table)
    trials = hands_or_games(rules, hands, games, cards, trump, pace.usual_hands(people, USUAL_HANDS))
    bench, runner = _bench(rules, people, trials, runner, checkpoint, "sweep", vary=[*values.items()])
    from ..studies.parameters import swept

    return swept(bench, values, runner)


def rank_parameters(
    rules: Rules,
    *,
    player: PlayerLike = "heuristic",
    table: TableLike = "heuristic",
    hands: int | str | None = None,
    games: int | str | None = None,
    cards: int | str | None = None,
    trump: str | None = None,
    seed: int | str = 0,
    threads: int | str | None = None,
    progress: Progress | None = None,
    device: str = "cpu",
    executor: Executor | None = None,
    checkpoint: CheckpointLike = None,
) -> Ranking:
    """Every parameter, by how much the edge changes when it moves a quarter of its range."""
    runner = Runner.checked(seed, threads, progress, executor, device)
    people = _varied(rules, player)[0], *seated(rules, table)
    trials = hands_or_games(rules, hands, games, cards, trump, pace.usual_hands(people, USUAL_HANDS_TO_RANK))
    bench, runner = _bench(rules, people, trials, runner, checkpoint, "study parameters")
    from ..studies.parameters import ranked

    return ranked(bench, runner)


def _varied(rules: Rules, player: PlayerLike) -> tuple[Player, dict[str, Parameter]]:
    if not (varied := game_of(rules).roster.player(player)).parameters:
        raise InputError(f"The player {varied} has no parameters to vary. Try heuristic.")
    return varied, {each.name: each for each in parameters_of(varied)}


def _values(parameter: Parameter, given: object) -> list[float]:
    def read(value: object) -> float:
        return typed.real_number(value, f"each value of {parameter.name}", parameter.low, parameter.high)

    if isinstance(given, str) and ":" in given:
        if len(parts := given.split(":")) != 3:
            raise InputError(f"Give a range as FROM:TO:STEP, such as 0:1:0.1, not {quote(given)}.")
        step = typed.real_number(parts[2], "the step", -1e9, 1e9)
        first, last, size = (Decimal(str(each)) for each in (read(parts[0]), read(parts[1]), abs(step)))
        if not size or abs(last - first) / size >= MOST_VALUES:
            raise InputError(f"The step in {quote(given)} is too small: a parameter may have {MOST_VALUES} values.")
        way = size if last > first else -size
        return sorted(float(first + way * place) + 0.0 for place in range(int(abs(last - first) // size) + 1))
    listed = [given] if isinstance(given, int | float) else typed.items(given, f"the values of {parameter.name}")
    if not 1 <= len(values := sorted(set(map(read, listed)))) <= MOST_VALUES:
        raise InputError(f"Give {parameter.name} from 1 to {MOST_VALUES} values, not {len(values)}.")
    return values


def _bench(
    rules: Rules,
    people: Sequence[Player],
    trials: Trials,
    runner: Runner,
    kept: CheckpointLike,
    command: str,
    **settings: Any,
) -> tuple[Bench, Runner]:
    """The varied player comes first."""
    runner, (player, *table) = for_run(runner, kept, command, rules, people, **trials.stored, **settings)
    from ..contests.duplicate import Contest
    from ..studies.parameters import Bench

    return Bench(Contest(rules, trials.each), game_of(rules).roster, player, tuple(table), trials.size), runner
