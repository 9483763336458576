"""The `heuristic` player's stages, and the weights that its parameters and the rules compile to."""

from ....engine import heuristics as judgement
from ....engine.batch import copy
from ....engine.compiler.jit import Record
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


def choose_card(view: Record, public: Record, weights: Record) -> None:
    play.play(view, public, weights.play)
    judgement.slip(view, public, weights.play.slips)


def weigh_card(view: Record, public: Record, weights: Record) -> None:
    copy(view.action, view.notes[0], view.count)
    play.play(view, public, weights.play)
    judgement.weigh_card(view, view.notes[0], weights.play.slips)


def choose_bid(view: Record, public: Record, weights: Record) -> None:
    bids.bid(view, public, weights.bids)


def weigh_bid(view: Record, public: Record, weights: Record) -> None:
    bids.weigh(view, public, weights.bids)


STAGES = choose_card, weigh_card, choose_bid, weigh_bid
