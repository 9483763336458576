"""For a class of hands, exchange the stand-ins for other small cards of their suits, anew in each deal.

Everything outside the kernel goes by the stand-ins' names. The hidden cards are dealt evenly, so renaming them too
leaves each deal as likely as it was.
"""

from collections.abc import Sequence
from itertools import combinations

import numpy as np

from ..compiler.jit import Ints
from ..draws import SMALL_CARDS, random_choice


class Renaming:
    def __init__(self, suits: Sequence[tuple[Sequence[int], Sequence[int]]]) -> None:
        """For each suit, the cards that an x could be and then the stand-ins, both from low to high."""
        self._suits = [(_first(stand_ins, pool), _members(pool, len(stand_ins))) for pool, stand_ins in suits]

    def to_members(self, cards: Ints, keys: Ints) -> Ints:
        """The deal is the last axis."""
        for suit, (usual, members) in enumerate(self._suits):
            cards = _moved(cards, usual, members[:, random_choice(keys, members.shape[1], SMALL_CARDS + suit)])
        return cards

    def to_stand_ins(self, cards: Ints, keys: Ints) -> Ints:
        for suit, (usual, members) in enumerate(self._suits):
            cards = _moved(cards, members[:, random_choice(keys, members.shape[1], SMALL_CARDS + suit)], usual)
        return cards


def _first(held: Sequence[int], pool: Sequence[int]) -> Ints:
    """The pool, with these cards at its start."""
    return np.array([*held, *(card for card in pool if card not in held)], np.int64)


def _members(pool: Sequence[int], count: int) -> Ints:
    """A column for each choice of so many."""
    return np.column_stack([_first(held, pool) for held in combinations(pool, count)])


def _moved(cards: Ints, sources: Ints, targets: Ints) -> Ints:
    moved = cards & ~sources.sum(axis=0)
    for source, target in zip(sources, targets, strict=True):
        moved |= np.where(cards & source, target, 0)
    return np.asarray(moved)
