"""The values of Rook's house rules, as people type them."""

import re
from collections.abc import Mapping

from ..core.rules import or_none
from ..errors import InputError, quote, suggestion
from ..inputs import typed
from .cards import NUMBER_WORDS, NUMBERS, ROOK, read_card

MOST_COUNTER = 100
HALF_RANKS = {f"{word}-and-a-half": int(number) + 0.5 for word, number in NUMBER_WORDS.items()}
ROOK_RANKS = {"top": 16, "lowest": 0} | HALF_RANKS

Counters = tuple[tuple[str, int], ...]


def read_numbers(value: object) -> tuple[int, ...]:
    numbers: list[int] = []
    if isinstance(value, str):
        value = re.sub(r"\s*(-|to|\.\.)\s*", "-", typed.plain_text(value, "the numbers"))
    for item in typed.items(value, "the numbers"):
        ends = item.split("-", 1) if isinstance(item, str) else [item]
        low, high = sorted(typed.whole_number(ends[end], "each of the numbers", 1, 14) for end in (0, -1))
        numbers += range(low, high + 1)
    if len(set(numbers)) < len(numbers):
        raise InputError(f"A number is in the deck twice: {quote(value)}.")
    return tuple(sorted(numbers))


def read_counters(value: object) -> Counters:
    if isinstance(value, str):
        pairs = [
            typed.assignment(pair)
            for pair in typed.items(re.sub(r"\s*[:=]\s*", "=", value.strip("{} ")), "the counters")
        ]
        if len(value := dict(pairs)) < len(pairs):
            raise InputError("A counter is given twice. Keep one.")
    if isinstance(value, Mapping):
        value = {str(key) if isinstance(key, int) else key: points for key, points in value.items()}
    names = [*map(str, NUMBERS), "rook"]
    given = typed.keyed(value, names, "counter")
    values = {name: typed.whole_number(given.get(name, 0), f"the counter {name}", 0, MOST_COUNTER) for name in names}
    return tuple((name, points) for name, points in values.items() if points)


def read_rook(value: object) -> object:
    """12.5, 12½ and 12 1/2 are all twelve-and-a-half."""
    text = typed.slug(value if isinstance(value, str) else quote(value))
    found = re.fullmatch(r"([0-9]{1,2})-?(?:[.,]5|½|-1/2|and-a-half)", text)
    halves = [name for name, rank in HALF_RANKS.items() if found and rank == int(found[1]) + 0.5]
    rank = halves[0] if halves else or_none(value)
    if rank not in (*ROOK_RANKS, "none"):
        raise InputError(
            f"rook cannot be {quote(value)}.{suggestion(rank, [*ROOK_RANKS, 'none'])} Choices: top, lowest, none, or a "
            "rank between two numbers, such as "
            "ten-and-a-half or 12.5."
        )
    return rank


def read_extra_trump(value: object) -> str:
    if or_none(value) == "none":
        return "none"
    if (card := read_card(value, "the extra trump")) == ROOK:
        raise InputError("The Rook is a trump already. extra_trump is a numbered card, such as R1.")
    return card
