"""Seat any players at any game's engine."""

from collections.abc import Hashable, Sequence
from functools import lru_cache
from typing import Any

from ..core.rules import Round, Rules
from ..engine.people import PLAIN_TRAITS, Crowd, Kin
from ..engine.seats import Lineup, Seat, bidding_by, compiled_seat
from ..engine.table import Table
from ..games import game_of
from ..players.code_files import Code
from ..players.player import IN_PYTHON, Player, bids_least, groups_of, learned_among, members, own_of, shipped_part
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
    compiled = _for_any_deal if shown is None else _for_one_deal

    def prepare(player: Player) -> Seat:
        if player.kind in IN_PYTHON:
            seat = in_python.seat(player)
        else:
            seat = compiled(engine, player_terms, shipped_part(player))
        if own := own_of(player):
            seat = _with_own_code(rules, own.code, list(player.parameters.values()), seat)
        if bids_least(player) and engine.compiled.bid_least:
            return bidding_by(engine.compiled.bid_least, seat, engine.compiled.state)
        return seat

    distinct = lineup_of(people)
    has_people = any(map(groups_of, people))
    crowd = Crowd([_kin_of(person, distinct) for person in people], terms.deck) if has_people else None
    lineup = Lineup([*map(prepare, distinct)], [distinct.index(members(person)[0]) for person in people], crowd)
    company = {"has_people": has_people, "has_networks": bool(learned_among(distinct))}
    return Table(engine.compiled, terms._asdict() | engine.course_terms(rules, round_, hands_left) | company, lineup)


def lineup_of(people: Sequence[Player]) -> list[Player]:
    """The different players underneath, as the engine numbers them."""
    return list(dict.fromkeys(member for person in people for member in members(person)))


def _kin_of(person: Player, distinct: list[Player]) -> list[Kin]:
    if not groups_of(person):
        return [Kin(distinct.index(person), 1, PLAIN_TRAITS)]
    return [
        Kin(distinct.index(group.player), group.share, [(trait.least, trait.most) for trait in group.traits])
        for group in groups_of(person)
    ]


def _compiled(engine: Engine[Any], player_terms: tuple[Hashable, ...], player: Player) -> Seat:
    return compiled_seat(engine.compiled.state, engine.compiled.kinds[player.kind], *player_terms, player)


# A seat holds a network. There is one for every card that can be shown, and few of those are needed again.
_for_any_deal = lru_cache(maxsize=512)(_compiled)
_for_one_deal = lru_cache(maxsize=16)(_compiled)


def _with_own_code(rules: Rules, code: Code, values: list[float], helper: Seat) -> Seat:
    from ..own.seating import own_seat

    engine = engine_of(rules)
    decisions = game_of(rules).roster.decisions
    return own_seat(engine.own_seating(rules), engine.compiled.state, decisions, code, values, helper)
