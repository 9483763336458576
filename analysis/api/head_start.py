"""The head start that gives a weaker player, or side, an even chance."""

from concurrent.futures import Executor

from ...sims.core.rules import Rules
from ...sims.games import game_of, seated
from ...sims.inputs import typed
from ...sims.players.player import PlayerLike, TableLike
from ...sims.running.runner import Progress, Runner
from .. import pace
from ..checkpoints import CheckpointLike, for_run
from ..studies.results import HeadStart

USUAL_GAMES = 4000


def find_head_start(
    rules: Rules,
    *,
    player: PlayerLike = "heuristic",
    table: TableLike = "strong",
    games: int | str | None = None,
    seed: int | str = 0,
    threads: int | str | None = None,
    progress: Progress | None = None,
    device: str = "cpu",
    executor: Executor | None = None,
    checkpoint: CheckpointLike = None,
) -> HeadStart:
    """The points that `player` must start on to win a fair share of the games at this `table`.

    It takes the first place at the table, and any partner's. Everyone knows the scores, and plays to them. Each head
    start that is tried gets so many `games`, and the one that is found is then checked on as many fresh ones.
    """
    game = game_of(rules)
    helped = game.roster.player(player)
    people = [other if place % game.sides(rules) else helped for place, other in enumerate(seated(rules, table))]
    runner = Runner.checked(seed, threads, progress, executor, device)
    count = typed.count(pace.usual_games(people, USUAL_GAMES) if games is None else games, "the number of games")
    runner, begun = for_run(runner, checkpoint, "study head-start", rules, people)
    from ..studies.head_start import found

    return found(rules, begun, count, runner)
