"""Seat any players at any game's engine."""

from collections.abc import Hashable, Sequence
from functools import lru_cache
from typing import Any

from ..core.rules import Round, Rules
from ..engine.seats import Lineup, Seat, bidding_by, compiled_seat
from ..engine.table import Table
from ..players.player import IN_PYTHON, Player, bids_least
from .engine import Engine, engine_of
from .python_players import PythonPlayers


def set_table(
    rules: Rules,
    people: Sequence[Player],
    round_: Round | None = None,
    shown: str | None = None,
    hands_left: int = 0,
    last_trumps: str | None = None,
) -> Table:
    engine = engine_of(rules)
    terms = engine.terms(rules, round_, shown, last_trumps)
    player_terms = terms, *engine.player_terms(rules, round_)
    in_python = PythonPlayers(rules, round_)

    def prepare(player: Player) -> Seat:
        seat = in_python.seat(player) if player.kind in IN_PYTHON else _compiled(engine, player_terms, player)
        if bids_least(player) and engine.compiled.bid_least:
            return bidding_by(engine.compiled.bid_least, seat, engine.compiled.state)
        return seat

    return Table(engine.compiled, terms._asdict() | {"hands_left": hands_left}, Lineup(people, prepare))


@lru_cache(maxsize=512)
def _compiled(engine: Engine[Any], player_terms: tuple[Hashable, ...], player: Player) -> Seat:
    return compiled_seat(engine.compiled.state, engine.compiled.kinds[player.kind], *player_terms, player)
