"""What the network for cards is told of the hand, the trick, the contract and the standings."""

from ....engine import bits
from ....engine.bits import byte, choose, count, flag, suits_in
from ....engine.compiler.jit import Ints, Record, inline, stage, vectorised
from ....engine.lanes import in_use
from ....engine.people import remembered
from ....learned.inputs import about_card, fading, has, height, some, void_seats, within
from ....learned.layers import put
from ..cards import deck_with, points_in
from ..terms import TO_BIDDER
from . import inputs as about
from .inputs import OURS, THEIRS, share

POSITION = 108
OPTION = 36


@inline
def unseen_cards(view: Record, public: Record, i: int) -> int:
    return int(deck_with(view.trumps[i], public) & ~(view.hand[i] | view.aside[i] | remembered(view, i)))


@stage
def describe_positions(view: Record, public: Record, rules: Record, rows: Ints) -> None:
    left = public.left
    place = public.place
    general = about.about_rules(public, rules), some(left) >> 1, fading(left - 2), left == 2, left == 3
    for i in range(vectorised(in_use(view))):
        seat = view.seat[i]
        trumps = view.trumps[i]
        best = view.best[i]
        led = view.led[i]
        unseen = unseen_cards(view, public, i)
        role = view.bidder[i] - seat & 3
        ours = choose(seat & 1 == 0, view.taken[i], view.played[i] ^ view.trick[i] ^ view.taken[i])
        we_took = points_in(ours, public)
        they_took = points_in(view.played[i] ^ view.trick[i] ^ ours, public)
        buried, on_table = points_in(view.aside[i], public), points_in(view.trick[i], public)
        # What the bidders can still lose without being set, and what they have still to take.
        slack = public.points - view.high[i] - choose(role & 1 == 0, they_took, we_took)
        wanted = (
            view.high[i] - choose(role & 1 == 0, we_took, they_took) - choose(public.nest_to == TO_BIDDER, buried, 0)
        )
        our_tricks = byte(view.tricks[i], seat) + byte(view.tricks[i], seat ^ 2)
        no_trumps, no_follow = void_seats(view.voids[i], trumps), void_seats(view.voids[i], led)
        boss = view.hand[i] & bits.over_all(unseen)
        inputs = (
            general,
            about.about_hand(view.hand[i], trumps, unseen, public, rules),
            about.about_standings(view, public, rules, i),
            about.about_calls(view, public, rules, i),
            (role == 0, role == 1, role == 2, role == 3, place == 0, place == 1, place == 2, place == 3),
            (4 * share(max(slack, 0), rules), slack < 0, slack < on_table, fading(max(share(slack, rules), 0) >> 3)),
            (2 * share(max(wanted, 0), rules), wanted <= 0, 4 * share(buried, rules), 6 * share(on_table, rules)),
            (2 * share(points_in(unseen, public), rules), some(within(2 * our_tricks + left - public.cards, -6, 6))),
            (view.notes[OURS, i] + we_took >= public.target, view.notes[THEIRS, i] + they_took >= public.target),
            (
                led & trumps != 0,
                best & trumps != 0,
                (best != 0) & (view.winner[i] == seat ^ 2),
                view.hand[i] & led != 0,
            ),
            (height(best, unseen & suits_in(best)), some(count(unseen & led)), some(count(boss & trumps))),
            (has(no_trumps, seat + 1 & 3), has(no_trumps, seat ^ 2), has(no_trumps, seat + 3 & 3)),
            (has(no_follow, seat + 1 & 3), has(no_follow, seat ^ 2), some(count(boss & ~trumps))),
            (fading(count(unseen & trumps)), some(count(view.voids[i] & flag(view.bidder[i]) * 15))),
            some(count(view.played[i] & trumps)) >> 1,
        )
        put(rows, i, 0, POSITION, inputs)


@stage
def describe_cards(view: Record, public: Record, rules: Record, dealt: int, rows: Ints) -> None:
    for i in range(vectorised(in_use(view))):
        card = view.action[i]
        seat = view.seat[i]
        unseen = unseen_cards(view, public, i)
        suit = suits_in(card)
        void = void_seats(view.voids[i], suit)
        inputs = (
            about_card(view, i, unseen, dealt),
            (has(void, seat + 1 & 3), has(void, seat ^ 2), has(void, seat + 3 & 3), has(void, view.bidder[i])),
            (8 * share(points_in(card, public), rules), card & public.counters != 0, card & public.rook != 0),
            (4 * share(points_in(unseen & suit, public), rules), some(count(unseen & suit)) >> 1),
            (2 * some(count(unseen & suit & public.counters & card - 1)), some(count(view.played[i] & suit))),
            (2 * some(count((view.hand[i] ^ card) & suit & public.counters)), view.aside[i] & suit != 0),
            bits.above(card) & view.legal[i] & suit == 0,
        )
        put(rows, i, 0, OPTION, inputs)
