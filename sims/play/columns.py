"""The columns of raw rows. A game gives each as [seat, deal], or by deal where it is the same for every seat."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..engine.bits import bottom, place_of
from ..engine.compiler.jit import Ints, kernel

_SPACE = ord(" ")
_LONGEST_NAME = 4


class Labels(NamedTuple):
    """A column of a few different words."""

    codes: NDArray[np.integer]  # places among the names, or -1 for none
    names: Sequence[str]


Column = NDArray[Any] | Labels


def small_numbers(numbers: NDArray[Any]) -> NDArray[np.int32]:
    """Half the usual size, and still wide enough that sums and products of them do not overflow unawares."""
    return numbers.astype(np.int32)


def one_of(values: Ints, names: Mapping[int, str]) -> Labels:
    """A value that has no name gets none."""
    known = np.array(list(names), np.int64)
    order = np.argsort(known)
    places = order[np.searchsorted(known, values, sorter=order).clip(max=len(known) - 1)]
    return Labels(np.where(known[places] == values, places, -1).astype(np.int8), list(names.values()))


def spelled_out(sets: Ints, names: Mapping[int, str], most: int) -> NDArray[np.bytes_]:
    """Sets of at most so many cards as text, in the order of `names`, which has each card's bit."""
    places = np.zeros(64, np.int64)
    letters = np.zeros((len(names), _LONGEST_NAME + 1), np.uint8)
    for place, (card, name) in enumerate(names.items()):
        places[card.bit_length() - 1] = place
        letters[place, : len(name)] = list(name.encode())
    width = max(sum(sorted(len(name) + 1 for name in names.values())[::-1][:most]), 1)
    text = np.zeros((sets.size, width), np.uint8)
    _spell(np.ascontiguousarray(sets).ravel(), places, letters, text)
    return text.view(f"S{width}").reshape(sets.shape)


@kernel
def _spell(sets: Ints, places: Ints, letters: NDArray[np.uint8], text: NDArray[np.uint8]) -> None:
    for row in range(len(sets)):
        cards = sets[row]
        in_order = 0
        while cards:
            in_order |= 1 << places[place_of(bottom(cards))]
            cards ^= bottom(cards)
        end = 0
        while in_order:
            card = place_of(bottom(in_order))
            in_order ^= bottom(in_order)
            letter = 0
            while letters[card, letter]:
                text[row, end] = letters[card, letter]
                letter += 1
                end += 1
            text[row, end] = _SPACE if in_order else 0
            end += 1
