"""The `heuristic` player's stages, and the weights that its parameters and the rules compile to."""

from ....engine.compiler.jit import Record
from ....engine.heuristics import card_stages
from ....engine.lanes import filled, record
from ....players.player import Player
from ...scoring import ScoreTable
from ..terms import Terms
from . import bids, play

WEIGHTS = record(bids=bids.WEIGHTS, play=play.WEIGHTS)


def weights_for(terms: Terms, payoffs: ScoreTable, player: Player) -> Record:
    style = player.parameters
    for_bids = filled(bids.WEIGHTS, bids.weights_for(terms, payoffs, style))
    for_play = filled(play.WEIGHTS, play.weights_for(terms, payoffs, style))
    return filled(WEIGHTS, {"bids": for_bids, "play": for_play})


def choose_bid(view: Record, public: Record, weights: Record) -> None:
    bids.bid(view, public, weights.bids)


def weigh_bid(view: Record, public: Record, weights: Record) -> None:
    bids.weigh(view, public, weights.bids)


STAGES = *card_stages(play.play), choose_bid, weigh_bid
