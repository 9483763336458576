"""The rules as the few numbers that the engine and its players work from, and the bit of each card.

Every colour's field has a place for the Rook's rank. The Rook lies in the first colour's until trumps are named, and
then moves to theirs, so the tricks need know nothing of it. An extra trump does the same, and compiled code calls both
the Rook. Without trumps, the Rook's one bit is the whole trump suit.
"""

from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import NamedTuple

from ...engine.bits import EACH_SUIT, SUIT_BITS
from ..cards import COLOURS, NO_TRUMPS, ROOK
from ..keys import MOST_COUNTER
from ..play import calls_of, height_of
from ..rules import SEATS, Rook, colour_in, moon_points, points_of, rank_of, ranks, saving_cards, usual_target

NEST = SEATS  # the row of the deal that holds it
DEALERS_LEFT, DEALER = -1, -2
BY_LOT = -1
SHOWS_NOTHING, SHOWS_COUNTERS, SHOWS_TRUMPS, SAYS_IF_ANY = range(4)
TO_LAST_TRICK, TO_BIDDER, TO_NOBODY = range(3)
VALUE_BITS = MOST_COUNTER.bit_length()
_NO_FLOOR = -1 << 30
_NO_TARGET = 1 << 24
_SHOWN = {"none": SHOWS_NOTHING, "counters": SHOWS_COUNTERS, "trumps": SHOWS_TRUMPS, "any-counter": SAYS_IF_ANY}


class Terms(NamedTuple):
    players: int
    cards: int
    nest: int
    deck: int
    rook: int  # its rank in every colour, or nothing
    extra: int  # the part of that which is the extra trump's
    lone: int  # the Rook's bit in a hand without trumps
    wild: int
    counters: int
    face_up: int  # nothing, the card, or BY_LOT
    saving: int  # a hand with none of these cards is dealt again; nothing where there is no redeal
    face_up_saves: bool
    no_trumps: bool
    trumps_first: bool
    bury_counters: bool
    most_buried: int  # counters, while other cards are held
    last_resort: bool
    burial_shown: int
    minimum: int
    maximum: int
    top: int  # the call that ends the auction: the maximum, or one step more for a moon
    moon_points: int
    moon_tricks: bool
    moon_game: bool
    step: int
    dealer_takes: bool
    auction_steps: int  # the calls are steps from 0. Where trumps are named first, that is the next.
    exchange_step: int  # then comes this one, then the cards
    first_lead: int  # seats after the bidder, DEALERS_LEFT or DEALER
    nest_to: int
    last_trick_bonus: int
    most_tricks_bonus: int
    points: int
    all_points_score: int
    either_sweeps: bool
    target: int
    usual_target: int
    must_go_out: bool
    counts_hands: bool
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
    if trump == NO_TRUMPS:  # the lowest bit of the first field stands for a void there, so the Rook keeps off it
        trump = colours[order[0] == ROOK]
    bits = {
        card: 1
        << SUIT_BITS * colours.index(colour_in(rules, card) or trump or colours[0]) + order.index(rank_of(rules, card))
        for card in rules.deck
    }
    return bits, {bit: card for card, bit in bits.items()}


def exchange_move(discards: int, trump: str) -> int:
    """The discards, with the spare top bit of the trump colour's field set, unless there are no trumps."""
    if trump == NO_TRUMPS:
        return discards
    move = discards | 1 << SUIT_BITS * list(COLOURS).index(trump) + SUIT_BITS - 1
    return move - (move >> 63 << 64)


def trump_of(move: int) -> str:
    return next((colour for colour in COLOURS if move & exchange_move(0, colour)), NO_TRUMPS)


@lru_cache(maxsize=64)
def terms_of(rules: Rook, face_up: str | None = None) -> Terms:
    layout = Layout(rules)
    values = {bit: points_of(rules, [card]) for card, bit in layout.bits.items()}
    extra = layout.bits.get(rules.extra_trump, 0) * EACH_SUIT
    rook = layout.bits.get(ROOK, 0) * EACH_SUIT | extra
    auction_steps = len(calls_of(rules)) + SEATS
    limits: dict[object, int] = {"none": rules.nest_size, "last-resort": 0}
    most_buried = limits[rules.burial_limit] if rules.burial_limit in limits else int(rules.burial_limit)

    def worth(test: int) -> int:
        cards = sum(bit for bit, value in values.items() if value & test)
        return cards | (cards & rook) * EACH_SUIT

    return Terms(
        players=SEATS,
        cards=rules.hand_size,
        nest=rules.nest_size,
        deck=layout.mask(rules.deck),
        rook=rook,
        extra=extra,
        lone=Layout(rules, NO_TRUMPS).bits.get(ROOK, 0),
        wild=rook if rules.rook_plays == "any-time" else 0,
        counters=worth(-1),
        face_up=layout.bits[face_up] if face_up else BY_LOT if rules.face_up else 0,
        saving=0 if rules.redeal == "none" else layout.mask(saving_cards(rules)),
        face_up_saves=rules.face_up_saves,
        no_trumps=rules.no_trumps,
        trumps_first=rules.trumps_first,
        bury_counters=rules.bury_counters,
        most_buried=most_buried if rules.bury_counters else 0,
        last_resort=rules.burial_limit == "last-resort",
        burial_shown=_SHOWN[rules.burial_shown],
        minimum=rules.bids[0],
        maximum=rules.bids[-1],
        top=height_of(rules, calls_of(rules)[-1]),
        moon_points=moon_points(rules),
        moon_tricks=rules.moon_takes == "tricks",
        moon_game=rules.moon == "game",
        step=rules.bid_step,
        dealer_takes=rules.all_pass == "dealer-takes",
        auction_steps=auction_steps,
        exchange_step=auction_steps + rules.trumps_first,
        first_lead={"dealers-left": DEALERS_LEFT, "dealer": DEALER, "bidder": 0, "bidders-left": 1}[rules.first_lead],
        nest_to={"last-trick": TO_LAST_TRICK, "bidder": TO_BIDDER, "nobody": TO_NOBODY}[rules.nest_to],
        last_trick_bonus=rules.last_trick_bonus,
        most_tricks_bonus=rules.most_tricks_bonus,
        points=rules.points_in_play,
        all_points_score=0 if rules.all_points_score == "none" else rules.all_points_score,
        either_sweeps=rules.all_points_to == "either-side",
        target=_NO_TARGET if rules.target == "none" else rules.target,
        usual_target=usual_target(rules),
        must_go_out=rules.going_out != "anyone",
        counts_hands=rules.game_hands != "none",
        floor=_NO_FLOOR if rules.floor == "none" else rules.floor,
        value_bits=tuple(worth(1 << bit) for bit in range(VALUE_BITS)),
    )
