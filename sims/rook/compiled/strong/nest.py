"""How `strong` uses the nest: it lists the sensible exchanges, and values the hand that each leaves.

Trumps are one of its longest colours, or none. The discards are shared among the other three in every possible way,
and taken from each either from the bottom or with the unsafe counters first.
"""

from ....engine import bits
from ....engine.bits import SUITS, bottom, choose, count, lowest, otherwise
from ....engine.compiler.jit import Ints, Record, stage, vectorised
from ....engine.lanes import MOST_OPTIONS, in_use
from ....learned import options
from ....learned.inputs import fading, some, suits_in_order
from ....learned.layers import put
from ....learned.network import Shape
from ..cards import deck_with, discardable, discards_made, exchange_of, is_named, points_in, trumps_named, with_rook_in
from ..winners import can_claim, possible_losers
from . import inputs as about
from .inputs import share

_FIRST_POSITION = 28
_FIRST_OPTION = 52
_POSITION = 36
_OPTION = 64
FIRST_SHAPE = Shape(_FIRST_POSITION, _FIRST_OPTION, trunk=32, joint=80, head=32)
SHAPE = Shape(_POSITION, _OPTION, trunk=32, joint=80, head=32)


@stage
def value_exchanges(view: Record, public: Record, weights: Record) -> None:
    scratch = view.scratch
    for lane in range(view.count):
        scratch.sizes[lane] = 0
        numbered = view.hand[lane] & ~public.rook
        colours = suits_in_order(numbered, 0)
        for place in range((1 if is_named(public) else SUITS) * (view.legal[lane] != 0)):
            if count(numbered & colours[place]) + (place < 3) >= count(numbered & colours[0]):
                trumps = choose(is_named(public), view.trumps[lane], colours[place])
                spared = choose(count(trumps) > 1, trumps, colours[0])  # without trumps, the longest colour
                _list_exchanges(scratch, public, lane, with_rook_in(trumps, view.hand[lane], public), trumps, spared)
        if weights.version > 1 and public.no_trumps and view.legal[lane] and not is_named(public):
            hand = with_rook_in(public.lone, view.hand[lane], public)
            _list_exchanges(scratch, public, lane, hand, public.lone, colours[0])
    rounds = options.line_up(view, scratch)
    about.look_up_standings(scratch.lined_up, public)
    _describe_positions(scratch.lined_up, public, weights.rules, scratch.position)
    if weights.version > 1:
        _hint_at_positions(scratch.lined_up, public, weights.rules, scratch.position)
    options.begin(scratch, weights.nest)
    for option in range(rounds):
        options.turn_to(scratch, option)
        _describe_exchanges(scratch.lined_up, public, weights.rules, scratch.option)
        if weights.version > 1:
            _hint_at_exchanges(scratch.lined_up, public, weights.rules, scratch.option)
        options.value(scratch, weights.nest, option)
        options.record_sample(scratch, public, weights.nest, weights.samples, option)


