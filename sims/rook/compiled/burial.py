"""What the bidder put back, for a seat that did not see it.

The sampler deals the bidder's hand and the discards at random. The model is then shown both together, and its own
exchange is taken if it names the same trumps and fits the plays since. Otherwise the random one stands, at a small
weight, since people do surprising things.
"""

from collections.abc import Callable
from math import comb

import numpy as np

from ...engine.bits import ALL_CARDS, SUIT, SUIT_BITS
from ...engine.compiler.jit import Ints, kernel
from ...engine.draws import NEST_CARDS, any_of, draw
from ...engine.inference.weighting import Clue, Deals, Floats
from ..cards import COLOURS
from ..rules import Rook
from .terms import NEST, exchange_move, terms_of

# What the two clues cost, in whole hands.
_GUESSING = 0.015
_ASKING = 0.15
_SURPRISES = 0.02
_BY_SHORTFALL = np.array([1, 0.25, 0.02])  # roughly how often trumps are so many cards short of the longest colour
_AGAINST_THE_RULES = 1e-6  # what counters in the nest weigh where they may go there only by force


class Burial:
    def __init__(
        self, rules: Rook, bidder: int, trump: str, kept: int, ruled_out: int, exchanges: Callable[[Deals], Ints]
    ) -> None:
        """The bidder is known to have `kept` some cards, and none of `ruled_out`. `exchanges` asks the model."""
        self._terms = terms_of(rules)
        self._bidder = bidder
        self._trump = trump
        self._kept = kept
        self._ruled_out = ruled_out & ~kept
        self._exchanges = exchanges

    def clues(self) -> list[Clue]:
        """A rough guess drops most of the misfits before the model is asked, and is divided out again after."""
        return [Clue(lambda deals: (deals, self._guess(deals)[None]), _GUESSING), Clue(self._weigh, _ASKING)]

    def _guess(self, deals: Deals) -> Floats:
        cards = (deals.hands[self._bidder] | deals.hands[NEST]) & ~self._terms.rook
        lengths = np.bitwise_count([cards >> SUIT_BITS * colour & SUIT for colour in range(len(COLOURS))])
        shortfall = lengths.max(axis=0) - lengths[list(COLOURS).index(self._trump)]
        return np.asarray(_BY_SHORTFALL[np.minimum(shortfall, len(_BY_SHORTFALL) - 1)])

    def _weigh(self, deals: Deals) -> tuple[Deals, Floats]:
        terms = self._terms
        named = exchange_move(0, self._trump)
        guess = self._guess(deals)
        sampled = deals.hands[NEST]
        hands = deals.hands.copy()
        together = hands[self._bidder] | sampled
        _deal_nest_again(deals.keys, hands[self._bidder], hands[NEST], terms.nest)
        deals = deals._replace(hands=hands, moves=(sampled | named)[None])
        chosen = self._exchanges(deals)
        fits = (chosen & ~ALL_CARDS == named) & (chosen & self._kept == 0) & (together & ~chosen & self._ruled_out == 0)
        # The sampler comes upon these cards once for each way to split them that fits.
        free = np.bitwise_count(together & ~self._kept & ~self._ruled_out)
        splits = np.array([max(comb(n, terms.cards - self._kept.bit_count()), 1) for n in range(64)], np.float64)[free]
        lawful = np.where(terms.bury_counters | (sampled & terms.counters == 0), 1, _AGAINST_THE_RULES)
        surprise = _SURPRISES * lawful / comb(terms.cards + terms.nest, terms.nest)
        moves = np.where(fits, chosen, sampled | named)
        return deals._replace(moves=moves[None]), (fits / splits / guess + surprise)[None]


@kernel
def _deal_nest_again(keys: Ints, hands: Ints, nests: Ints, size: int) -> None:
    """Any of the bidder's cards may have come from the nest, and the rest are what it bid on."""
    for deal in range(len(keys)):
        hand = together = hands[deal] | nests[deal]
        for card in range(size):
            hand ^= any_of(hand, draw(keys[deal], NEST_CARDS + card))
        hands[deal] = hand
        nests[deal] = together ^ hand
