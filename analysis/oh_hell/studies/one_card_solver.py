"""Oh Hell's one-card hand, solved by counting deals. Each seat takes the bid that scores it most, given those before.

A seat's strategy after some bids is the set of cards with which it bids one. So whatever has been bid confines each
other seat to a set of cards, and winning confines them further. A chance is then a ratio of two counts of the ways to
give each seat a different card from its set.

Sets are bits, 13 a suit, with trumps lowest. Arrays are as [turn-up, own card], for each different kind of each.
"""

from collections.abc import Iterator, Sequence
from itertools import product
from math import factorial, perm
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ....sims.oh_hell.cards import NO_TRUMPS, RANKS, SUITS
from ....sims.oh_hell.play import Bidding
from ....sims.oh_hell.rules import TURN_UP, OhHell, multiple, ranks_in, thousandths
from ....sims.oh_hell.seats import first_leader

Ints = NDArray[np.int64]
Bids = tuple[int, ...]

_SUIT = (1 << len(RANKS)) - 1
_EACH_SUIT = sum(1 << len(RANKS) * suit for suit in range(4))
_MOST_ROUNDS = 60


class Choice(NamedTuple):
    """One seat after some bids."""

    chance: NDArray[np.float64]  # of the turn-up, those bids and the card together
    wins: NDArray[np.float64]  # the chance of the trick, after a bid of 0 and after a bid of 1
    bids_one: NDArray[np.bool]
    regret: NDArray[np.float64]  # the points lost by not taking the better bid; none, unless the seats never settle


def ways(sets: Sequence[Ints]) -> Ints:
    """The number of ways to take a different card from each set: inclusion and exclusion over those that collide."""
    common = {0: np.array(-1)}
    counts = {0: np.array(1)}
    for group in range(1, 1 << len(sets)):
        common[group] = common[group & group - 1] & sets[(group & -group).bit_length() - 1]
    terms = {
        group: np.bitwise_count(cards).astype(np.int64) * (-1) ** (size := group.bit_count() - 1) * factorial(size)
        for group, cards in common.items()
        if group
    }
    # Each term takes the first seat of a group, so past the whole group, none is needed that holds seat 0.
    for group in [*range(2, 1 << len(sets), 2), (1 << len(sets)) - 1]:
        rest = group & group - 1
        total = np.array(0)
        left = rest
        while True:
            total = total + terms[group ^ left] * counts[left]
            if not left:
                break
            left = left - 1 & rest
        counts[group] = total
    return counts[(1 << len(sets)) - 1]


