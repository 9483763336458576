"""A population's groups, from the way that a player file gives them."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from ..errors import InputError, quote
from ..inputs import typed
from .parameter import Parameter
from .player import IN_PYTHON, POPULATION, Group, Player, Trait

FIRST_FORMAT = 2  # of player file that has people
PLAYER_KEYS = "player", "weights", "parameters"
MOST_GROUPS = 32
MOST_SHARE = 1_000_000


def traits_of(boldness: Parameter, bid_noise: Parameter, ranks: int) -> tuple[Parameter, ...]:
    """A game's traits, in the order in which the engine holds them."""
    return (
        Parameter("memory", ranks, 0, ranks, "How many ranks, from the top down, they remember once played."),
        boldness,
        bid_noise,
        Parameter("card_noise", 0, 0, 1, "How carelessly they choose their cards."),
    )


def read_groups(
    given: object, traits: Sequence[Parameter], player: Callable[[Mapping[str, Any]], Player]
) -> tuple[Group, ...]:
    """`player` makes a player from the PLAYER_KEYS."""
    listed = [given] if isinstance(given, Mapping) else given
    if not isinstance(listed, list | tuple) or not listed:
        raise InputError(f"Begin each group of people with the line [[people]], not {quote(given)}.")
    if len(listed) > MOST_GROUPS:
        raise InputError(f"There are {len(listed)} groups of people, and the limit is {MOST_GROUPS}.")
    groups = []
    for number, each in enumerate(listed, 1):
        try:
            groups.append(_read_group(each, traits, player))
        except InputError as error:
            raise InputError(f"Group {number} of the people is wrong. {error}") from None
    if not any(group.share for group in groups):
        raise InputError("Every group of people has a share of 0. Give one of them more.")
    return tuple(groups)


def _read_group(given: object, traits: Sequence[Parameter], player: Callable[[Mapping[str, Any]], Player]) -> Group:
    keys = typed.keyed(given, (*PLAYER_KEYS, "share", *(each.name for each in traits)), "group's key")
    member = player({"player": "strong"} | {key: keys[key] for key in PLAYER_KEYS if key in keys})
    if member.kind in (*IN_PYTHON, POPULATION):
        raise InputError(f"People are strong, heuristic, one of its styles or random underneath, not {member}.")
    share = typed.real_number(keys.get("share", 1), "the share", 0, MOST_SHARE)
    return Group(member, share, tuple(_read_trait(each, keys.get(each.name, each.default)) for each in traits))


def _read_trait(parameter: Parameter, given: object) -> Trait:
    ends = given if isinstance(given, list | tuple) else [given]
    if len(ends) not in (1, 2):
        raise InputError(f"Give {parameter.name} as one number, or as a range such as [0, 1], not {quote(given)}.")
    numbers = [typed.real_number(end, f"the {parameter.name}", parameter.low, parameter.high) for end in ends]
    return Trait(parameter, min(numbers), max(numbers))
