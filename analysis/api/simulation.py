"""Play many hands or whole games."""

from __future__ import annotations

import os
from collections.abc import Callable, Mapping
from concurrent.futures import Executor
from contextlib import ExitStack
from dataclasses import replace
from itertools import combinations
from typing import TYPE_CHECKING, Any

from ...sims.core.rules import Rules
from ...sims.errors import InputError
from ...sims.games import seated
from ...sims.players.player import Player, TableLike
from ...sims.running.runner import Progress, Runner
from ...sims.storage.files import FilePath, check_writable, write_atomically
from .. import pace
from ..checkpoints import CheckpointLike, for_run
from ..games import analysis_of
from ..results import Simulation
from ..rows import FORMAT, check_rows_file, frame_of, rows_file
from .arguments import Trials, hands_or_games

if TYPE_CHECKING:
    import pandas as pd

    from ...sims.play.trials import Play
    from ...sims.records.rows import Chunk

USUAL_HANDS = 1_000_000
USUAL_HANDS_IN_A_FRAME = 100_000
MOST_ROWS_IN_A_FRAME = 20_000_000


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
    rows: FilePath | None = None,
) -> Simulation:
    """Play `hands` single hands, a million by default, or else `games` whole games.

    `cards` and `trump` pick the single hand, where hands differ: by default, the largest, with the rules' trumps.
    `table` names one player for every seat, or one a seat. `progress` is called with the count done and the total.
    Hands are played on the `device`, "cpu" or "cuda", here or by any `executor`. They are kept in any `checkpoint`
    file, from which the same call goes on.
    With `record`, every bid and card is also written to that file, for `review`: by default, of one game.
    With `rows`, a row for each seat of each hand is streamed to that .csv or .parquet file: see `simulate_rows`.
    """
    people = seated(rules, table)
    runner = Runner.checked(seed, threads, progress, executor, device)
    if record is not None and hands is games is cards is trump is None:
        games = 1
    usual = pace.usual_hands(people, USUAL_HANDS) if record is None else 1
    trials = hands_or_games(rules, hands, games, cards, trump, usual)
    if record is not None:
        check_writable(record)
    if rows is not None:
        check_rows_file(rows)
    _check_apart({"record": record, "rows": rows, "checkpoint": checkpoint})
    runner, people = for_run(runner, checkpoint, "simulate", rules, people, **trials.stored)
    if record is None and rows is None:
        return analysis_of(rules).simulate(rules, trials.each, people, trials.size, runner, None)
    from ...sims.records.writing import Recorder

    recorder = None if record is None else Recorder(rules, trials.size)
    play: Play | None = recorder.play if recorder else None
    runner = replace(runner, executor=None)  # every hand is needed, so all are played here and now
    if runner.checkpoint:
        runner.checkpoint.resumes = False
    with ExitStack() as stack:
        if rows is not None:
            add = stack.enter_context(rows_file(rows, _source(rules, people, runner)))
            play, runner = _keeping_rows(rules, people, runner, add, play)
        result = analysis_of(rules).simulate(rules, trials.each, people, trials.size, runner, play)
    if record is not None and recorder:
        write_atomically(record, recorder.text(people, runner.seed, result.hands, games=trials.each.is_game))
    return result


def simulate_rows(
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
) -> pd.DataFrame:
    """The hands that `simulate` plays with the same arguments, 100,000 by default, as a row for each seat of each.

    The columns include `deal`, `seat`, `player`, `hand`, `trumps_held`, `bid`, `made` and `score`, and whole games add
    `game`, `round` and `person`. The frame's `attrs` has the rules, the players and the seed.
    """
    import pandas as pd

    people = seated(rules, table)
    runner = pace.safe_for(people, Runner.checked(seed, threads, progress, device=device))
    trials = hands_or_games(rules, hands, games, cards, trump, pace.usual_hands(people, USUAL_HANDS_IN_A_FRAME))
    _check_fits_in_memory(rules, trials)
    frames: list[pd.DataFrame] = []
    play, runner = _keeping_rows(rules, people, runner, lambda chunk: frames.append(frame_of(chunk)), None)
    analysis_of(rules).simulate(rules, trials.each, people, trials.size, runner, play)
    frame = pd.concat(frames, ignore_index=True)
    frame.attrs.update(_source(rules, people, runner))
    return frame


def _check_apart(files: Mapping[str, object]) -> None:
    paths = {name: os.path.realpath(path) for name, path in files.items() if isinstance(path, str | os.PathLike)}
    for one, other in combinations(paths, 2):
        if paths[one] == paths[other]:
            raise InputError(f"`{one}` and `{other}` name the same file. Give each its own.")


def _check_fits_in_memory(rules: Rules, trials: Trials) -> None:
    from ...sims.play.engine import engine_of

    if (
        size := trials.size * engine_of(rules).stakes(rules, trials.each).length * rules.players
    ) > MOST_ROWS_IN_A_FRAME:
        raise InputError(
            f"That is about {size:,} rows: the limit for a frame is {MOST_ROWS_IN_A_FRAME:,}. Ask for fewer, or have "
            "simulate stream them to a file with `rows`."
        )


def _source(rules: Rules, people: tuple[Player, ...], runner: Runner) -> dict[str, Any]:
    players = [person.name for person in people]
    return {"format": FORMAT, "game": rules.game, "rules": rules.to_dict(), "players": players, "seed": runner.seed}


def _keeping_rows(
    rules: Rules, people: tuple[Player, ...], runner: Runner, add: Callable[[Chunk], None], recorded: Play | None
) -> tuple[Play, Runner]:
    """The rows are handed on as the runner counts their hands, so the two always agree, even in a run cut short."""
    from ...sims.records.rows import RowKeeper

    keeper = RowKeeper(rules, people, add, recorded)

    def progress(done: int, total: int) -> None:
        keeper.release(done)
        if runner.progress:
            runner.progress(done, total)

    return keeper.play, replace(runner, progress=progress)
