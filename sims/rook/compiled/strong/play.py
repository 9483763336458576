"""How `strong` values a card: by what it does for winning the game, which early on is its side's margin."""

from ....engine.bits import bottom, choose, otherwise, over_all
from ....engine.compiler.jit import Record, stage, vectorised
from ....engine.lanes import in_use
from ....engine.tricks import beating
from ....learned import options
from ....learned.inputs import distinct, standing_for
from ....learned.layers import ONE
from ....learned.network import Shape
from ...rules import SEATS
from ..winners import can_claim
from . import inputs as about
from . import play_hints, play_inputs
from .play_inputs import unseen_cards

FIRST_SHAPE = Shape(play_inputs.POSITION, play_inputs.OPTION, trunk=96, joint=64, head=32)
SHAPE = Shape(play_hints.POSITION, play_hints.OPTION, trunk=96, joint=64, head=32)


@stage
def value_cards(view: Record, public: Record, weights: Record) -> None:
    """Leaves the cards that were valued in the first row of the notes."""
    scratch = view.scratch
    net = weights.lead if public.place == 0 else weights.follow
    for i in range(vectorised(in_use(view))):
        live = unseen_cards(view, public, i) | view.hand[i] | view.best[i]
        view.notes[0, i] = distinct(view.legal[i], view.hand[i] & ~(public.counters | public.rook), live)
    for lane in range(view.count):
        options.list_cards(scratch, lane, view.notes[0, lane])
    rounds = options.line_up(view, scratch)
    held = max((SEATS - 1) * public.left - public.place, 1)
    dealt = ONE * held // (held + public.nest)
    about.look_up_standings(scratch.lined_up, public)
    play_inputs.describe_positions(scratch.lined_up, public, weights.rules, scratch.position)
    if weights.version > 1:
        play_hints.describe_positions(scratch.lined_up, public, weights.rules, scratch.position)
    options.begin(scratch, net)
    for option in range(rounds):
        options.turn_to(scratch, option)
        play_inputs.describe_cards(scratch.lined_up, public, weights.rules, dealt, scratch.option)
        if weights.version > 1:
            play_hints.describe_cards(scratch.lined_up, public, weights.rules, dealt, scratch.option)
        options.value(scratch, net, option)
        options.record_sample(scratch, public, net, weights.samples, option)


@stage
def claim(view: Record, public: Record) -> None:
    """Where a card is sure to lead to every trick that is left, play it in place of the one chosen."""
    for i in range(vectorised(in_use(view))):
        hand = view.hand[i]
        trumps = view.trumps[i]
        unseen = unseen_cards(view, public, i)
        boss = hand & over_all(unseen)
        if public.place == 0:
            card = bottom(otherwise(choose(unseen & trumps != 0, boss & trumps, 0), otherwise(boss & ~trumps, boss)))
            kept = hand
        else:
            is_last = public.place == SEATS - 1
            sure = choose(is_last, hand, boss & choose(unseen & trumps != 0, trumps, hand))
            winners = view.legal[i] & beating(view.best[i], trumps) & sure
            card = bottom(otherwise(winners & view.led[i], winners))
            kept = hand ^ card
        is_sure = (card != 0) & can_claim(kept, unseen, trumps)
        view.action[i] = choose(is_sure, standing_for(card, view.notes[0, i]), view.action[i])
