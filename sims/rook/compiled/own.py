"""Rook's part in a user's compiled player: the auction, naming trumps, and the discards one by one."""

import numpy as np

from ...engine.bits import ALL_CARDS, SUIT_BITS, SUITS, byte, choose, lowest, otherwise
from ...engine.compiler.jit import Record, call, stage
from ...own.seating import OwnSeating
from ...own.stages import LEFT, ask, card_chosen, deciding, refuse
from ...own.view import NO_SUIT, NOBODY, WHOLE_NUMBER, new_seen, show, show_aside, show_cards
from ..cards import COLOUR_NAMES, COLOURS
from ..players import ROSTER
from ..rules import SEATS, Rook, rank_values, ranks
from .cards import colour, discardable, discards_made, exchange_of, is_named, points_in, trumps_named, with_rook_in
from .hand import EXCHANGE, PASSES, last_bid
from .terms import terms_of

_BID, _TRUMP, _DISCARD, _PLAY = map(ROSTER.decisions.index, ("bid", "trump", "discard", "play"))


@stage
def _show_bidding(view: Record, public: Record, lane: int, deck: Record, seen: Record, is_bidding: bool) -> None:
    seen.high_bid = view.high[lane]
    seen.bidder = choose(view.high[lane] > 0, view.bidder[lane], NOBODY)
    first_side = points_in(view.taken[lane], public)
    second_side = points_in(view.played[lane] ^ view.taken[lane] ^ view.trick[lane], public)
    for seat in range(SEATS):
        seen.bids[seat] = last_bid(view.bids[lane], seat)
        seen.passed[seat] = byte(view.passed[lane], seat) != 0
        seen.points[seat] = choose(seat % 2 == 0, first_side, second_side)
    seen.in_shown = 0
    face_up = view.shown[lane] & ALL_CARDS
    face_up = choose(view.trumps[lane] != 0, with_rook_in(view.trumps[lane], face_up, public), face_up)
    show_aside(view, lane, deck, seen, face_up | view.aside[lane], NOBODY)
    if is_bidding:
        for bid in range(view.legal[lane], public.top + 1, public.step):
            seen.legal_bids[seen.in_legal_bids] = bid
            seen.in_legal_bids += 1


@stage
def _bid_chosen(public: Record, seen: Record) -> int:
    """An estimate is a limit: the least bid of points while that is within it, and otherwise a pass."""
    least = seen.legal_bids[0]
    if np.isnan(seen.answer):
        return LEFT
    if seen.answer_kind != WHOLE_NUMBER:
        return choose(least <= min(seen.answer, public.maximum), least, PASSES)
    bid = int(seen.answer)
    is_legal = bid == PASSES or (least <= bid <= public.top and (bid - least) % public.step == 0)
    return choose(is_legal, bid, LEFT)


@stage
def _show_nest(view: Record, public: Record, lane: int, own: Record, seen: Record) -> None:
    show(view, public, lane, own.deck, seen, False)
    _show_bidding(view, public, lane, own.deck, seen, False)


@stage
def _trumps_chosen(view: Record, public: Record, lane: int, own: Record, seen: Record) -> int:
    view.trumps[lane] = 0
    _show_nest(view, public, lane, own, seen)
    show_cards(view, public, lane, own.deck, seen, view.hand[lane], 0)
    if not ask(own, _TRUMP, seen):
        return LEFT
    if seen.answer == NO_SUIT and public.no_trumps:
        return int(public.lone)
    if not 0 <= seen.answer < SUITS or seen.answer != int(seen.answer):
        refuse(own, _TRUMP, seen)
        return LEFT
    return colour(int(seen.answer))


@stage
def _name_trumps(view: Record, public: Record, own: Record, seen: Record) -> None:
    """Where the user names others than the helper did, the helper finds its discards for those."""
    unchanged = view.asked
    any_changed = False
    for lane in range(view.count):
        theirs = trumps_named(view.action[lane], public)
        ours = _trumps_chosen(view, public, lane, own, seen) if view.legal[lane] and not own.failed else LEFT
        is_changed = ours != LEFT and ours != theirs
        any_changed |= is_changed
        view.trumps[lane] = choose(is_changed, ours, theirs)
        unchanged[lane] = choose(is_changed, LEFT, view.action[lane])
        view.action[lane] = exchange_of(0, view.trumps[lane], public)
    if any_changed and public.discarding:
        public.trumps_first = True
        call(own.helper[EXCHANGE], view, public, own.helper_weights)
        public.trumps_first = False
    for lane in range(view.count):
        view.action[lane] = choose(unchanged[lane] == LEFT, view.action[lane], unchanged[lane])


@stage
def _discard(view: Record, public: Record, lane: int, own: Record, seen: Record) -> None:
    view.trumps[lane] = trumps = trumps_named(view.action[lane], public)
    suggested = with_rook_in(trumps, discards_made(view.action[lane]), public)
    whole = kept = with_rook_in(trumps, view.hand[lane], public)
    for left in range(public.discarding, 0, -1):
        allowed = discardable(kept, whole, trumps, public)
        view.aside[lane] = whole ^ kept
        _show_nest(view, public, lane, own, seen)
        show_cards(view, public, lane, own.deck, seen, kept, allowed)
        seen.to_discard = left
        card = LEFT if own.failed else card_chosen(own, _DISCARD, seen, allowed)
        kept ^= choose(card == LEFT, lowest(otherwise(suggested & allowed, allowed)), card)
    view.aside[lane] = 0
    view.action[lane] = exchange_of(whole ^ kept, trumps, public)


def _exchange(view: Record, public: Record, own: Record) -> None:
    seen = new_seen()
    call(own.helper[EXCHANGE], view, public, own.helper_weights)
    if own.functions[_TRUMP] and not is_named(public):
        _name_trumps(view, public, own, seen)
    if own.functions[_DISCARD] and public.discarding:
        for lane in range(view.count):
            if view.legal[lane]:
                _discard(view, public, lane, own, seen)


_STAGES = *deciding(_show_bidding, _bid_chosen, _BID, _PLAY), _exchange


def seating(rules: Rook) -> OwnSeating:
    terms = terms_of(rules)
    order = ranks(rules)
    numbers = np.floor(sorted(rank_values(rules).values()))
    places = np.arange(SUITS * SUIT_BITS)
    deck = {
        "always_trumps": terms.rook,
        "points_a_unit": 1,
        "ranks": np.tile(np.pad(numbers, (0, SUIT_BITS - len(order))), SUITS),
        "points": sum((cards >> places & 1) << bit for bit, cards in enumerate(terms.value_bits)),
    }

    def card_name(place: int) -> str:
        number, rank = divmod(place, SUIT_BITS)
        if not (0 <= number < SUITS and rank < len(order)):
            return "no card"
        return list(COLOUR_NAMES)[number] + order[rank] if order[rank].isdigit() else order[rank]

    return OwnSeating(_STAGES, deck, list(COLOURS), card_name)
