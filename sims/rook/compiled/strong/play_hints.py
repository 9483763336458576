"""What the network for cards is told besides, from the second format of weights on: endings, signs and chances."""

from ....engine import bits
from ....engine.bits import above, choose, count, flag, suits_in, times
from ....engine.compiler.jit import Ints, Record, inline, stage, vectorised
from ....engine.lanes import in_use
from ....engine.tricks import beating
from ....learned.inputs import decay, fading, has, sign_seats, some, void_seats
from ....learned.layers import ONE, put
from ...rules import SEATS
from ..cards import points_in
from ..hand import SAID_SO
from ..signs import SHORT, WEAK, has_played, trumps_played
from ..winners import possible_losers
from . import inputs as about
from .inputs import share
from .play_inputs import OPTION as _FIRST_OPTION
from .play_inputs import POSITION as _FIRST_POSITION
from .play_inputs import unseen_cards

POSITION = 136
OPTION = 52
_SIGNS, _AT_STAKE = range(2)  # rows of the notes


@stage
def describe_positions(view: Record, public: Record, rules: Record, rows: Ints) -> None:
    for lane in range(view.count):
        view.notes[_SIGNS, lane] = public.signs[view.lane[lane]]
    _describe_positions(view, public, rules, rows)


@inline
def _foes(view: Record, i: int) -> int:
    """A flag for each opponent yet to play to the trick."""
    return int(view.waiting[i] & ~flag(view.seat[i] ^ 2))


@stage
def _describe_positions(view: Record, public: Record, rules: Record, rows: Ints) -> None:
    bonus = min(share(max(public.all_points_score - public.points, 0), rules), 2 * ONE)
    for i in range(vectorised(in_use(view))):
        seat = view.seat[i]
        bidder = view.bidder[i]
        trumps = view.trumps[i]
        signs = view.notes[_SIGNS, i]
        unseen = unseen_cards(view, public, i)
        losers = possible_losers(view.hand[i], unseen)
        gathered = view.played[i] ^ view.trick[i]
        ours = choose(seat & 1 == 0, view.taken[i], gathered ^ view.taken[i])
        we_bid = (seat ^ bidder) & 1 == 0
        we_may_sweep = ((gathered ^ ours) & public.counters == 0) & (we_bid | (public.either_sweeps != 0))
        they_may_sweep = (ours & public.counters == 0) & ((not we_bid) | (public.either_sweeps != 0))
        weak = sign_seats(signs, WEAK, trumps)
        armed = _foes(view, i) & ~void_seats(view.voids[i], trumps)
        view.notes[_AT_STAKE, i] = share(points_in(view.trick[i], public), rules)
        inputs = (
            about.about_ending(view, public, rules, i),
            (choose(we_may_sweep, bonus, 0), choose(they_may_sweep, bonus, 0), view.high[i] == public.points),
            (
                count(trumps) <= 1,
                view.hand[i] & public.extra != 0,
                unseen & public.extra != 0,
                view.shown[i] & SAID_SO != 0,
            ),
            (some(count(losers & trumps)), some(count(losers & ~trumps)), fading(count(losers))),
            (
                has(weak, seat + 1 & 3),
                has(weak, seat ^ 2),
                has(weak, seat + 3 & 3),
                (armed != 0) & (unseen & trumps != 0),
            ),
            (some(trumps_played(signs, bidder)), some(trumps_played(signs, seat + 1 & 3))),
            (some(trumps_played(signs, seat ^ 2)), some(trumps_played(signs, seat + 3 & 3))),
            (has_played(signs, bidder, view.led[i]), has(void_seats(view.voids[i], trumps), bidder)),
            some(count(bits.bottoms(unseen & ~trumps))),
            unseen & bits.over_all(view.hand[i] | view.best[i]) & trumps & public.counters != 0,
        )
        put(rows, i, _FIRST_POSITION, POSITION, inputs)


@stage
def describe_cards(view: Record, public: Record, rules: Record, dealt: int, rows: Ints) -> None:
    each = dealt // (SEATS - 1)
    for i in range(vectorised(in_use(view))):
        card = view.action[i]
        seat = view.seat[i]
        trumps = view.trumps[i]
        signs = view.notes[_SIGNS, i]
        suit = suits_in(card)
        led = choose(view.best[i] == 0, suit, view.led[i])
        unseen = unseen_cards(view, public, i)
        weak = sign_seats(signs, WEAK, suit)
        short = sign_seats(signs, SHORT, suit)
        takes_lead = (view.best[i] == 0) | (card & beating(view.best[i], trumps) != 0)
        best = choose(takes_lead, card, view.best[i])
        is_ours = takes_lead | (view.winner[i] == seat ^ 2)
        # How many opponents can be expected to go over the best card in the colour led, and how many to ruff.
        topping = unseen & beating(best, trumps)
        following = _foes(view, i) & ~void_seats(view.voids[i], led)
        armed = _foes(view, i) & ~void_seats(view.voids[i], trumps)
        no_follow = decay(times(count(unseen & led), each))
        overs = times(times(count(topping & led), each), count(following))
        ruffs = times(count(armed & following), no_follow) + 2 * ONE * count(armed & ~following)
        ruffs = choose(topping & trumps & ~led != 0, ruffs, 0)
        holds = choose(is_ours, decay(overs + ruffs), 0)
        own_points = share(points_in(card, public), rules)
        inputs = (
            (has(weak, seat + 1 & 3), has(weak, seat ^ 2), has(weak, seat + 3 & 3)),
            (has(short, seat ^ 2), short & (flag(seat + 1 & 3) | flag(seat + 3 & 3)) != 0),
            (has_played(signs, view.bidder[i], suit), has_played(signs, seat ^ 2, suit)),
            (choose(is_ours, decay(overs), 0), holds, decay(times(count(unseen & suit), each))),
            (times(holds, own_points) >> 5, times(holds, view.notes[_AT_STAKE, i]) >> 5),
            some(count(possible_losers(view.hand[i] ^ card, unseen) & suit)),
            (view.hand[i] & trumps == card, unseen & suit & above(card) & public.counters != 0),
            some(count((view.hand[i] ^ card) & suit & bits.over_all(unseen))),
        )
        put(rows, i, _FIRST_OPTION, OPTION, inputs)
