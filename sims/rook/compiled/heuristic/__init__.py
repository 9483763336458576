"""The `heuristic` player's stages, and the weights that its parameters and the rules compile to."""

from ....engine.compiler.jit import Record
from ....engine.heuristics import card_stages
from ....engine.lanes import filled, record
from ....players.player import Player
from ..terms import Terms
from . import auction, counting, nest, play

_PARTS = {"counting": counting, "auction": auction, "nest": nest, "play": play}
WEIGHTS = record(**{name: part.WEIGHTS for name, part in _PARTS.items()})


def weights_for(terms: Terms, player: Player) -> Record:
    style = player.parameters
    return filled(
        WEIGHTS, {name: filled(part.WEIGHTS, part.weights_for(terms, style)) for name, part in _PARTS.items()}
    )


def choose_call(view: Record, public: Record, weights: Record) -> None:
    auction.call(view, public, weights.auction, weights.counting)


def weigh_call(view: Record, public: Record, weights: Record) -> None:
    auction.weigh(view, public, weights.auction, weights.counting)


def choose_exchange(view: Record, public: Record, weights: Record) -> None:
    nest.exchange(view, public, weights.nest, weights.counting)


STAGES = *card_stages(play.play), choose_call, weigh_call, choose_exchange
