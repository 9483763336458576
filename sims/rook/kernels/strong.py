"""The `strong` player's stages, and the weights that its networks and the rules compile to."""

from ...engine.jit import Record
from ...engine.lanes import filled, record
from ...learned.network import NETWORK, STAKE, player_values
from ...learned.options import take_best, weigh_distinct_card, weigh_move
from ...players import Player
from . import strong_auction, strong_inputs, strong_nest, strong_play
from .terms import Terms

SHAPES = {"play": strong_play.SHAPE, "bid": strong_auction.SHAPE, "nest": strong_nest.SHAPE}
WEIGHTS = record(["notebook", "error"], rules=strong_inputs.RULES, play=NETWORK, bid=NETWORK, nest=NETWORK)

_CARD_DOUBT, _CALL_DOUBT = STAKE // 16, STAKE // 16


def weights_for(terms: Terms, player: Player) -> Record:
    rules = filled(strong_inputs.RULES, strong_inputs.rules_for(terms))
    return filled(WEIGHTS, player_values(player, SHAPES) | {"rules": rules})


def choose_card(view: Record, public: Record, weights: Record) -> None:
    strong_play.value_cards(view, public, weights)
    take_best(view, public, view.desk, weights.error)


def weigh_card(view: Record, public: Record, weights: Record) -> None:
    strong_play.value_cards(view, public, weights)
    weigh_distinct_card(view, _CARD_DOUBT + weights.error)


def choose_call(view: Record, public: Record, weights: Record) -> None:
    strong_auction.list_calls(view, public, weights.rules)
    strong_auction.value_calls(view, public, weights)
    take_best(view, public, view.desk, weights.error)


def weigh_call(view: Record, public: Record, weights: Record) -> None:
    strong_auction.list_calls(view, public, weights.rules)
    strong_auction.list_heard(view)
    strong_auction.value_calls(view, public, weights)
    weigh_move(view, view.desk, _CALL_DOUBT + weights.error)


def choose_exchange(view: Record, public: Record, weights: Record) -> None:
    strong_nest.value_exchanges(view, public, weights)
    take_best(view, public, view.desk, weights.error)


STAGES = choose_card, weigh_card, choose_call, weigh_call, choose_exchange
