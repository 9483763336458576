"""A hand with an x for each small card, as in AS KS xS xH: a class of hands.

A position is set up with one member of the class, whose small cards stand in for the x's. The sampler then puts another
member in its place in every deal.
"""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any, TypeVar

from ..core.position import Position, SmallCards
from ..core.rules import Rules
from ..errors import InputError, listing
from ..games import game_of
from ..inputs.cards import Cards, is_small

P = TypeVar("P", bound=Position)


def position_of_class(rules: Rules, hand: Cards | None, given: Mapping[str, Any], read: Callable[[Any], P]) -> P:
    """`read` makes the position from a hand of real cards. No x is one of the cards in the `given` arguments."""
    game = game_of(rules)
    if not (pools := game.small_cards(rules)):
        return read(hand)
    typed = game.read_cards(hand, "the hand", small=True)
    named = [card for card in typed if not is_small(card)]
    if named == typed:
        return read(named)
    seen = set(named)
    for name in game.card_arguments:
        with suppress(InputError):  # `read` says what is wrong with it
            seen.update(game.read_cards(given.get(name), name))
    counts = Counter(filter(is_small, typed))
    small = tuple(_small_cards(label, count, pools[label], seen) for label, count in counts.items())

    def member(groups: Iterable[SmallCards]) -> P:
        groups = tuple(groups)
        try:
            return replace(read(named + [card for each in groups for card in each.stand_ins]), small=groups)
        except InputError as error:
            labels = {card: each.label for each in groups for card in each.stand_ins}
            raise type(error)(relabelled(str(error), labels)) from None

    position = member(small)
    if position.phase == "play":
        lowest = member(each._replace(stand_ins=each.pool[: len(each.stand_ins)]) for each in small)
        highest = member(each._replace(stand_ins=each.pool[-len(each.stand_ins) :]) for each in small)
        _check_alike(lowest, highest)
    return position


def names_of(small: Sequence[SmallCards]) -> dict[str, str]:
    """What each stand-in is called. Those of one suit are told apart by their order."""
    return {
        card: f"{word} {each.label}".strip()
        for each in small
        for card, word in zip(each.stand_ins, _order_words(len(each.stand_ins)), strict=True)
    }


def relabelled(text: str, names: Mapping[str, str]) -> str:
    return re.sub(r"\w+", lambda word: names.get(word[0], word[0]), text)


def _order_words(count: int) -> list[str]:
    if count <= 3:
        return [[""], ["low", "high"], ["low", "middle", "high"]][count - 1]
    between = [f"{place}{({2: 'nd', 3: 'rd'}).get(place, 'th')}-lowest" for place in range(2, count)]
    return ["low", *between, "high"]


def _small_cards(label: str, count: int, usual: Sequence[str], seen: set[str]) -> SmallCards:
    """The stand-ins are spread over the cards that they could be."""
    pool = [card for card in usual if card not in seen]
    if count > len(pool):
        left = f"only {listing(pool, 'and')} {'are' if pool[1:] else 'is'}" if pool else "none is"
        raise InputError(
            f"Too many x for the suit: the hand has {count} of {label}, but of its small cards {left} in the deck and "
            "not seen elsewhere. Name the higher cards."
        )
    return SmallCards(label, pool, [pool[(2 * place + 1) * len(pool) // (2 * count)] for place in range(count)])


def _check_alike(lowest: Position, highest: Position) -> None:
    """Where a card must be beaten if it can be, which small card one holds is no detail."""
    for low, high in zip(lowest.small, highest.small, strict=True):
        is_legal = {card in each.legal() for each, own in ((lowest, low), (highest, high)) for card in own.stand_ins}
        is_split = any(0 < len(cards.intersection(low.pool)) < len(low.pool) for cards in lowest.tricks.ruled_out)
        if len(is_legal) > 1 or is_split:
            raise InputError(
                f"Here it matters which card {low.label} is, since that decides what may be played. Name the card."
            )
