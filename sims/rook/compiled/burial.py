"""What the bidder put back, for a seat that did not see it.

The sampler deals the bidder's hand and the discards at random. The model is then shown both together, and its own
exchange is taken if it names the same trumps and fits what was shown and played since. Otherwise the random one stands,
at a small weight, since people do surprising things.
"""

from collections.abc import Callable
from math import comb

import numpy as np

from ...engine.bits import ALL_CARDS, SUIT, SUIT_BITS
from ...engine.compiler.jit import Ints, kernel
from ...engine.draws import NEST_CARDS, any_of, draw
from ...engine.inference.weighting import Clue, Deals, Floats
from ..cards import COLOURS, NO_TRUMPS
from ..nest import showable
from ..position import RookPosition
from .exchanges import is_lawful
from .terms import NEST, Layout, exchange_move, terms_of

# What the two clues cost, in whole hands.
_GUESSING = 0.015
_ASKING = 0.15
_SURPRISES = 0.02
_BY_SHORTFALL = np.array([1, 0.25, 0.02])  # roughly how often trumps are so many cards short of the longest colour
_BY_FORCE = 1e-6  # what counters in the nest weigh where they may go there only by force
_SPLITS = np.array([[max(comb(cards, kept), 1) for kept in range(32)] for cards in range(32)], np.float64)


class HiddenDiscards:
    def __init__(self, position: RookPosition, kept: int, exchanges: Callable[[Deals], Ints]) -> None:
        """The bidder is known to have `kept` some cards. `exchanges` asks the model."""
        rules = self._rules = position.rules
        layout = Layout(rules)
        self._terms = terms_of(rules, position.face_up)
        self._bidder = position.auction.bidder or 0
        self._trump = position.trump
        self._kept = kept
        self._exchanges = exchanges
        self._has_counter = position.burial is True
        self._shown = layout.mask(position.shown)
        self._ruled_out = layout.mask(position.tricks.ruled_out[self._bidder]) & ~kept | self._shown
        # The cards that would have been shown, or owned up to.
        self.not_buried = 0 if self._has_counter else layout.mask(showable(rules, self._trump)) & ~self._shown

    def clues(self) -> list[Clue]:
        """A rough guess drops most of the misfits before the model is asked, and is divided out again after."""
        return [Clue(lambda deals: (deals, self._guess(deals)[None]), _GUESSING), Clue(self._weigh, _ASKING)]

    def _guess(self, deals: Deals) -> Floats:
        if self._trump == NO_TRUMPS:
            return np.ones(len(deals.keys))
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
        _deal_nest_again(deals.keys, hands[self._bidder], hands[NEST], terms.nest, terms.face_up)
        deals = deals._replace(hands=hands, moves=(sampled | named)[None])
        chosen = self._exchanges(deals)
        surely_kept = self._kept | together & self.not_buried
        fits = (
            (chosen & ~ALL_CARDS == named) & (chosen & surely_kept == 0) & (together & ~chosen & self._ruled_out == 0)
        )
        lawful = is_lawful(self._rules, together ^ sampled, sampled, self._trump)
        if self._has_counter:
            fits &= chosen & terms.counters != 0
            lawful &= sampled & terms.counters != 0
        # The sampler comes upon these cards once for each way to split them that fits.
        free = np.bitwise_count(together & ~surely_kept & ~self._ruled_out)
        splits = _SPLITS[free, terms.cards - np.bitwise_count(surely_kept)]
        is_odd = (not terms.bury_counters) & (sampled & terms.counters & ~self._shown != 0) & (not self._has_counter)
        surprise = _SURPRISES * lawful * np.where(is_odd, _BY_FORCE, 1) / comb(terms.cards + terms.nest, terms.nest)
        moves = np.where(fits, chosen, sampled | named)
        return deals._replace(moves=moves[None]), (fits / splits / guess + surprise)[None]


@kernel
def _deal_nest_again(keys: Ints, hands: Ints, nests: Ints, size: int, face_up: int) -> None:
    """Any of the bidder's cards may have come from the nest, as a face-up one did, and the rest are what it bid on."""
    for deal in range(len(keys)):
        together = hands[deal] | nests[deal]
        hand = together & ~face_up
        for card in range(size - (face_up != 0)):
            hand ^= any_of(hand, draw(keys[deal], NEST_CARDS + card))
        hands[deal] = hand
        nests[deal] = together ^ hand
