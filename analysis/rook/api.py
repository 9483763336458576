"""The public function that only Rook has."""

from collections.abc import Iterable
from functools import partial
from typing import Any

from ...sims.core.rules import Rules, expect
from ...sims.errors import InputError, not_for
from ...sims.games import game_of
from ...sims.inputs import typed
from ...sims.inputs.cards import Cards
from ...sims.play.hand_classes import position_of_class
from ...sims.players.player import TableLike
from ...sims.rook.cards import read_cards
from ...sims.rook.game import ROOK_GAME
from ...sims.rook.ideas import Idea, read_idea
from ...sims.rook.position import read_position
from ...sims.rook.rules import Rook, read_trump
from ...sims.running.runner import Progress, Runner
from ...sims.storage.files import FilePath
from ..advice.classes import for_class
from ..advice.effort import Effort
from ..api.advice import Options
from .results import NestAdvice


def advise_nest(
    rules: Rules,
    hand: Cards,
    *,
    auction: str | Iterable[int | str] | None = None,
    face_up: str | None = None,
    trump: str | None = None,
    discards: Cards | None = None,
    keep: Cards | None = None,
    scores: str | Iterable[float] | None = None,
    hands_left: int | str | None = None,
    table: TableLike | None = None,
    opponents: TableLike | None = None,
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
    Where trumps are named first, a hand without the nest gets advice on them, and one with it needs the `trump` named.
    """
    if game_of(rules) is not ROOK_GAME:
        raise InputError("Only Rook has a nest.")
    runner = Runner.checked(seed, threads, progress, device=device)
    options = Options(rules, table, opponents, Effort.checked(deals, precision), runner, checkpoint)
    rook = expect(Rook, rules)
    held = read_cards(hand, small=True)
    discards, keep, auction, scores = map(typed.kept, (discards, keep, auction, scores))
    named = trump if rook.trumps_first and len(held) > rook.hand_size else None
    given = {"auction": auction, "face_up": face_up, "trump": named, "scores": scores, "hands_left": hands_left}
    read = partial(read_position, rook, **given, wanted="nest")
    position = position_of_class(rook, held, given | {"discards": discards, "keep": keep}, read)
    if position.phase == "trump":
        not_for("naming trumps before the nest is seen", discards=discards, keep=keep)
        own = None if trump is None else Idea(read_trump(rook, trump))
    else:
        own = None if named and discards is keep is None else read_idea(rook, position.hand, trump, discards, keep)
    query: Any = options.query(position, scores, hands_left, own=own)
    from .nest import on_nest

    return for_class(on_nest(query, own), position.small)
