"""Seat Oh Hell's players at the engine."""

from collections.abc import Callable, Sequence
from functools import lru_cache

from ...engine.seats import Lineup, Seat, bidding_by, compiled_seat
from ...engine.table import CompiledGame, Table
from ...players.player import IN_PYTHON, Player, bids_least
from ..rules import OhHell, Round
from ..scoring import ScoreTable
from . import hand, heuristic, random_player, strong
from .terms import Terms, payoffs, terms_of

_KINDS = {"random": random_player, "heuristic": heuristic, "strong": strong}
GAME = CompiledGame(hand.play_hands, hand.STATE, len(hand.OUTCOME), _KINDS, hand.bid_least, __name__)


def set_table(
    rules: OhHell,
    round_: Round,
    people: Sequence[Player],
    turn_up: str | None = None,
    hands_left: int = 0,
    host: Callable[[Player], Seat] | None = None,
) -> Table:
    """`host` seats the players that are not compiled."""
    terms, table = terms_of(rules, round_, turn_up), payoffs(rules, round_.cards)

    def prepare(player: Player) -> Seat:
        seat = host(player) if host and player.kind in IN_PYTHON else _seat(player, terms, table)
        return bidding_by(hand.bid_least, seat, hand.STATE) if bids_least(player) else seat

    return Table(GAME, terms._asdict() | {"hands_left": hands_left}, Lineup(people, prepare))


@lru_cache(maxsize=256)
def _seat(player: Player, terms: Terms, table: ScoreTable) -> Seat:
    return compiled_seat(hand.STATE, _KINDS[player.kind], terms, table, player)