class Solver:
    def __init__(self, rules: OhHell, trumps: str) -> None:
        self.rules = rules
        self._seats = range(rules.players)
        self._payoffs = rules.scoring.sign * np.array(thousandths(rules, 1), np.int64)
        suits = list(SUITS) if trumps == TURN_UP else [trumps]
        self.mean_multiple = sum(multiple(rules, suit) for suit in suits) / len(suits)  # which changes no bid
        self._trumps = 0 if trumps == NO_TRUMPS else _SUIT
        ranks = ranks_in(rules)
        self.turn_ups = list(ranks) if trumps == TURN_UP else [""]
        self.cards = [(role, rank) for role in ("side", "trump")[: 1 + bool(self._trumps)] for rank in ranks]
        self._own = np.array([1 << RANKS.index(rank) + len(RANKS) * (role == "side") for role, rank in self.cards])
        self._alike = np.array(
            [
                _EACH_SUIT << RANKS.index(rank) & (self._trumps if role == "trump" else ~self._trumps)
                for role, rank in self.cards
            ]
        )
        whole = sum(_EACH_SUIT << RANKS.index(rank) for rank in ranks)
        deck = np.array([[whole ^ (1 << RANKS.index(rank) if rank else 0)] for rank in self.turn_ups])
        self._unseen = deck & ~self._own
        deals = len(self.turn_ups) * perm(int(deck[0, 0]).bit_count(), rules.players)
        self._weights = np.bitwise_count(deck & self._alike) / deals
        self.is_dealt = self._weights > 0  # all but the turn-up itself
        self._suit = np.where(self._own & _SUIT, _SUIT, _SUIT << len(RANKS))
        self._below = self._suit & self._own - 1
        self._harmless = self._below | ~self._suit & ~self._trumps
        self.choices: dict[Bids, Choice] = {}
        self._ones: dict[Bids, Ints] = {}  # for each turn-up, the cards that bid one
        self._solve()

    def _solve(self) -> None:
        """Where a bid can win the lead, the seats respond to each other in turn until none would change."""
        first = [(0,) * seat for seat in self._seats]
        self._ones = dict.fromkeys(first, np.zeros((len(self.turn_ups), 1), np.int64))
        for _ in range(_MOST_ROUNDS if self.rules.first_lead == "highest-bidder" else 1):
            before = dict(self._ones)
            for bids in first:
                self._choose(bids)
            if all((before[bids] == self._ones[bids]).all() for bids in first):
                break
        for bids in first:
            self._choose(bids, settled=True)
        for seat in self._seats if self.rules.bidding == "in-turn" else ():
            for bids in product((0, 1), repeat=seat):
                if any(bids):
                    self._choose(bids)

    def _choose(self, bids: Bids, *, settled: bool = False) -> None:
        seat = len(bids)
        heard = bids if self.rules.bidding == "in-turn" else ()
        actual = {other: self._held(heard[:other], bid) for other, bid in enumerate(heard)}
        deals = self._count(seat, actual)
        # Bids that these players would never make are taken to say nothing.
        known = {other: np.where(deals > 0, cards, -1) for other, cards in actual.items()}
        among = np.where(deals > 0, deals, self._count(seat, {}))
        wins = np.array(
            [sum(self._wins(seat, *each) for each in self._leaders(heard, seat, bid, known)) for bid in (0, 1)]
        )
        payoffs = self._payoffs.astype(object)[:, :, None, None]  # exact, so that a tie is seen to be one
        worth = wins * payoffs[:, 1] + (among - wins) * payoffs[:, 0]
        bidding = Bidding(self.rules, 1)
        bidding.bids = list(bids)
        gain = (worth[1] - worth[0]) * (len(legal := bidding.legal()) > 1)
        bids_one = (gain > 0) | (legal == [1])
        if settled:
            bids_one = self._ones[bids] & self._own != 0
        self._ones[bids] = (self._alike * bids_one).sum(axis=1, keepdims=True)
        regret = np.maximum(np.where(bids_one, -gain, gain), 0).astype(np.float64) / among / 1000
        self.choices[bids] = Choice(self._weights * deals, wins / among, bids_one, regret)

    def _held(self, bids: Bids, bid: int) -> Ints:
        return self._ones[bids] if bid else ~self._ones[bids]

    def _leaders(
        self, heard: Bids, seat: int, bid: int, known: dict[int, Ints]
    ) -> Iterator[tuple[int, dict[int, Ints]]]:
        """Each seat that may come to lead, with what the others then hold."""
        if (leader := first_leader(self.rules)) is not None:
            yield leader, known
        elif any(heard):
            yield heard.index(1), known
        else:
            for other in self._seats[len(heard) :]:
                if other == seat and bid:
                    yield seat, known
                    return
                if other != seat:
                    yield other, known | {other: self._held((0,) * other, 1)}
                    known = known | {other: self._held((0,) * other, 0)}
            yield 0, known

    def _wins(self, seat: int, leader: int, known: dict[int, Ints]) -> Ints:
        """A side card wins only if its own suit is led."""
        led = np.where(self._own & self._trumps, self._harmless, self._below)
        return self._count(
            seat, {other: known.get(other, -1) & (led if other == leader else self._harmless) for other in self._seats}
        )

    def _count(self, seat: int, known: dict[int, Ints]) -> Ints:
        return ways([self._unseen & known.get(other, -1) for other in self._seats if other != seat])
