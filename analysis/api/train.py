"""A training run from start to finish: its settings, its checkpoints, the file that it makes, and a final match."""

import os
from concurrent.futures import Executor
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np
from threadpoolctl import threadpool_limits

from ...sims.core.rules import Rules
from ...sims.errors import InputError, not_for, quote
from ...sims.games import GAMES, game_of
from ...sims.inputs import typed
from ...sims.players.player import OWN, Player, PlayerLike, identity, weights_of
from ...sims.players.roster import Roster
from ...sims.running.devices import CPU
from ...sims.running.runner import Progress, Runner
from ...sims.storage.checkpoint import is_saved
from ...sims.storage.files import FilePath, check_writable, looks_like_file, protect
from .. import pace
from ..games import analysis_of
from ..results import Training
from ..training.checkpoint import ENDING, Trainer, TrainingCheckpoint
from .arena import arena

if TYPE_CHECKING:
    from ..training.curriculum import Curriculum

MOST_ROUNDS = 100_000
TUNING_ROUNDS = 40
MOST_TUNING_ROUNDS = 2000
REFINING_ROUNDS = 40
MATCH_GAMES = 5000
_ENDINGS = {"heuristic": ".toml", "strong": ".npz", OWN: ".py"}  # by the kinds that can be trained


def train(
    rules: Rules,
    player: PlayerLike = "strong",
    *,
    out: FilePath,
    rounds: int | str | None = None,
    fresh: bool = False,
    all_rules: bool = False,
    games: int | str = MATCH_GAMES,
    seed: int | str = 0,
    threads: int | str | None = None,
    progress: Progress | None = None,
    device: str = "cpu",
    executor: Executor | None = None,
    checkpoint: FilePath | None = None,
    force: bool = True,
) -> Training:
    """Improve a player under these rules, write it to `out`, and match it against the original over `games` games.

    A `heuristic` or a player of your own has its parameters tuned, and a `strong` goes on learning. With `fresh`, a
    shipped one starts from the untuned parameters, or from nothing.
    With `all_rules` it trains under a spread of the game's rules, as well as these if it
    starts from weights of today's format. A run that was interrupted goes on from its checkpoint, `out` +
    ".checkpoint", when it is called again. A `checkpoint` that is named is kept at the end, and more `rounds` then
    extend a heuristic's tuning. Without `force`, a file at `out` is replaced only if this run wrote it.
    """
    roster = game_of(rules).roster
    runner = Runner.checked(seed, threads, progress, executor, device)
    games = typed.count(games, "the number of games")
    fresh = typed.switch(fresh, "fresh")
    all_rules = typed.switch(all_rules, "all_rules")
    original = roster.player(player)
    _check_trainable(original, fresh)
    tunes = original.kind != "strong"
    out = _checked_out(out, original)
    if (executor or runner.device != CPU) and not tunes:
        raise InputError(
            "Only a heuristic's tuning can use a cluster or a GPU. A strong player learns on one machine's processor."
        )
    runner = pace.safe_for([original], runner)
    if checkpoint is not None and os.path.realpath(checkpoint) == os.path.realpath(out):
        raise InputError("The checkpoint and the new player need different files.")
    check_writable(out)
    kept = TrainingCheckpoint(out + ENDING if checkpoint is None else os.fspath(checkpoint), game_of(rules))
    start = (roster.player("untuned") if tunes else None) if fresh else original
    start = start and roster.as_of(start, kept.version)
    curriculum = analysis_of(rules).curriculum().as_of(kept.version)
    usual = TUNING_ROUNDS if tunes else curriculum.rounds_from_nothing if fresh else REFINING_ROUNDS
    most = MOST_TUNING_ROUNDS if tunes else MOST_ROUNDS
    total = typed.count(usual if rounds is None else rounds, "the number of rounds", most=most)
    studied = _rules_to_study(rules, all_rules, start)
    stored = [each.to_dict() if each else "all" for each in studied]
    chosen = {
        "player": original.kind,
        "start": start and identity(start),
        "rules": stored if len(stored) > 1 else stored[0],
        "rounds": total,
        "seed": runner.seed,
    }
    trainer = _trainer(curriculum, roster, kept.version, studied, start, runner)
    resumed_at = kept.resume(trainer, chosen, out, extends=tunes)
    protect(out, force or kept.has_made(out))
    _work(trainer, kept, range(resumed_at, total), runner)
    is_saved(partial(kept.save, trainer, total, out))
    trained = _kept(trainer.player(), out, chosen)
    match_seed = int(np.random.default_rng([runner.seed, MOST_ROUNDS]).integers(10**9))  # no round has that number
    match = arena(
        rules,
        trained,
        start or original,
        games=games,
        seed=match_seed,
        threads=runner.threads,
        executor=executor,
        device=device,
    )
    if checkpoint is None:
        os.remove(kept.path)
    return Training(
        rules=rules,
        players=match.players,
        all_rules=all_rules,
        start=start,
        player=trained,
        out=out,
        rounds=total,
        resumed_at=resumed_at,
        seed=runner.seed,
        match=match,
    )


