"""What all the generators share: a trial, and ways to spoil text."""

from collections.abc import Callable
from typing import Any, NamedTuple


class Trial(NamedTuple):
    given: Any
    read: Callable
    check: Callable
    is_sound: bool = False


ODD = "\0\x1b\r\n\t\x85\xa0\u200b\u202e\ufeff\u2028²⁴₂½①٣５İß\ud800💥"
LETTERS = "0123456789abdehknoprstxABHKRST ,;:.-+*/=#()[]{}\"'\\_%<|"


def spoilt(chance, text, odd=ODD):
    """With one slip: a character dropped, added, changed or swapped, or a stretch repeated or cut off."""
    at, new = chance.randrange(len(text) + 1), chance.choice(odd if chance.random() < 0.25 else LETTERS)
    before, after = text[:at], text[at:]
    if chance.random() < 0.02:
        return before + (after[: chance.randint(1, 3)] or new) * chance.choice([20, 300, 1900, 20_000]) + after
    slips = (
        before + after[1:],
        before + new + after,
        before + new + after[1:],
        before + after[1::-1] + after[2:],
        before,
    )
    return chance.choices(slips, [3, 3, 3, 2, 1])[0]


def mangled(chance, text, odd=ODD):
    for _ in range(chance.randint(1, 4)):
        text = spoilt(chance, text[:3000], odd)
    return text


def in_any_case(chance, text):
    return chance.choice([str, str, str.lower, str.upper, str.title])(text)


def equal_to(wanted):
    def check(found):
        assert found == wanted, f"read as {found}, not {wanted}"

    return check


def never(found):
    raise AssertionError(f"read as {found}")
