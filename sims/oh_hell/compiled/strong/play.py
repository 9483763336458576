"""How `strong` values a card: by what it does for winning the game, which early on is the gain on the others."""

from ....engine.bits import byte, choose, count, over_all
from ....engine.compiler.jit import Record, stage, vectorised
from ....engine.lanes import in_use
from ....learned import options
from ....learned.inputs import distinct
from ....learned.network import Shape
from . import play_hints, play_inputs
from .play_inputs import unseen_cards

FIRST_SHAPE = Shape(play_inputs.POSITION, play_inputs.OPTION, trunk=96, joint=64, head=32)
SHAPE = Shape(play_hints.POSITION, play_hints.OPTION, trunk=96, joint=64, head=32)

_HASTE = 10  # cashing a sure trump early is charged as one chance in so many of a trick too many


@stage
def value_cards(view: Record, public: Record, weights: Record) -> None:
    """Leaves the cards that were valued in the first row of the notes."""
    scratch = view.scratch
    net = weights.lead if public.place == 0 else weights.follow
    for i in range(vectorised(in_use(view))):
        live = unseen_cards(view, public, i) | view.hand[i] | view.best[i]
        view.notes[0, i] = distinct(view.legal[i], view.hand[i], live)
    for lane in range(view.count):
        options.list_cards(scratch, lane, view.notes[0, lane])
    rounds = options.line_up(view, scratch)
    dealt = weights.dealt[(public.cards - public.left) * (public.players - 1) + public.place]
    play_inputs.look_up_costs(scratch.lined_up, public, weights)
    play_inputs.describe_positions(scratch.lined_up, public, dealt, scratch.position)
    if weights.version > 1:
        play_hints.describe_positions(scratch.lined_up, public, dealt, scratch.position)
    options.begin(scratch, net)
    for option in range(rounds):
        options.turn_to(scratch, option)
        play_inputs.describe_cards(scratch.lined_up, public, dealt, scratch.option)
        if weights.version > 1:
            play_hints.describe_cards(scratch.lined_up, public, dealt, scratch.option)
        options.value(scratch, net, option)
        options.record_sample(scratch, public, net, weights.samples, option)
    if weights.version > 1:
        _keep_sure_trumps(view, public, weights)


@stage
def _keep_sure_trumps(view: Record, public: Record, weights: Record) -> None:
    """Where unbeatable trumps are just the tricks that it needs, they can wait while it sheds its other cards.

    What is lost by cashing them first is a few bids in a hundred, which is within the network's own error.
    """
    scratch = view.scratch
    can_wait = view.notes[1]
    for i in range(vectorised(in_use(view))):
        trumps = view.hand[i] & view.trumps[i]
        need = byte(view.bids[i], view.seat[i]) - byte(view.tricks[i], view.seat[i])
        are_sure = trumps & ~over_all(unseen_cards(view, public, i)) == 0
        can_wait[i] = choose(are_sure & (count(trumps) == need) & (view.legal[i] & ~trumps != 0), trumps, 0)
    for lane in range(view.count):
        if can_wait[lane]:
            bid = byte(view.bids[lane], view.seat[lane])
            cost = max(weights.payoffs[bid, bid] - weights.payoffs[bid, bid + 1], 0) // _HASTE
            for option in range(scratch.sizes[lane]):
                scratch.values[lane, option] -= choose(scratch.moves[lane, option] & can_wait[lane] != 0, cost, 0)
