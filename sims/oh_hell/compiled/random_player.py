"""The `random` player: any legal bid or card, each as likely as another."""

from ...engine.bits import place_of
from ...engine.compiler.jit import Record, vectorised
from ...engine.lanes import in_use
from ...engine.random_play import any_legal, no_weights, weigh_any


def choose_card(view: Record, public: Record, weights: Record) -> None:
    any_legal(view, public)


def choose_bid(view: Record, public: Record, weights: Record) -> None:
    any_legal(view, public)
    for i in range(vectorised(in_use(view))):
        view.action[i] = place_of(view.action[i])


def weigh(view: Record, public: Record, weights: Record) -> None:
    weigh_any(view)


weights_for = no_weights
STAGES = choose_card, weigh, choose_bid, weigh
