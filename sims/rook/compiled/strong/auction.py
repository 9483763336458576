"""How `strong` values a call: a pass, the least raise and a few jumps, each by what it does for winning the game."""

from ....engine import bits
from ....engine.bits import choose, count, times
from ....engine.compiler.jit import Ints, Record, stage, vectorised
from ....engine.lanes import in_use
from ....learned import options
from ....learned.inputs import fading, height, some, suits_in_order, within
from ....learned.layers import ONE, put
from ....learned.network import Shape
from ....learned.stages import LEANING
from ..cards import deck_with, points_in, with_rook_in
from ..hand import PASSES, last_bid
from ..winners import losers_before_nest, possible_losers
from . import inputs as about
from .inputs import OURS, THEIRS, has_passed, share

_FIRST_POSITION = 90
_FIRST_OPTION = 12
_POSITION = 116
_OPTION = 20
FIRST_SHAPE = Shape(_FIRST_POSITION, _FIRST_OPTION, trunk=96, joint=64, head=32)
SHAPE = Shape(_POSITION, _OPTION, trunk=96, joint=64, head=32)

_JUMPS = 0, 1, 2, 4
_MOON_LOSERS = 3  # with more, it does not think of the moon


@stage
def list_calls(view: Record, public: Record, weights: Record) -> None:
    rules = weights.rules
    knows_moon = (weights.version > 1) & (public.top > public.maximum)
    for lane in range(view.count):
        view.scratch.sizes[lane] = 0
        options.add_option(view.scratch, lane, PASSES)
        for jumps in _JUMPS:
            if 0 < view.legal[lane] <= public.maximum - jumps * rules.jump:
                options.add_option(view.scratch, lane, view.legal[lane] + jumps * rules.jump)
        if knows_moon and view.legal[lane] and losers_before_nest(view, public, lane) <= _MOON_LOSERS:
            options.add_option(view.scratch, lane, public.top)


@stage
def lean(view: Record, public: Record) -> None:
    """Boldness draws nobody into the moon, or over a partner."""
    scratch = view.scratch
    for lane in range(view.count):
        is_partners = (view.high[lane] > 0) & (view.bidder[lane] == view.seat[lane] ^ 2)
        for option in range(scratch.sizes[lane]):
            call = scratch.moves[lane, option]
            tilt = view.notes[LEANING, lane]
            tilt = choose(is_partners | (call > public.maximum), min(tilt, 0), tilt)
            scratch.values[lane, option] += choose(call == PASSES, 0, tilt)


@stage
def list_heard(view: Record) -> None:
    """Add the call in `view.action`, if it is one that this player would not have thought of."""
    for lane in range(view.count):
        is_listed = False
        for option in range(view.scratch.sizes[lane]):
            is_listed |= view.scratch.moves[lane, option] == view.action[lane]
        if not is_listed:
            options.add_option(view.scratch, lane, view.action[lane])


@stage
def value_calls(view: Record, public: Record, weights: Record) -> None:
    scratch = view.scratch
    rounds = options.line_up(view, scratch)
    about.look_up_standings(scratch.lined_up, public)
    _describe_positions(scratch.lined_up, public, weights.rules, scratch.position)
    if weights.version > 1:
        _hint_at_positions(scratch.lined_up, public, weights.rules, scratch.position)
    options.begin(scratch, weights.bid)
    for option in range(rounds):
        options.turn_to(scratch, option)
        _describe_calls(scratch.lined_up, public, weights.rules, scratch.option)
        if weights.version > 1:
            _hint_at_calls(scratch.lined_up, public, weights.rules, scratch.option)
        options.value(scratch, weights.bid, option)
        options.record_sample(scratch, public, weights.bid, weights.samples, option)


