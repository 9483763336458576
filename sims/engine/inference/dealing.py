"""Deal the cards that one seat cannot see, with every deal that fits what it knows equally likely.

Cards that the same seats may hold form a group. How many of each group go to each seat is drawn first, in exact
proportion to the deals that have those counts. Each group is then shared out at random. Dealing seat by seat from
whatever each may hold would be biased, and dealing until a deal fits can take for ever.

That work grows quickly with the groups. Where failures to beat a card have cut the suits into many, the cards are dealt
one by one instead, each to a seat in proportion to the deals that are then left.
"""

from collections.abc import Sequence
from math import factorial

import numpy as np
from numpy.typing import NDArray

from ...errors import InputError
from ..batch import copy
from ..bits import count
from ..compiler.jit import Ints, Record, kernel
from ..deal import share_out
from ..draws import SHARES, SHUFFLE, any_of, draw, fractions
from ..lanes import DEAL, LANES, allocate

_INVERSE_FACTORIALS = np.array([1 / factorial(n) for n in range(65)])
_MOST_GROUPS = 6
_IMPOSSIBLE = "The plays are impossible: no deal of the unseen cards fits what each seat has shown that it lacks."


class DealSampler:
    """Seat `s` has the cards `known[s]`, and gets `room[s]` more of `unseen`, none of them in `ruled_out[s]`.

    What no seat gets is the stock or the nest.
    """

    def __init__(self, unseen: int, known: Sequence[int], room: Sequence[int], ruled_out: Sequence[int]) -> None:
        self._known = np.array(known, np.int64)
        self.stock = unseen.bit_count() - sum(room)
        groups = [unseen]
        for barred in ruled_out:
            groups = [part for group in groups for part in (group & barred, group & ~barred) if part]
        self._groups = np.array(groups or [0], np.int64)
        self._by_card = _ByCard(unseen, room, ruled_out) if len(groups) > _MOST_GROUPS else None
        if not self._by_card:
            self._count_by_group(room, ruled_out)

    def _count_by_group(self, room: Sequence[int], ruled_out: Sequence[int]) -> None:
        self._sizes = np.array([int(group).bit_count() for group in self._groups])
        self._shares = [
            _ways_to_take(cards, np.where(self._groups & barred, 0, self._sizes))
            for cards, barred in zip(room, ruled_out, strict=True)
        ]
        # ways[s][left] is in proportion to the deals for seats s onward, when `left` of each group remain.
        self._ways = [_INVERSE_FACTORIALS[np.indices(self._sizes + 1)].prod(axis=0)]
        for shares in reversed(self._shares):
            self._ways.insert(0, _before_taking(self._ways[0], shares))
        if not self._ways[0][tuple(self._sizes)]:
            raise InputError(_IMPOSSIBLE)

    def deal(self, keys: Ints) -> Ints:
        """The hands for each key, a row for each seat."""
        hands = np.repeat(self._known[:, None], len(keys), axis=1)
        if self._by_card:
            return hands | self._by_card.deal(keys)
        _share_groups(allocate(DEAL), keys, self._groups, self._draw_room(keys), hands)
        return hands

    def redeal(self, seats: Sequence[int], keys: Ints, hands: Ints) -> Ints:
        """Shuffle each group among these seats and the stock. The other seats keep their cards."""
        hands = np.array(hands, order="C")
        fixed = np.bitwise_or.reduce(np.delete(hands, seats, axis=0), axis=0)
        _shuffle_groups(keys, self._groups, np.array(seats), fixed, hands)
        return hands

    def _draw_room(self, keys: Ints) -> Ints:
        """For each group and key, how many cards each seat gets, as a byte a seat."""
        if all(len(shares) == 1 for shares in self._shares):
            fixed = sum(shares[0] << 8 * seat for seat, shares in enumerate(self._shares))
            return np.repeat(np.reshape(fixed, (-1, 1)), len(keys), axis=1)
        left = np.tile(self._sizes, (len(keys), 1))
        room = np.zeros_like(left)
        for seat, shares in enumerate(self._shares):
            cells, state = np.unique(np.ravel_multi_index(tuple(left.T), tuple(self._sizes + 1)), return_inverse=True)
            after = np.transpose(np.unravel_index(cells, tuple(self._sizes + 1)))[:, None] - shares
            ways = self._ways[seat + 1][tuple(np.maximum(after, 0).transpose(2, 0, 1))] * (after >= 0).all(axis=2)
            ladder = np.cumsum(ways * _INVERSE_FACTORIALS[shares].prod(axis=1), axis=1)
            # Each state's ladder is set on its own stretch of the integers, so one search serves them all.
            rungs = (ladder / ladder[:, -1:] * 2**40).astype(np.int64) + (np.arange(len(cells))[:, None] << 40)
            targets = (fractions(keys, SHARES + seat) * 2**40).astype(np.int64) + (state << 40)
            taken = shares[np.searchsorted(rungs.ravel(), targets, side="right") % len(shares)]
            left -= taken
            room |= taken << 8 * seat
        return np.ascontiguousarray(room.T)


