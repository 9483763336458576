"""The `strong` player's stages, and the weights that its networks and the rules compile to."""

from ....engine.compiler.jit import Record
from ....engine.lanes import filled, record
from ....learned.network import NETWORK, STAKE, player_values
from ....learned.options import take_best, weigh_distinct_card, weigh_move
from ....players.player import Player
from ..terms import Terms
from . import auction, inputs, nest, play

SHAPES = {"play": play.SHAPE, "bid": auction.SHAPE, "nest": nest.SHAPE}
WEIGHTS = record(["samples", "error"], rules=inputs.RULES, play=NETWORK, bid=NETWORK, nest=NETWORK)

_CARD_DOUBT, _CALL_DOUBT = STAKE // 16, STAKE // 16


def weights_for(terms: Terms, player: Player) -> Record:
    rules = filled(inputs.RULES, inputs.rules_for(terms))
    return filled(WEIGHTS, player_values(player, SHAPES) | {"rules": rules})


def choose_card(view: Record, public: Record, weights: Record) -> None:
    play.value_cards(view, public, weights)
    take_best(view, public, view.scratch, weights.error)


def weigh_card(view: Record, public: Record, weights: Record) -> None:
    play.value_cards(view, public, weights)
    weigh_distinct_card(view, _CARD_DOUBT + weights.error)


def choose_call(view: Record, public: Record, weights: Record) -> None:
    auction.list_calls(view, public, weights.rules)
    auction.value_calls(view, public, weights)
    take_best(view, public, view.scratch, weights.error)


def weigh_call(view: Record, public: Record, weights: Record) -> None:
    auction.list_calls(view, public, weights.rules)
    auction.list_heard(view)
    auction.value_calls(view, public, weights)
    weigh_move(view, view.scratch, _CALL_DOUBT + weights.error)


def choose_exchange(view: Record, public: Record, weights: Record) -> None:
    nest.value_exchanges(view, public, weights)
    take_best(view, public, view.scratch, weights.error)


STAGES = choose_card, weigh_card, choose_call, weigh_call, choose_exchange
