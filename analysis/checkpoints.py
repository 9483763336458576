"""What a run's checkpoint must match."""

from collections.abc import Iterable
from typing import Any

from ..sims.core.rules import Rules
from ..sims.players.player import Player, identity
from ..sims.running.runner import Runner
from ..sims.storage.checkpoint import Checkpoint
from ..sims.storage.files import FilePath
from . import pace

CheckpointLike = FilePath | Checkpoint | None


def for_run(
    runner: Runner, checkpoint: CheckpointLike, command: str, rules: Rules, players: Iterable[Player], **settings: Any
) -> Runner:
    """The runner, made safe for these players, with its sums kept. Call it once all the input is known to be good."""
    people = list(players)
    return pace.safe_for(people, runner).keeping(
        checkpoint,
        command=command,
        game=rules.game,
        rules=rules.to_dict(),
        players=[*map(identity, people)],
        **settings,
    )
