"""The `strong` player's stages, and the weights that its networks and the rules compile to."""

from ....engine.compiler.jit import Record, stage
from ....engine.lanes import filled, record
from ....learned.network import NETWORK, STAKE, player_values
from ....learned.stages import choosing, weighing
from ....players.player import Player
from ..terms import Terms
from . import auction, inputs, nest, play

SHAPES = {"play": play.SHAPE, "bid": auction.SHAPE, "nest": nest.SHAPE}
WEIGHTS = record(["samples", "error"], rules=inputs.RULES, play=NETWORK, bid=NETWORK, nest=NETWORK)


def weights_for(terms: Terms, player: Player) -> Record:
    rules = filled(inputs.RULES, inputs.rules_for(terms))
    return filled(WEIGHTS, player_values(player, SHAPES) | {"rules": rules})


@stage
def _calls(view: Record, public: Record, weights: Record) -> None:
    auction.list_calls(view, public, weights.rules)
    auction.value_calls(view, public, weights)


@stage
def _calls_with_the_one_heard(view: Record, public: Record, weights: Record) -> None:
    auction.list_calls(view, public, weights.rules)
    auction.list_heard(view)
    auction.value_calls(view, public, weights)


STAGES = (
    choosing(play.value_cards),
    weighing(play.value_cards, doubt=STAKE // 16, of_cards=True),
    choosing(_calls),
    weighing(_calls_with_the_one_heard, doubt=STAKE // 16),
    choosing(nest.value_exchanges),
)
