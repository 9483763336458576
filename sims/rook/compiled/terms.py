"""The rules as the few numbers that the engine and its players work from, and the bit of each card.

Every colour's field has a place for the Rook's rank. The Rook lies in the first colour's until trumps are named, and
then moves to theirs, so the tricks need know nothing of it.
"""

from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import NamedTuple

from ...engine.bits import EACH_SUIT, SUIT_BITS
from ..cards import COLOURS, ROOK, colour_of
from ..rules import MOST_COUNTER, SEATS, Rook, points_of, rank_of, ranks

NEST = SEATS  # the row of the deal that holds it
DEALERS_LEFT = -1
TO_LAST_TRICK, TO_BIDDER, TO_NOBODY = range(3)
VALUE_BITS = MOST_COUNTER.bit_length()
_NO_FLOOR = -1 << 30


class Terms(NamedTuple):
    players: int
    cards: int
    nest: int
    deck: int
    rook: int  # its rank in every colour, or nothing
    wild: int
    counters: int
    bury_counters: bool
    minimum: int
    maximum: int
    step: int
    dealer_takes: bool
    exchange_step: int  # the calls are steps from 0, then comes this one, then the cards
    first_lead: int  # seats after the bidder, or DEALERS_LEFT
    nest_to: int
    last_trick_bonus: int
    most_tricks_bonus: int
    points: int
    all_points_score: int
    target: int
    floor: int
    value_bits: tuple[int, ...]  # for each bit of a counter's value, the cards whose value has it


class Layout:
    """Cards to bits and back, before trumps are named or after."""

    def __init__(self, rules: Rook, trump: str = "") -> None:
        self.bits, self.names = _bits(rules, trump)

    def mask(self, cards: Iterable[str]) -> int:
        return sum(self.bits[card] for card in cards)

    def cards(self, mask: int) -> list[str]:
        return [card for card, bit in self.bits.items() if mask & bit]


@lru_cache(maxsize=256)
def _bits(rules: Rook, trump: str) -> tuple[Mapping[str, int], Mapping[int, str]]:
    colours = list(COLOURS)
    order = ranks(rules)
    bits = {
        card: 1 << SUIT_BITS * colours.index(colour_of(card) or trump or colours[0]) + order.index(rank_of(card))
        for card in rules.deck
    }
    return bits, {bit: card for card, bit in bits.items()}


def exchange_move(discards: int, trump: str) -> int:
    """The discards, with the spare top bit of the trump colour's field set."""
    move = discards | 1 << SUIT_BITS * list(COLOURS).index(trump) + SUIT_BITS - 1
    return move - (move >> 63 << 64)


def trump_of(move: int) -> str:
    return next(colour for colour in COLOURS if move & exchange_move(0, colour))


@lru_cache(maxsize=64)
def terms_of(rules: Rook) -> Terms:
    layout = Layout(rules)
    values = {bit: points_of(rules, [card]) for card, bit in layout.bits.items()}
    rook = layout.bits.get(ROOK, 0) * EACH_SUIT

    def worth(test: int) -> int:
        cards = sum(bit for bit, value in values.items() if value & test)
        return cards | rook * bool(cards & rook)

    return Terms(
        players=SEATS,
        cards=rules.hand_size,
        nest=rules.nest_size,
        deck=layout.mask(rules.deck),
        rook=rook,
        wild=rook * (rules.rook_plays == "any-time"),
        counters=worth(-1),
        bury_counters=rules.bury_counters,
        minimum=rules.bids[0],
        maximum=rules.bids[-1],
        step=rules.bid_step,
        dealer_takes=rules.all_pass == "dealer-takes",
        exchange_step=len(rules.bids) + SEATS,
        first_lead={"dealers-left": DEALERS_LEFT, "bidder": 0, "bidders-left": 1}[rules.first_lead],
        nest_to={"last-trick": TO_LAST_TRICK, "bidder": TO_BIDDER, "nobody": TO_NOBODY}[rules.nest_to],
        last_trick_bonus=rules.last_trick_bonus,
        most_tricks_bonus=rules.most_tricks_bonus,
        points=rules.points_in_play,
        all_points_score=0 if rules.all_points_score == "none" else rules.all_points_score,
        target=rules.target,
        floor=_NO_FLOOR if rules.floor == "none" else rules.floor,
        value_bits=tuple(worth(1 << bit) for bit in range(VALUE_BITS)),
    )
