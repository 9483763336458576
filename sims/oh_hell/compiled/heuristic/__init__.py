"""The `heuristic` player's stages, and the weights that its parameters and the rules compile to.

Where the turn-up can mean no trumps, it has weights for both kinds of hand, and each lane takes its own kind's answer.
"""

from collections.abc import Callable

from ....engine.batch import copy
from ....engine.bits import choose
from ....engine.compiler.jit import PlayerStage, Record, named_after, stage, vectorised
from ....engine.heuristics import card_stages
from ....engine.lanes import allocate, filled, in_use, record
from ....players.player import Player
from ...scoring import ScoreTable
from ..terms import Terms
from . import bids, play

_OF_A_KIND = record(bids=bids.WEIGHTS, play=play.WEIGHTS)
WEIGHTS = record(["has_plain"], usual=_OF_A_KIND, plain=_OF_A_KIND)
_KEPT = 2  # the row of the view's notes that no stage uses


def weights_for(terms: Terms, payoffs: ScoreTable, player: Player) -> Record:
    weights = allocate(WEIGHTS)
    weights["has_plain"] = terms.sometimes_plain
    kinds = {"usual": terms}
    if terms.sometimes_plain:
        kinds["plain"] = terms._replace(trumps=0, turn_up=1)
    for kind, own in kinds.items():
        weights[kind]["bids"] = filled(bids.WEIGHTS, bids.weights_for(own, payoffs, player.parameters))
        weights[kind]["play"] = filled(play.WEIGHTS, play.weights_for(own, payoffs, player.parameters))
    return weights


def choose_bid(view: Record, public: Record, weights: Record) -> None:
    bids.bid(view, public, weights.bids)


def weigh_bid(view: Record, public: Record, weights: Record) -> None:
    bids.weigh(view, public, weights.bids)


@stage
def _swap_with_kept(view: Record) -> None:
    for i in range(vectorised(in_use(view))):
        view.action[i], view.notes[_KEPT, i] = view.notes[_KEPT, i], view.action[i]


@stage
def _keep_where_trumps(view: Record) -> None:
    for i in range(vectorised(in_use(view))):
        view.action[i] = choose(view.trumps[i] != 0, view.notes[_KEPT, i], view.action[i])


def _by_kind_of_hand(function: Callable[..., None]) -> PlayerStage:
    answer = stage(function)

    @named_after(function, "by_kind")
    def either(view: Record, public: Record, weights: Record) -> None:
        if weights.has_plain:
            copy(view.action, view.notes[_KEPT], in_use(view))  # a move that is to be weighed
        answer(view, public, weights.usual)
        if weights.has_plain:
            _swap_with_kept(view)
            answer(view, public, weights.plain)
            _keep_where_trumps(view)

    return either


STAGES = tuple(map(_by_kind_of_hand, (*card_stages(play.play), choose_bid, weigh_bid)))
