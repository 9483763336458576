"""The `random` player: any legal bid or card, each as likely as another."""

from ...engine.bits import count, place_of
from ...engine.jit import Record, vectorised
from ...engine.lanes import in_use
from ...engine.random_play import any_legal
from ...engine.seats import CERTAIN


def choose_card(view: Record, public: Record, weights: Record) -> None:
    any_legal(view, public)


def choose_bid(view: Record, public: Record, weights: Record) -> None:
    any_legal(view, public)
    for i in range(vectorised(in_use(view))):
        view.action[i] = place_of(view.action[i])


def weigh_bid(view: Record, public: Record, weights: Record) -> None:
    for i in range(view.count):
        view.action[i] = CERTAIN // count(view.legal[i])


STAGES = choose_card, choose_bid, weigh_bid
