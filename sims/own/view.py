"""What a user's player is shown: one lane of the engine's view, spelled out as lists of cards and of numbers.

It is made from the view and the public record alone, so it holds nothing that the seat could not know.
"""

from typing import Any, NamedTuple

import numba
import numpy as np
from numba.core import cgutils

from ..engine.bits import (
    MOST_SEATS,
    SUIT_BITS,
    SUITS,
    above,
    bottom,
    byte,
    choose,
    count,
    lowest,
    place_of,
    shift_down,
    suit_number,
    suits_in,
)
from ..engine.compiler.jit import Record, inline, intrinsic, stage
from ..engine.lanes import MOST_PLAYS
from ..engine.seats import roll
from ..engine.tricks import beating

NO_SUIT = NOBODY = -1
MOST_BIDS = 256
_PLACES = SUITS * SUIT_BITS
_RANDOM_BITS = 53
# What an answer is.
NO_ANSWER, WHOLE_NUMBER, ESTIMATE, A_CARD, RAISED = range(5)

CARD = np.dtype(
    [
        ("rank", np.int32),
        ("suit", np.int32),
        ("points", np.int32),
        ("higher", np.int32),
        ("seat", np.int32),
        ("code", np.int32),  # the place of its bit
        ("is_trump", np.bool),
        ("wins", np.bool),
    ],
    align=True,
)
SEEN = np.dtype(
    [
        *((name, np.int64) for name in ("seat", "players", "cards", "trump", "hands_left", "high_bid", "bidder")),
        *((name, np.int64) for name in ("to_discard", "in_hand", "in_legal", "in_trick", "in_played", "in_shown")),
        *((name, np.int64) for name in ("in_legal_bids", "answer_kind")),
        ("answer", np.float64),
        ("random", np.float64),
        *((name, np.int64, MOST_SEATS) for name in ("bids", "passed", "tricks", "points")),
        ("scores", np.float64, MOST_SEATS),
        ("legal_bids", np.int64, MOST_BIDS),
        *((name, CARD, _PLACES) for name in ("hand", "legal", "shown")),
        ("played", CARD, MOST_PLAYS),
    ],
    align=True,
)
# How a game's cards are described, by the place of each one's bit.
DECK = np.dtype(
    [
        ("always_trumps", np.int64),  # their ranks, in every suit
        ("points_a_unit", np.float64),  # of the standings
        ("ranks", np.int64, _PLACES),
        ("points", np.int64, _PLACES),
    ],
    align=True,
)


class View(NamedTuple):
    """docs/own-player.md says what each is."""

    seat: int
    players: int
    cards: int
    trump: int
    hand: Any
    legal: Any
    trick: Any
    played: Any
    shown: Any
    bids: Any
    legal_bids: Any
    high_bid: int
    bidder: int
    passed: Any
    to_discard: int
    tricks: Any
    points: Any
    scores: Any
    hands_left: int
    random: float


@numba.extending.register_jitable(forceinline=True)
def view_of(seen: Record) -> View:
    seats = seen.players
    return View(
        seen.seat,
        seats,
        seen.cards,
        seen.trump,
        seen.hand[: seen.in_hand],
        seen.legal[: seen.in_legal],
        seen.played[seen.in_played - seen.in_trick : seen.in_played],
        seen.played[: seen.in_played],
        seen.shown[: seen.in_shown],
        seen.bids[:seats],
        seen.legal_bids[: seen.in_legal_bids],
        seen.high_bid,
        seen.bidder,
        seen.passed[:seats],
        seen.to_discard,
        seen.tricks[:seats],
        seen.points[:seats],
        seen.scores[:seats],
        seen.hands_left,
        seen.random,
    )


def _on_the_stack(_: Any) -> tuple[Any, Any]:
    kind = numba.from_dtype(SEEN)

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        room = cgutils.alloca_once(builder, context.get_data_type(kind))
        room.align = SEEN.alignment
        return room

    return kind(), emit


new_seen: Any = intrinsic(_on_the_stack)  # so each thread has its own


