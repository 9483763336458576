"""Play many hands or whole games."""

import os
from concurrent.futures import Executor
from dataclasses import replace

from ...sims.core.rules import Rules
from ...sims.errors import InputError
from ...sims.games import seated
from ...sims.players.player import TableLike
from ...sims.running.runner import Progress, Runner
from ...sims.storage.files import FilePath, check_writable, write_atomically
from .. import pace
from ..checkpoints import CheckpointLike, for_run
from ..games import analysis_of
from ..results import Simulation
from .arguments import hands_or_games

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
) -> Simulation:
    """Play `hands` single hands, a million by default, or else `games` whole games.

    `cards` and `trump` pick the single hand, where hands differ: by default, the largest, with the rules' trumps.
    `table` names one player for every seat, or one a seat. `progress` is called with the count done and the total.
    Hands are played on the `device`, "cpu" or "cuda", here or by any `executor`. They are kept in any `checkpoint`
    file, from which the same call goes on.
    With `record`, every bid and card is also written to that file, for `review`: by default, of one game.
    """
    people = seated(rules, table)
    runner = Runner.checked(seed, threads, progress, executor, device)
    if record is not None and hands is games is cards is trump is None:
        games = 1
    usual = pace.usual_hands(people, USUAL_HANDS) if record is None else 1
    trials = hands_or_games(rules, hands, games, cards, trump, usual)
    if record is not None:
        check_writable(record)
        if isinstance(checkpoint, str | os.PathLike) and os.path.realpath(checkpoint) == os.path.realpath(record):
            raise InputError("`record` and `checkpoint` name the same file. Give each its own.")
    runner, people = for_run(runner, checkpoint, "simulate", rules, people, **trials.stored)
    if record is None:
        return analysis_of(rules).simulate(rules, trials.each, people, trials.size, runner, None)
    from ...sims.records.writing import Recorder

    recorder = Recorder(rules, trials.size)
    runner = replace(runner, executor=None)  # a record needs every hand, so all are played here and now
    if runner.checkpoint:
        runner.checkpoint.resumes = False
    result = analysis_of(rules).simulate(rules, trials.each, people, trials.size, runner, recorder.play)
    write_atomically(record, recorder.text(people, runner.seed, result.hands, games=trials.each.is_game))
    return result
