"""People in lanes. A person is a compiled player and four traits, which ride in the view as one word:

    bit  63 ... 48    47 ... 32    31 ... 16    15 ... 0
         card noise   bid noise    boldness     the ranks that are forgotten once played

The three numbers are in 256ths of the unit that the game gives them. A player who is nobody in particular has zeros.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from .bits import EACH_SUIT, SUIT, all_suits, each_seat, shift_down, times
from .compiler.jit import Ints, Record, inline, kernel, stage, vectorised
from .draws import PEOPLE, draw
from .lanes import in_use

_TRAITS = 4
MEMORY, BOLDNESS, BID_NOISE, CARD_NOISE = range(_TRAITS)
PLAIN_TRAITS = (SUIT.bit_length(),) * 2, (0, 0), (0, 0), (0, 0)  # the ranges of a player who is nobody in particular
_TRAIT_BITS = 16
_TRAIT_UNIT = 256
_LOT_BITS = 10  # of a draw, for each trait; the rest pick the group
_LOTS = 1 << _LOT_BITS
_GROUP_LOTS = 1 << 64 - _TRAITS * _LOT_BITS
_MEMBER, _EDGE, _LEAST, _SPAN = 0, 1, 2, 2 + _TRAITS  # the columns of a group


class Kin(NamedTuple):
    """A group of a population, as the engine draws from it."""

    member: int  # the player underneath, by its place in the lineup
    share: float
    ranges: Sequence[tuple[float, float]]  # of the traits


class Drawn(NamedTuple):
    """Who sits in each seat of some deals, as [seat, deal]."""

    members: Ints  # the player underneath, by its place in the lineup
    forgotten: Ints  # how many ranks
    boldness: NDArray[np.float64]
    card_noise: NDArray[np.float64]


class Crowd:
    """Those from whom each person at a table is drawn."""

    def __init__(self, populations: Sequence[Sequence[Kin]], deck: int) -> None:
        self._groups = np.zeros((len(populations), max(map(len, populations)), _SPAN + _TRAITS), np.int64)
        for rows, groups in zip(self._groups, populations, strict=True):
            shares = np.cumsum([group.share for group in groups])
            for row, group, share in zip(rows, groups, shares / shares[-1], strict=False):
                least, most = np.rint(_TRAIT_UNIT * np.array(group.ranges).T).astype(np.int64)
                most[MEMORY] += _TRAIT_UNIT  # it is rounded down, and both ends should come up as often as the rest
                row[:] = group.member, round(share * _GROUP_LOTS), *least, *(most - least)
        ranks = [rank for rank in range(SUIT.bit_length()) if deck & EACH_SUIT << rank]
        forgotten = [ranks[: max(len(ranks) - memory, 0)] for memory in range(SUIT.bit_length() + 1)]
        self._forgotten = np.array([sum(1 << rank for rank in each) for each in forgotten], np.int64)

    def seated(self, keys: Ints, first: Ints | None) -> tuple[Ints, Ints]:
        """For each key, the seating and each seat's traits, when person `first` is in seat 0."""
        seating = np.zeros(len(keys), np.int64)
        traits = np.zeros((len(self._groups), len(keys)), np.int64)
        first = np.zeros_like(seating) if first is None else np.ascontiguousarray(first, np.int64)
        _draw_people(np.ascontiguousarray(keys), first, self._groups, self._forgotten, seating, traits)
        return seating, traits

    def drawn(self, keys: Ints) -> Drawn:
        seating, traits = self.seated(keys, None)
        fields = [(traits >> which * _TRAIT_BITS).astype(np.int16) for which in range(_TRAITS)]
        return Drawn(
            each_seat(seating, len(traits)),
            np.bitwise_count(fields[MEMORY]).astype(np.int64),
            fields[BOLDNESS] / _TRAIT_UNIT,
            fields[CARD_NOISE] / _TRAIT_UNIT,
        )


@kernel
def _draw_people(keys: Ints, first: Ints, groups: Ints, forgotten: Ints, seating: Ints, traits: Ints) -> None:
    seats = len(groups)
    for deal in range(len(keys)):
        for seat in range(seats):
            person = (first[deal] + seat) % seats
            lots = draw(keys[deal], PEOPLE + person)
            group = 0
            while shift_down(lots, _TRAITS * _LOT_BITS) >= groups[person, group, _EDGE]:
                group += 1
            seating[deal] |= groups[person, group, _MEMBER] << (seat << 3)
            for place in range(_TRAITS):
                lot = shift_down(lots, place * _LOT_BITS) & _LOTS - 1
                value = groups[person, group, _LEAST + place] + lot * groups[person, group, _SPAN + place] // _LOTS
                value = forgotten[value // _TRAIT_UNIT] if place == MEMORY else value & 0xFFFF
                traits[seat, deal] |= value << place * _TRAIT_BITS


@inline
def trait(view: Record, i: int, which: int, per_unit: int) -> int:
    """The trait of the person on turn, times what a unit of it is worth."""
    field = shift_down(view.traits[i], which * _TRAIT_BITS) & 0xFFFF
    return times((field ^ 0x8000) - 0x8000, per_unit) >> 8


@inline
def remembered(view: Record, i: int) -> int:
    """The cards played that the person on turn has in mind."""
    return int(view.played[i] & ~all_suits(view.traits[i] & SUIT) | view.trick[i])


@stage
def misjudge(view: Record, public: Record, note: int, error: int, per_unit: int) -> None:
    """Add to a row of the notes a random amount, the same for a seat all through a hand.

    Its deviation is `error`, and the person's bid noise.
    """
    if error or public.has_people:
        for i in range(vectorised(in_use(view))):
            bits = draw(view.dice[i], view.seat[i])  # no decision is numbered 0, so `roll` never draws these
            centred = (bits & 255) + (bits >> 8 & 255) + (bits >> 16 & 255) + (bits >> 24 & 255) - 510  # deviation 148
            view.notes[note, i] += times(centred * 443 >> 8, error + trait(view, i, BID_NOISE, per_unit)) >> 8
