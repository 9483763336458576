"""Seat Rook's players at the engine."""

from collections.abc import Callable, Sequence
from functools import lru_cache

from ...engine.seats import Lineup, Seat, bidding_by, compiled_seat
from ...engine.table import CompiledGame, Table
from ...players.player import IN_PYTHON, Player, bids_least
from ..rules import Rook
from . import hand, heuristic, random_player, strong
from .terms import Terms, terms_of

_KINDS = {"random": random_player, "heuristic": heuristic, "strong": strong}
GAME = CompiledGame(hand.play_hands, hand.STATE, len(hand.OUTCOME), _KINDS, hand.bid_least, __name__)


def set_table(rules: Rook, people: Sequence[Player], host: Callable[[Player], Seat] | None = None) -> Table:
    """`host` seats the players that are not compiled."""
    terms = terms_of(rules)

    def prepare(player: Player) -> Seat:
        seat = host(player) if host and player.kind in IN_PYTHON else _seat(player, terms)
        return bidding_by(hand.bid_least, seat, hand.STATE) if bids_least(player) else seat

    return Table(GAME, terms._asdict(), Lineup(people, prepare))


@lru_cache(maxsize=256)
def _seat(player: Player, terms: Terms) -> Seat:
    return compiled_seat(hand.STATE, _KINDS[player.kind], terms, player)