@stage
def show(view: Record, public: Record, lane: int, deck: Record, seen: Record, looks_back: bool) -> None:
    """All but the cards in hand, and what only the game can tell.

    Earlier tricks are most of the work. Without `looks_back` their cards get only a code, for an error to name them by.
    """
    trumps = view.trumps[lane]
    seen.seat = view.seat[lane]
    seen.players = public.players
    seen.cards = public.cards
    seen.hands_left = public.hands_left
    seen.trump = choose(trumps & ~deck.always_trumps != 0, suit_number(trumps), NO_SUIT)
    seen.random = shift_down(roll(view, public, lane), 64 - _RANDOM_BITS) / 2.0**_RANDOM_BITS
    seen.in_legal_bids = 0
    seen.to_discard = 0
    for seat in range(public.players):
        seen.tricks[seat] = byte(view.tricks[lane], seat)
        seen.scores[seat] = public.standings[seat, view.lane[lane]] * deck.points_a_unit
        seen.points[seat] = 0
        seen.passed[seat] = False
    _show_plays(view, public, lane, deck, seen, looks_back)


@stage
def _show_plays(view: Record, public: Record, lane: int, deck: Record, seen: Record, looks_back: bool) -> None:
    """Who played each card is worked out from the present trick back, since a trick's winner leads to the next."""
    players = public.players
    trumps = view.trumps[lane]
    column = view.lane[lane]
    seen.in_played = end = count(view.played[lane])
    seen.in_trick = count(view.trick[lane])
    start = end - seen.in_trick
    leader = _back(view.seat[lane], seen.in_trick, players)
    first = choose(looks_back, 0, start)
    for place in range(first):
        seen.played[place].code = public.plays[place, column]
    while start >= first:
        best = start
        for place in range(start + 1, end):
            is_better = beating(1 << public.plays[best, column], trumps) >> public.plays[place, column] & 1
            best = choose(is_better != 0, place, best)
        if end - start == players:
            leader = _back(leader, best - start, players)
        for place in range(start, end):
            card = seen.played[place]
            _describe(card, public.plays[place, column], trumps, deck, seen.trump)
            card.seat = _back(leader + place - start, players, players)
            card.wins = place == best
        end = start
        start -= players


@inline
def _back(seat: int, steps: int, players: int) -> int:
    return choose(seat < steps, seat - steps + players, seat - steps)


@inline
def _describe(card: Record, place: int, trumps: int, deck: Record, trump: int) -> None:
    card.code = place
    card.rank = deck.ranks[place]
    card.points = deck.points[place]
    card.is_trump = is_trump = (trumps | deck.always_trumps) >> place & 1 != 0
    card.suit = choose(is_trump, trump, place // SUIT_BITS)
    card.higher = 0
    card.seat = NOBODY
    card.wins = False


@inline
def _describe_held(card: Record, place: int, trumps: int, deck: Record, seen: Record, higher: int, wins: bool) -> None:
    _describe(card, place, trumps, deck, seen.trump)
    card.higher = higher
    card.seat = seen.seat
    card.wins = wins


@stage
def show_cards(view: Record, public: Record, lane: int, deck: Record, seen: Record, hand: int, legal: int) -> None:
    """The side cards come first and then the trumps, each from low to high."""
    trumps = view.trumps[lane]
    always = deck.always_trumps
    in_play = choose(trumps == 0, public.deck, public.deck & ~always | always & trumps)
    unseen = in_play & ~(hand | view.played[lane] | view.aside[lane])
    winners = choose(view.trick[lane] == 0, 0, beating(view.best[lane], trumps))
    in_hand = 0
    in_legal = 0
    left = hand
    while left:
        sides = left & ~trumps & ~always
        bit = lowest(choose(sides != 0, sides, left))
        left ^= bit
        higher = count(unseen & above(bit) & choose(sides != 0, suits_in(bit) & ~always, suits_in(bit)))
        # An illegal card is written over by the next, which is quicker than a branch that cannot be predicted.
        _describe_held(seen.hand[in_hand], place_of(bit), trumps, deck, seen, higher, bit & winners != 0)
        _describe_held(seen.legal[in_legal], place_of(bit), trumps, deck, seen, higher, bit & winners != 0)
        in_hand += 1
        in_legal += bit & legal != 0
    seen.in_hand = in_hand
    seen.in_legal = in_legal


@stage
def show_aside(view: Record, lane: int, deck: Record, seen: Record, cards: int, holder: int) -> None:
    """Add to the cards that the rules let this seat see."""
    while cards:
        card = seen.shown[seen.in_shown]
        seen.in_shown += 1
        _describe(card, place_of(bottom(cards)), view.trumps[lane], deck, seen.trump)
        card.seat = holder
        cards ^= bottom(cards)