class _ByCard:
    def __init__(self, unseen: int, room: Sequence[int], ruled_out: Sequence[int]) -> None:
        self._room = room
        self._cards = [1 << place for place in range(63) if unseen >> place & 1]
        self._takers = [[seat for seat, barred in enumerate(ruled_out) if not card & barred] for card in self._cards]
        # ways[k][room] counts the deals of the cards from k on that fill so much room. The rest stay in the stock.
        ways = np.zeros([cards + 1 for cards in room], np.float32)
        ways.flat[0] = 1
        self._ways = [ways]
        for takers in reversed(self._takers):
            later = self._ways[0]
            ways = later.copy()
            for seat in takers:
                np.moveaxis(ways, seat, 0)[1:] += np.moveaxis(later, seat, 0)[:-1]
            self._ways.insert(0, ways)
        if not ways.flat[-1]:
            raise InputError(_IMPOSSIBLE)

    def deal(self, keys: Ints) -> Ints:
        hands = np.zeros((len(self._room), len(keys)), np.int64)
        room = np.repeat(np.array(self._room)[:, None], len(keys), axis=1)
        strides = np.array(self._ways[0].strides) // self._ways[0].itemsize
        for place, (card, takers) in enumerate(zip(self._cards, self._takers, strict=True)):
            later = self._ways[place + 1].ravel()
            cell = strides @ room
            by_seat = [np.where(room[seat] > 0, later[(cell - strides[seat]).clip(0)], 0) for seat in takers]
            ladder = np.cumsum([*by_seat, later[cell]], axis=0, dtype=np.float64)
            chosen = (ladder <= fractions(keys, SHUFFLE + place) * ladder[-1]).sum(axis=0)
            for rung, seat in enumerate(takers):
                hands[seat] |= card * (chosen == rung)
                room[seat] -= chosen == rung
        return hands


def _ways_to_take(cards: int, most: Ints) -> Ints:
    """Every row of counts, each within its limit, that adds up to `cards`."""
    counts = np.indices(tuple(np.minimum(most, cards) + 1)).reshape(len(most), -1).T
    return np.asarray(counts[counts.sum(axis=1) == cards], np.int64)


def _before_taking(later: NDArray[np.float64], shares: Ints) -> NDArray[np.float64]:
    ways = np.zeros_like(later)
    for share in shares:
        left = tuple(slice(size - taken) for size, taken in zip(later.shape, share, strict=True))
        ways[tuple(slice(taken, None) for taken in share)] += later[left] * _INVERSE_FACTORIALS[share].prod()
    return ways


@kernel
def _share_groups(deals: Record, keys: Ints, groups: Ints, room: Ints, hands: Ints) -> None:
    deal = deals[0]
    for first in range(0, len(keys), LANES):
        deal.count = lanes = min(LANES, len(keys) - first)
        copy(keys[first:], deal.key, lanes)
        for seat in range(len(hands)):
            copy(hands[seat, first:], deal.hands[seat], lanes)
        for group in range(len(groups)):
            copy(room[group, first:], deal.room, lanes)
            share_out(deal, groups[group], len(hands))
        for seat in range(len(hands)):
            copy(deal.hands[seat], hands[seat, first:], lanes)


@kernel
def _shuffle_groups(keys: Ints, groups: Ints, seats: Ints, fixed: Ints, hands: Ints) -> None:
    for deal in range(len(keys)):
        slot = 0
        for group in groups:
            pool = group & ~fixed[deal]
            for seat in seats:
                hand = hands[seat, deal] & ~group
                for _ in range(count(hands[seat, deal] & group)):
                    card = any_of(pool, draw(keys[deal], slot))
                    hand |= card
                    pool = pool ^ card
                    slot += 1
                hands[seat, deal] = hand