def _check_trainable(player: Player, fresh: bool) -> None:
    if player.kind not in _ENDINGS:
        raise InputError(f"{player} cannot be trained. Train heuristic, or strong, whose weights expert uses too.")
    if player.kind == OWN and not player.parameters:
        raise InputError(f"{player} has no PARAMETERS to tune.")
    if player.kind == OWN:
        not_for("a player of your own, which starts from its file's values", fresh=fresh or None)


def _checked_out(out: FilePath, player: Player) -> str:
    ending = _ENDINGS[player.kind]
    kind = "player of your own" if player.kind == OWN else player.kind
    if not looks_like_file(out) or not str(out).lower().endswith(ending):
        raise InputError(f"A trained {kind} is kept in a file named like mine{ending}, not {quote(out)}.")
    if os.path.isdir(out):
        raise InputError(f"{quote(os.fspath(out))} is a folder. Name a file.")
    return os.fspath(out)


def _kept(player: Player, out: str, chosen: dict[str, Any]) -> Player:
    """The player as it is read back from its file."""
    if player.kind != "strong":
        player.save(out)
    else:
        weights_of(player).save(out, player.game, {"trained": chosen})
    return GAMES[player.game].roster.player(Path(out))


def _rules_to_study(rules: Rules, all_rules: bool, start: Player | None) -> list[Rules | None]:
    """None is a spread of all. Weights that have learned those already divide their time with the given ones."""
    if not all_rules:
        return [rules]
    knows_all = start is not None and start.kind == "strong" and weights_of(start).version > 1
    return [None, rules] if knows_all else [None]


def _trainer(
    curriculum: "Curriculum",
    roster: Roster,
    version: int,
    rules: list[Rules | None],
    start: Player | None,
    runner: Runner,
) -> Trainer:
    if start and start.kind != "strong":
        from ..training.tuning import Tuner

        return Tuner(roster, version, start, partial(curriculum.tuning_contest, rules[0]), runner)
    from ..training.learning import Learner

    return Learner(curriculum, roster, weights_of(start) if start else None, rules, runner)


def _work(trainer: Trainer, checkpoint: TrainingCheckpoint, rounds: range, runner: Runner) -> None:
    checkpoint.save(trainer, rounds.start)  # so that a place that cannot be written is refused before any work
    runner.report(rounds.start, rounds.stop)
    # The cores are already busy making samples, and sums that are split over threads would depend on their number.
    with threadpool_limits(1, "blas"):
        for first in rounds[:: trainer.epoch]:
            trainer.work(epoch := range(first, min(first + trainer.epoch, rounds.stop)), rounds.stop)
            is_saved(partial(checkpoint.save, trainer, epoch.stop))
