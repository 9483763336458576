"""Every pair of trumps and discards that the bidder may choose."""

from collections.abc import Sequence
from itertools import chain, combinations, pairwise
from math import comb
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ...engine.compiler.jit import Ints
from ..ideas import ANYTHING, Idea
from ..nest import discard_choices
from ..play import RookTricks
from ..rules import Rook, colour_in, points_of
from .terms import Layout, exchange_move, terms_of, trump_of


class Exchanges(NamedTuple):
    legal: int  # how many there are
    moves: Ints  # one of each set that differ only in equal cards


def exchanges(rules: Rook, hand: Sequence[str], idea: Idea = ANYTHING) -> Exchanges:
    """Two cards are equal if they are worth the same and no card of their colour ranks between them."""
    layout = Layout(rules)
    legal = 0
    moves = []
    for trump, forced, free in idea.choices(rules, hand):
        wanted = rules.nest_size - len(forced)
        chosen = chain.from_iterable(combinations([layout.bits[card] for card in free], wanted))
        discards = np.fromiter(chosen, np.int64).reshape(comb(len(free), wanted), wanted).sum(axis=1)
        buried = discards | layout.mask(forced)
        discards = discards[is_lawful(rules, layout.mask(hand) ^ buried, buried, trump)]
        legal += len(discards)
        for lower, higher in _equal_pairs(rules, free, trump):
            discards = discards[(discards & layout.bits[lower] != 0) | (discards & layout.bits[higher] == 0)]
        moves.append(discards | exchange_move(layout.mask(forced), trump))
    return Exchanges(legal, np.concatenate(moves))


def is_lawful(rules: Rook, kept: Ints, buried: Ints, trump: str) -> NDArray[np.bool]:
    """Whether the rules on counters allow each of these burials."""
    terms = terms_of(rules)
    trumps = Layout(rules).mask(card for card in rules.deck if colour_in(rules, card) in (trump, None))
    counters = buried & terms.counters
    plain = kept & ~terms.counters & ~(trumps if terms.last_resort else 0)
    is_forced = plain == 0
    if not terms.bury_counters:
        is_forced &= (counters & ~trumps == 0) | (kept & trumps == 0)
    return np.asarray((np.bitwise_count(counters) <= terms.most_buried) | is_forced)


def plainest(rules: Rook, hand: Sequence[str], move: int) -> int:
    """The exchange among `exchanges` that is equal to this one."""
    bits = Layout(rules).bits
    trump = trump_of(move)
    pairs = _equal_pairs(rules, discard_choices(rules, hand, trump)[1], trump)
    for lower, higher in pairs * len(pairs):
        if move & bits[higher] and not move & bits[lower]:
            move ^= bits[lower] | bits[higher]
    return move


def _equal_pairs(rules: Rook, cards: Sequence[str], trump: str) -> list[tuple[str, str]]:
    tricks = RookTricks(rules, trump, leader=0)
    ladder = sorted(rules.deck, key=lambda card: (tricks.suit(card), tricks.rank(card)))
    return [
        (lower, higher)
        for lower, higher in pairwise(ladder)
        if {lower, higher} <= {card for card in cards if colour_in(rules, card)}
        and tricks.suit(lower) == tricks.suit(higher)
        and points_of(rules, [lower]) == points_of(rules, [higher])
    ]
