"""Advice on a class of hands is worked out with stand-ins for its small cards. Here they become x's again."""

from collections.abc import Sequence
from dataclasses import fields, replace
from typing import Any, TypeVar

from ...sims.core.position import SmallCards
from ...sims.errors import listing
from ...sims.play.hand_classes import names_of, relabelled
from ..results import Advice, held_in
from ..stats.frames import Rows
from ..stats.wording import opening

A = TypeVar("A", bound=Advice)

_GIVEN = "rules", "players"


def for_class(advice: A, small: Sequence[SmallCards]) -> A:
    if not small:
        return advice
    names = names_of(small)

    def renamed(value: Any, key: str = "") -> Any:
        if key in ("hand", "discards"):
            return _as_set(value, small)
        if isinstance(value, str):
            return relabelled(value, names)
        if isinstance(value, dict):
            return {name: renamed(item, name) for name, item in value.items()}
        return type(value)(map(renamed, value)) if isinstance(value, list | Rows) else value

    kept = {each.name: held_in(advice, each.name) for each in fields(advice)}
    changed = {name: value if name in _GIVEN else renamed(value, name) for name, value in kept.items()}
    changed["reasons"] = [opening(each) if each[0] != "x" else each for each in changed["reasons"]]
    changed["warnings"].append(_meaning(small))
    return replace(advice, **changed)


def _as_set(cards: list[str], small: Sequence[SmallCards]) -> list[str]:
    """A plain x will do, where the cards are the lowest of their suit's."""
    names = names_of(small)
    for each in small:
        among = [card for card in each.stand_ins if card in cards]
        if among == each.stand_ins[: len(among)]:
            names |= dict.fromkeys(among, each.label)
    return [names.get(card, card) for card in cards]


def _meaning(small: Sequence[SmallCards]) -> str:
    def cards(pool: list[str]) -> str:
        return f"any unseen card from {pool[0]} to {pool[-1]}" if pool[1:] else pool[0]

    ranges = [f"{each.label} is {cards(each.pool)}" for each in small]
    return f"The figures are means over all such hands, in which {listing(ranges, 'and')}."