@stage
def _list_exchanges(scratch: Record, public: Record, lane: int, hand: int, trumps: int, spared: int) -> None:
    """One colour as trumps gets at most half of the options, those that empty the shortest colours first."""
    spare = discardable(hand, hand, trumps, public) & ~(trumps | spared)
    end = min(scratch.sizes[lane] + MOST_OPTIONS // 2, MOST_OPTIONS)
    _, a, b, c = suits_in_order(spare, spared)
    wanted = min(public.discarding, count(spare))
    forced = 0
    for _ in range(public.discarding - wanted):
        allowed = discardable(hand ^ spare ^ forced, hand, trumps, public)
        forced |= lowest(otherwise(allowed & ~trumps, otherwise(allowed & ~public.counters, allowed)))
    unsafe = spare & public.counters & ~bits.over_all(public.deck & ~public.rook & ~hand)
    for from_c in range(min(count(spare & c), wanted), -1, -1):
        for from_b in range(min(count(spare & b), wanted - from_c), -1, -1):
            from_a = wanted - from_b - from_c
            if from_a > count(spare & a):
                break
            low = _first(spare & a, 0, from_a) | _first(spare & b, 0, from_b) | _first(spare & c, 0, from_c)
            rich = _first(spare & a, unsafe, from_a) | _first(spare & b, unsafe, from_b)
            rich |= _first(spare & c, unsafe, from_c)
            if scratch.sizes[lane] < end:
                options.add_option(scratch, lane, _within_limit(low | forced, hand, trumps, public))
            if scratch.sizes[lane] < end and rich != low:
                options.add_option(scratch, lane, _within_limit(rich | forced, hand, trumps, public))


@stage
def _within_limit(wished: int, hand: int, trumps: int, public: Record) -> int:
    """The exchange that puts back these cards, or as many of them as a limit on counters allows."""
    kept = hand ^ wished
    if public.bury_counters and public.most_buried < public.nest:
        kept = hand
        for _ in range(public.discarding):
            allowed = discardable(kept, hand, trumps, public)
            kept ^= lowest(otherwise(allowed & wished, otherwise(allowed & ~trumps, allowed)))
    return exchange_of(hand ^ kept, trumps, public)


@stage
def _first(cards: int, sooner: int, many: int) -> int:
    """So many of a colour's cards, from the bottom, but those in `sooner` before any other."""
    left = cards
    for _ in range(many):
        left ^= bottom(otherwise(left & sooner, left))
    return cards ^ left


@stage
def _describe_positions(view: Record, public: Record, rules: Record, rows: Ints) -> None:
    general = about.about_rules(public, rules)
    for i in range(vectorised(in_use(view))):
        inputs = (
            general,
            about.about_standings(view, public, rules, i),
            about.about_calls(view, public, rules, i),
            about.about_first_lead(view, public, i),
        )
        put(rows, i, 0, _FIRST_POSITION, inputs)


@stage
def _describe_exchanges(view: Record, public: Record, rules: Record, rows: Ints) -> None:
    for i in range(vectorised(in_use(view))):
        trumps = trumps_named(view.action[i], public)
        seen = with_rook_in(trumps, view.hand[i], public)
        buried = with_rook_in(trumps, discards_made(view.action[i]), public)
        kept = seen ^ buried
        unseen = deck_with(trumps, public) & ~seen
        boss = bits.over_all(unseen)
        high = bits.over_all(unseen ^ bits.tops(unseen))
        sides = kept & ~trumps
        inputs = (
            about.about_hand(kept, trumps, unseen, public, rules),
            (4 * share(points_in(buried, public), rules), 4 * share(points_in(sides & ~boss, public), rules)),
            (some(count(kept & trumps & boss)), some(count(sides & boss)), some(count(sides & high))),
            (some(count(sides & ~boss)), some(count(bits.bottoms(sides & ~boss))), some(count(buried & boss))),
            2 * share(points_in(unseen & bits.suits_in(sides & ~boss), public), rules),
        )
        put(rows, i, 0, _FIRST_OPTION, inputs)


@stage
def _hint_at_positions(view: Record, public: Record, rules: Record, rows: Ints) -> None:
    for i in range(vectorised(in_use(view))):
        inputs = about.about_ending(view, public, rules, i), public.discarding == 0, view.high[i] == public.points
        put(rows, i, _FIRST_POSITION, _POSITION, inputs)


@stage
def _hint_at_exchanges(view: Record, public: Record, rules: Record, rows: Ints) -> None:
    for i in range(vectorised(in_use(view))):
        trumps = trumps_named(view.action[i], public)
        seen = with_rook_in(trumps, view.hand[i], public)
        kept = seen ^ with_rook_in(trumps, discards_made(view.action[i]), public)
        unseen = deck_with(trumps, public) & ~seen
        losers = possible_losers(kept, unseen)
        bare = bits.bottoms(kept) & ~bits.suits_in(bits.without_bottoms(kept)) & losers & ~trumps
        guarded = losers & ~trumps & bits.over_all(unseen ^ bits.tops(unseen)) & ~bare
        inputs = (
            about.about_trumps(kept & trumps, unseen & trumps, public),
            (count(trumps) <= 1, can_claim(kept, unseen, trumps), fading(count(losers)), some(count(losers & trumps))),
            (some(count(losers & ~trumps)), 2 * some(count(bare)), 2 * some(count(guarded))),
            2 * some(count(bits.bottoms(kept & ~trumps))),
        )
        put(rows, i, _FIRST_OPTION, _OPTION, inputs)
