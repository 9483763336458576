"""Seat Oh Hell's players at the engine."""

from collections.abc import Sequence
from functools import lru_cache

from ..engine.lanes import allocate
from ..engine.random_play import NO_WEIGHTS
from ..engine.seats import Lineup, Seat, compiled_seat
from ..engine.table import Game, Table
from ..players import Player
from .kernels import hand, heuristic, random_player
from .kernels.terms import Terms, merits, terms_of
from .rules import OhHell, Round
from .scoring import ScoreTable

GAME = Game(hand.play_hands, hand.STATE, len(hand.OUTCOME))


def set_table(
    rules: OhHell, round_: Round, people: Sequence[Player], turn_up: str | None = None, hands_left: int = 0
) -> Table:
    terms, table = terms_of(rules, round_, turn_up), merits(rules, round_.cards)
    lineup = Lineup(people, lambda player: _seat(player, terms, table))
    return Table(GAME, terms._asdict() | {"hands_left": hands_left}, lineup)


@lru_cache(maxsize=256)
def _seat(player: Player, terms: Terms, table: ScoreTable) -> Seat:
    if player.kind == "random":
        return compiled_seat(hand.STATE, random_player.STAGES, allocate(NO_WEIGHTS))
    return compiled_seat(hand.STATE, heuristic.STAGES, heuristic.weights_for(terms, table, player.parameters))
