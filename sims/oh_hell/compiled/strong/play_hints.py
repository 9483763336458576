"""What the network for cards is told besides, from the second format of weights on: standings, signs and chances."""

from ....engine import bits
from ....engine.bits import above, bottom, byte, choose, count, flag, suits_in, times
from ....engine.compiler.jit import Ints, Record, stage, vectorised
from ....engine.lanes import in_use
from ....engine.tricks import beating
from ....learned.inputs import decay, depth, has, sign_seats, some, void_seats, within
from ....learned.layers import ONE, put
from ..hand import card_shown
from ..signs import STUCK, WEAK
from ..standings import RIVAL, RIVALRY
from .inputs import about_standings, beyond_even
from .play_inputs import OPTION as _FIRST_OPTION
from .play_inputs import POSITION as _FIRST_POSITION
from .play_inputs import moods, neighbours, unseen_cards

POSITION = 140
OPTION = 48
_OUTLOOK, _SIGNS = 4, 5  # rows of the notes


@stage
def describe_positions(view: Record, public: Record, dealt: int, rows: Ints) -> None:
    for lane in range(view.count):
        view.notes[_OUTLOOK, lane] = public.outlooks[view.seat[lane], view.lane[lane]]
        view.notes[_SIGNS, lane] = public.signs[view.lane[lane]]
    _describe_positions(view, public, dealt, rows)


@stage
def _describe_positions(view: Record, public: Record, dealt: int, rows: Ints) -> None:
    players = public.players
    fair = ONE // players
    even = ONE // (players - 1)
    each = dealt // (players - 1)
    for i in range(vectorised(in_use(view))):
        outlook = view.notes[_OUTLOOK, i]
        trumps = view.trumps[i]
        waiting = view.waiting[i]
        unseen = unseen_cards(view, public, i)
        hungry, content, _ = moods(view, public, i)
        after, later, before = neighbours(view.seat[i], players)
        rival = flag(byte(outlook, RIVAL))
        rivalry = beyond_even(outlook, RIVALRY, even)
        weak = sign_seats(view.notes[_SIGNS, i], WEAK, trumps)
        armed = hungry & ~weak & ~void_seats(view.voids[i], trumps)
        keen = hungry & waiting & ~void_seats(view.voids[i], view.led[i])
        topping = count(unseen & view.led[i] & beating(view.best[i], trumps))
        awkward = view.hand[i] & ~trumps & ~suits_in(view.hand[i] & bits.under_all(bits.without_bottoms(unseen)))
        inputs = (
            about_standings(outlook, fair, even),
            (choose(rival & hungry != 0, rivalry, 0), choose(rival & content != 0, rivalry, 0)),
            choose(rival & waiting != 0, rivalry, 0),
            choose((view.best[i] != 0) & (flag(view.winner[i]) == rival), rivalry, 0),
            (public.must_trump != 0, public.must_beat != 0),
            (
                has(weak, after),
                has(weak, later),
                has(weak, before),
                some(count(armed)),
                2 * some(count(armed & waiting)),
            ),
            (decay(times(times(topping, each), count(keen))), decay(times(count(unseen & trumps), each))),
            (some(count(awkward)), some(count(bits.bottoms(awkward))), some(count(bits.bottoms(view.hand[i])))),
            some(count(view.hand[i] & ~suits_in(unseen))),
            2 * some(count(sign_seats(view.notes[_SIGNS, i], STUCK, view.led[i]) & waiting)),
            some(
                within(
                    byte(view.bids[i], view.seat[i])
                    - byte(view.tricks[i], view.seat[i])
                    - count(view.hand[i] & trumps),
                    -4,
                    4,
                )
            ),
            some(
                within(
                    bits.total(bits.excess(view.bids[i], view.tricks[i]) & hungry * 127) - count(unseen & trumps), -8, 8
                )
            )
            >> 1,
        )
        put(rows, i, _FIRST_POSITION, POSITION, inputs)


@stage
def describe_cards(view: Record, public: Record, dealt: int, rows: Ints) -> None:
    each = dealt // (public.players - 1)
    keeper = max(public.keeper, 0)
    for i in range(vectorised(in_use(view))):
        card = view.action[i]
        trumps = view.trumps[i]
        signs = view.notes[_SIGNS, i]
        suit = suits_in(card)
        led = choose(view.best[i] == 0, suit, view.led[i])
        unseen = unseen_cards(view, public, i)
        hungry, content, _ = moods(view, public, i)
        after, later, before = neighbours(view.seat[i], public.players)
        weak = sign_seats(signs, WEAK, suit)
        stuck = sign_seats(signs, STUCK, suit)
        following = view.waiting[i] & ~void_seats(view.voids[i], led)
        # The chances that one other seat has no higher card of the suit, no lower one, and none of the suit led.
        over = times(count(unseen & suit & above(card)), each)
        no_lower = decay(times(count(unseen & suit & card - 1), each))
        no_follow = decay(times(count(unseen & led), each))
        takes_lead = (view.best[i] == 0) | (card & beating(view.best[i], trumps) != 0)
        armed = hungry & view.waiting[i] & ~sign_seats(signs, WEAK, trumps) & ~void_seats(view.voids[i], trumps)
        ruffs = times(count(armed & following), no_follow) + ONE * count(armed & ~following)
        ruffs = choose((suit == trumps) | (unseen & trumps == 0), 0, ruffs)
        threats = choose(suit == led, times(over, count(following & hungry & ~weak)), times(over, no_follow) >> 8)
        forced = choose(suit == led, times(times(no_lower, ONE - decay(over)) >> 8, count(following & ~hungry)), 0)
        rest = view.hand[i] & suit ^ card
        kept = card_shown(view.shown[i], keeper) & ~view.played[i]
        inputs = (
            (has(weak, after), has(weak, later), has(weak, before), 2 * some(count(stuck & content))),
            (
                choose(takes_lead, decay(threats), 0),
                choose(takes_lead, decay(ruffs), 0),
                choose(takes_lead, decay(forced), 0),
            ),
            (choose(takes_lead, decay(threats + ruffs + forced), 0), no_lower, decay(over)),
            decay(times(count(unseen & suit), each)),
            depth(bottom(bits.without_bottoms(rest)), unseen & suit),
            some(count(rest & bits.over_all(unseen))),
            some(count(rest & bits.under_all(bits.without_bottoms(unseen)))),
            some(count(view.played[i] & suit)) >> 1,
            (kept & suit & above(card) != 0) & (view.seat[i] != keeper),
        )
        put(rows, i, _FIRST_OPTION, OPTION, inputs)
