"""What a run's checkpoint must match."""

from collections.abc import Iterable
from typing import Any

from ..sims.files import FilePath
from ..sims.journal import Journal
from ..sims.players import Player, identity
from ..sims.rules import Rules
from ..sims.runner import Runner
from . import pace

Checkpoint = FilePath | Journal | None


def for_run(
    runner: Runner, checkpoint: Checkpoint, command: str, rules: Rules, players: Iterable[Player], **settings: Any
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
