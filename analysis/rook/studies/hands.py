"""What Rook's studies read from hands and contracts, for NumPy arrays of them."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from ....sims.engine.bits import SUIT, SUIT_BITS, SUITS
from ....sims.engine.compiler.jit import Ints
from ....sims.rook.compiled.hand import BIDDER, EXCHANGED, IS_MADE, IS_MOON, SCORE, TAKEN, WINNING_BID
from ....sims.rook.compiled.terms import terms_of
from ....sims.rook.rules import Rook, ranks, score_range
from ...stats.folds import Folds, Sample, counted, mean, over, share
from ...studies import cards

HONOURS = 4
STATES = (
    "Nobody has bid, and partner is yet to speak",
    "Nobody has bid, and partner has passed",
    "An opponent holds the bid, and partner has not bid",
    "An opponent holds the bid, and partner has bid",
    "Partner holds the bid",
)


class Deck:
    """The Rook and any extra trump are counted apart, so they need not be moved to the trumps."""

    def __init__(self, rules: Rook) -> None:
        order = ranks(rules)
        terms = terms_of(rules)
        self.always_trumps = terms.rook
        self.rook = terms.rook & ~terms.extra
        self._extra = {f"The {rules.extra_trump}, always a trump": terms.extra} if terms.extra else {}
        self.names = [rank for rank in reversed(order) if rank.isdigit()][:HONOURS]
        self.honours = [cards.ranks(order.index(rank)) for rank in self.names] + [0] * (HONOURS - len(self.names))

    def lengths(self, hands: Ints) -> Ints:
        """Of each colour, along a new first axis."""
        return cards.how_many(hands & ~self.always_trumps & cards.suits_like(hands))

    def strengths(self, hands: Ints) -> Ints:
        """Likewise, counting 4, 3, 2 and 1 for a colour's top cards."""
        suits = hands & cards.suits_like(hands)
        return np.asarray(sum((HONOURS - place) * (suits & each != 0) for place, each in enumerate(self.honours)))

    def longest(self, hands: Ints) -> Ints:
        """The number of each hand's longest colour, and of equals the strongest."""
        return np.asarray((16 * self.lengths(hands) + self.strengths(hands)).argmax(axis=0))

    def features(self, hands: Ints, trumps: Ints) -> dict[str, Ints]:
        """What a player would count, with these cards' colour as trumps."""
        numbered = hands & ~self.always_trumps
        honours = dict(zip(self.names, self.honours, strict=False))
        return {
            "Each card of the trump colour": cards.how_many(numbered & trumps),
            **{f"More for its {name}": cards.how_many(numbered & trumps & honours[name]) for name in self.names[:3]},
            **({"The Rook": cards.how_many(hands & self.rook)} if self.rook else {}),
            **{name: cards.how_many(hands & card) for name, card in self._extra.items()},
            **{f"Each side {name}": cards.how_many(numbered & ~trumps & honours[name]) for name in self.names[:2]},
            "Each side colour that is missing": cards.side_suits(numbered, trumps, 0),
        }


def colour(numbers: Ints) -> Ints:
    return np.asarray(SUIT << SUIT_BITS * numbers)


def states_of(seats: Ints, bidder: Ints, has_bid: Ints, passed: Ints) -> Ints:
    """Which of the STATES each auction is in, for the seat on turn."""
    partners = seats ^ 2
    return np.select([bidder < 0, bidder == partners], [passed >> partners & 1, 4], 2 + (has_bid >> partners & 1))


class Contracts:
    """Played hands, as the bidders fared."""

    def __init__(self, outcome: Ints) -> None:
        self.bid, self.bidder, self.exchange = outcome[[WINNING_BID, BIDDER, EXCHANGED]]
        self.is_set = outcome[IS_MADE] == 0
        self.is_moon = outcome[IS_MOON] != 0
        side = self.bidder % 2
        deals = np.arange(outcome.shape[1])
        self.took = outcome[TAKEN + side, deals]
        self.margin = outcome[SCORE + side, deals] - outcome[SCORE + 1 - side, deals]
        self.trump = (self.exchange >> SUIT_BITS * np.arange(1, SUITS + 1)[:, None] - 1 & 1).argmax(axis=0)

    def count(self, folds: Folds, name: str, deals: Ints, *cells: tuple[ArrayLike, int], among: Any = 1) -> None:
        """`deals` are these hands' places among the trials, and `among` says which of them count."""
        rows = np.array([np.ones_like(self.bid), self.is_set, self.took, self.margin, self.bid]) * among
        folds.count(name, *cells, (np.arange(len(rows))[:, None], len(rows)), weights=rows, of=deals)


class Fared:
    """One cell of `Contracts.count`."""

    def __init__(self, rules: Rook, sums: Sample) -> None:
        self._rules = rules
        self.cases, self.sets, self.took, self.margin, self.bids = sums

    def each(self, sums: Sample) -> Sample:
        return over(sums, self.cases)

    def columns(self) -> dict[str, Any]:
        rules = self._rules
        return {
            **counted(self.cases),
            "set": share(self.sets, self.cases),
            "winning_bid": mean(self.bids, self.cases, (rules.bids[0], rules.bids[-1])),
            "took": mean(self.took, self.cases, (0, rules.points_in_play)),
            "margin": mean(self.margin, self.cases, margin_range(rules)),
        }


def margin_range(rules: Rook, times: int = 1) -> tuple[int, int]:
    least, most = score_range(rules)
    return times * (least - most), times * (most - least)
