"""What the games' card readers share. A card is its name, such as `AS` or `R14`."""

from collections.abc import Callable, Iterable
from functools import lru_cache

from ..errors import InputError, quote
from . import typed

Cards = str | Iterable[str]

SMALL = "x"  # in a card's name, in place of its rank


def is_small(card: str) -> bool:
    return SMALL in card


def read_many(cards: Cards | None, read_text: Callable[[str], list[str]], what: str, small: bool = False) -> list[str]:
    """The cards in a text, or in a list of one-card texts, in the order given. Only a `small` one may come twice."""
    if isinstance(cards, str):
        found = read_text(typed.plain_text(cards, what))
    else:
        found = [_only_card(card, read_text, f"each entry of {what}") for card in typed.items(cards, what)]
    for place, card in enumerate(found):
        if not small:
            _check_named(card, what)
        if not is_small(card) and card in found[:place]:
            raise InputError(f"{card} appears twice in {what}. The deck has one of each card.")
    return found


def read_one(card: object, read_text: Callable[[str], list[str]], what: str) -> str:
    _check_named(found := _only_card(card, read_text, what), what)
    return found


@lru_cache(maxsize=512)
def _remembered(read_text: Callable[[str], list[str]], text: str) -> tuple[str, ...]:
    return tuple(read_text(text))


def _only_card(card: object, read_text: Callable[[str], list[str]], what: str) -> str:
    found = _remembered(read_text, typed.plain_text(card, what))
    if len(found) != 1:
        raise InputError(f"Give exactly one card for {what}, not {quote(card)}.")
    return found[0]


def _check_named(card: str, what: str) -> None:
    if is_small(card):
        raise InputError(f"Name the card {card} in {what}. An x can stand only in a hand that you want advice on.")
