"""The public function that only Rook has."""

from collections.abc import Iterable
from typing import Any

from ...sims.core.rules import Rules, expect
from ...sims.errors import InputError
from ...sims.games import game_of
from ...sims.inputs.cards import Cards
from ...sims.players.player import TableLike
from ...sims.rook.game import ROOK_GAME
from ...sims.rook.ideas import read_idea
from ...sims.rook.position import read_position
from ...sims.rook.rules import Rook
from ...sims.running.runner import Progress, Runner
from ...sims.storage.files import FilePath
from ..api.advice import Options
from .results import NestAdvice


def advise_nest(
    rules: Rules,
    hand: Cards,
    *,
    auction: str | Iterable[int | str] | None = None,
    trump: str | None = None,
    discards: Cards | None = None,
    keep: Cards | None = None,
    scores: str | Iterable[float] | None = None,
    hands_left: int | str | None = None,
    table: TableLike = "strong",
    deals: int | str | None = None,
    precision: float | str | None = None,
    seed: int | str = 0,
    threads: int | str | None = None,
    progress: Progress | None = None,
    device: str = "cpu",
    checkpoint: FilePath | None = None,
) -> NestAdvice:
    """Choose trumps and discards for the winner of a Rook `auction`, whose `hand` includes the nest.

    `trump`, `discards` and `keep` give all or part of an idea of your own, whose best form is valued too. `deals` or
    `precision` is the effort spent on confirming the best few choices. With `scores`, the aim is to win the game.
    """
    if game_of(rules) is not ROOK_GAME:
        raise InputError("Only Rook has a nest.")
    options = Options(
        rules, table, deals, precision, Runner.checked(seed, threads, progress, device=device), checkpoint
    )
    position = read_position(expect(Rook, rules), hand, auction=auction, scores=scores, wanted="nest")
    own = read_idea(position.rules, position.hand, trump, discards, keep)
    query: Any = options.query(position, scores, hands_left, own=own)
    from .nest import on_nest

    return on_nest(query, own)