@stage
def _describe_positions(view: Record, public: Record, rules: Record, rows: Ints) -> None:
    general = about.about_rules(public, rules), public.dealer_takes != 0, 8 * share(public.step, rules)
    for i in range(vectorised(in_use(view))):
        seat = view.seat[i]
        is_open = view.high[i] > 0
        own = last_bid(view.bids[i], view.seat[i])
        trumps = suits_in_order(view.hand[i] & ~public.rook, 0)[0]
        hand = with_rook_in(trumps, view.hand[i], public)
        unseen = deck_with(trumps, public) & ~hand
        boss = hand & bits.over_all(unseen)
        inputs = (
            general,
            about.about_hand(hand, trumps, unseen, public, rules),
            about.about_standings(view, public, rules, i),
            about.about_calls(view, public, rules, i),
            about.about_first_lead(view, public, i),
            (has_passed(view, i, seat + 1), has_passed(view, i, seat + 2), has_passed(view, i, seat + 3)),
            (is_open, is_open & (view.bidder[i] == seat ^ 2), is_open & (view.bidder[i] == seat + 1 & 3)),
            (seat == 0, seat == 2, seat == 3, own > 0, 4 * share(max(own - public.points // 2, 0), rules)),
            (some(count(boss & trumps)), some(count(boss & ~trumps)), 2 * share(points_in(hand, public), rules)),
            some(count(hand & ~trumps & bits.over_all(unseen ^ bits.tops(unseen)))),
            choose(is_open, 4 * share(view.high[i] - public.minimum, rules), 0),
            has_passed(view, i, seat + 1) & has_passed(view, i, seat + 3),
        )
        put(rows, i, 0, _FIRST_POSITION, inputs)


@stage
def _describe_calls(view: Record, public: Record, rules: Record, rows: Ints) -> None:
    for i in range(vectorised(in_use(view))):
        bid = view.action[i]
        ours = view.notes[OURS, i]
        theirs = view.notes[THEIRS, i]
        bids = bid != PASSES
        to_spare = public.points - bid
        inputs = (
            (not bids, bid == view.legal[i], bid == public.maximum, bid + public.step == public.maximum),
            (4 * share(max(bid - public.points // 2, 0), rules), 8 * share(max(bid - view.legal[i], 0), rules)),
            (choose(bids, fading(max(share(to_spare, rules), 0) >> 3), 0), bids & (ours + bid >= public.target)),
            (bids & (theirs + to_spare >= public.target), bids & (ours - bid < public.floor)),
            (bids & (ours + bid > theirs + to_spare), 8 * share(max(bid - public.points * 3 // 4, 0), rules)),
        )
        put(rows, i, 0, _FIRST_OPTION, inputs)


@stage
def _hint_at_positions(view: Record, public: Record, rules: Record, rows: Ints) -> None:
    """A face-up card is counted as the seat's own here."""
    general = public.trumps_first != 0, public.saving != 0, public.face_up != 0, public.most_buried < public.nest
    for i in range(vectorised(in_use(view))):
        cards = view.hand[i] | view.shown[i]
        trumps = suits_in_order(cards & ~public.rook, 0)[0]
        hand = with_rook_in(trumps, cards, public)
        face_up = with_rook_in(trumps, view.shown[i], public)
        unseen = deck_with(trumps, public) & ~hand
        losers = possible_losers(hand, unseen)
        partners = last_bid(view.bids[i], view.seat[i] ^ 2)
        inputs = (
            general,
            about.about_ending(view, public, rules, i),
            about.about_trumps(hand & trumps, unseen & trumps, public),
            (face_up & trumps != 0, height(face_up, unseen & bits.suits_in(face_up)), face_up & public.rook != 0),
            (8 * share(points_in(face_up, public), rules), some(count(hand & trumps))),
            (some(count(losers & trumps)), some(count(losers & ~trumps)), fading(count(losers))),
            some(count(bits.bottoms(losers & ~trumps))),
            choose(partners > 0, fading(max(share(view.high[i] - partners, rules), 0) >> 3), 0),
            (some(count(view.passed[i])), 4 * share(points_in(unseen & trumps, public), rules)),
        )
        put(rows, i, _FIRST_POSITION, _POSITION, inputs)


@stage
def _hint_at_calls(view: Record, public: Record, rules: Record, rows: Ints) -> None:
    finality = choose(public.counts_hands != 0, fading(2 * public.hands_left), 0)
    for i in range(vectorised(in_use(view))):
        bid = view.action[i]
        ours = view.notes[OURS, i]
        theirs = view.notes[THEIRS, i]
        bids = bid != PASSES
        is_moon = bid > public.maximum
        made = ours + choose(is_moon, public.moon_points, bid) - theirs - max(public.points - bid, 0)
        inputs = (
            (is_moon, choose(is_moon, share(public.moon_points, rules) >> 1, 0), is_moon & (public.moon_game != 0)),
            is_moon & (public.moon_tricks != 0),
            choose(bids, times(finality, within(4 * share(made, rules), -ONE, ONE)) >> 8, 0),
            choose(bids, within(ONE + 4 * share(ours + bid - public.target, rules), 0, ONE), 0),
            choose(bids, within(ONE - 4 * share(ours - bid - public.floor, rules), 0, ONE), 0),
            choose(bids, fading(max(share(bid - public.minimum, rules), 0) >> 3), 0),
        )
        put(rows, i, _FIRST_OPTION, _OPTION, inputs)
