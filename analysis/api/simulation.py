"""Play many hands or whole games."""

from concurrent.futures import Executor
from typing import Any

from ...sims.core.rules import Rules
from ...sims.errors import InputError
from ...sims.games import GAMES
from ...sims.players.player import TableLike
from ...sims.records.lines import MOST_HANDS
from ...sims.rook.rules import Rook
from ...sims.running.runner import Progress, Runner
from ...sims.storage.files import FilePath, check_writable, write_atomically
from .. import pace
from ..checkpoints import CheckpointLike, for_run
from .arguments import hands_or_games, known_rules, played

USUAL_HANDS = 1_000_000


def simulate(
    rules: Rules,
    *,
    hands: int | str | None = None,
    games: int | str | None = None,
    cards: int | str | None = None,
    trump: str | None = None,
    table: TableLike = "heuristic",
    seed: int | str = 0,
    threads: int | str | None = None,
    progress: Progress | None = None,
    device: str = "cpu",
    executor: Executor | None = None,
    checkpoint: CheckpointLike = None,
    record: FilePath | None = None,
) -> Any:
    """Play `hands` single hands, a million by default, or else `games` whole games.

    `cards` and `trump` are for single hands of Oh Hell: by default, the schedule's largest hand with the rules' trumps.
    `table` names one player for every seat, or one a seat. `progress` is called with the count done and the total.
    Hands are played on the `device`, "cpu" or "cuda", here or by any `executor`. They are kept in any `checkpoint`
    file, from which the same call goes on.
    With `record`, every bid and card is also written to that file, for `review`: by default, of one game.
    The result is an OhHellHands, OhHellGames, RookHands or RookGames.
    """
    rules = known_rules(rules)
    people = GAMES[rules.game].roster.table(table, rules.players)
    runner = Runner.checked(seed, threads, progress, executor, device)
    games = 1 if record is not None and hands is games is cards is trump is None else games
    count, round_ = hands_or_games(
        rules, hands, games, cards, trump, pace.usual_hands(people, USUAL_HANDS) if record is None else 1
    )
    runner = for_run(runner, checkpoint, "simulate", rules, people, **played(round_, games))

    # Each game's engine is loaded only once the input is known to be good.
    if record is not None:
        check_writable(record)
        if count > MOST_HANDS:
            raise InputError(f"A record holds at most {MOST_HANDS:,} hands. Ask for fewer.")
        from ...sims.records.writing import record_of

        write_atomically(record, record_of(rules, round_, people, runner.seed, count, games is not None))
    if isinstance(rules, Rook):
        from ..rook import simulation as rook

        return (rook.simulate_hands if games is None else rook.simulate_games)(rules, people, count, runner)
    from ..oh_hell import simulation as oh_hell

    if round_ is None:
        return oh_hell.simulate_games(rules, people, count, runner)
    return oh_hell.simulate_hands(rules, round_, people, count, runner)
