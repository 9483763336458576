"""Seat Rook's players at the engine."""

from collections.abc import Sequence
from functools import lru_cache

from ..engine.lanes import allocate
from ..engine.random_play import NO_WEIGHTS
from ..engine.seats import Lineup, Seat, compiled_seat
from ..engine.table import Game, Table
from ..players import Player
from .kernels import hand, heuristic, random_player
from .kernels.terms import Terms, terms_of
from .rules import Rook

GAME = Game(hand.play_hands, hand.STATE, len(hand.OUTCOME))


def set_table(rules: Rook, people: Sequence[Player]) -> Table:
    terms = terms_of(rules)
    return Table(GAME, terms._asdict(), Lineup(people, lambda player: _seat(player, terms)))


@lru_cache(maxsize=256)
def _seat(player: Player, terms: Terms) -> Seat:
    if player.kind == "random":
        return compiled_seat(hand.STATE, random_player.STAGES, allocate(NO_WEIGHTS))
    return compiled_seat(hand.STATE, heuristic.STAGES, heuristic.weights_for(terms, player.parameters))
