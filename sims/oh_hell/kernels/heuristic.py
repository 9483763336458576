"""The `heuristic` player's stages, and the weights that its parameters and the rules compile to."""

from ...engine import judgement
from ...engine.batch import copy
from ...engine.jit import Record
from ...engine.lanes import filled, record
from ...players import Player
from ..scoring import ScoreTable
from . import heuristic_bids, heuristic_play
from .terms import Terms

WEIGHTS = record(bids=heuristic_bids.WEIGHTS, play=heuristic_play.WEIGHTS)


def weights_for(terms: Terms, merits: ScoreTable, player: Player) -> Record:
    style = player.parameters
    bids = filled(heuristic_bids.WEIGHTS, heuristic_bids.weights_for(terms, merits, style))
    play = filled(heuristic_play.WEIGHTS, heuristic_play.weights_for(terms, merits, style))
    return filled(WEIGHTS, {"bids": bids, "play": play})


def choose_card(view: Record, public: Record, weights: Record) -> None:
    heuristic_play.play(view, public, weights.play)
    judgement.slip(view, public, weights.play.slips)


def weigh_card(view: Record, public: Record, weights: Record) -> None:
    copy(view.action, view.notes[0], view.count)
    heuristic_play.play(view, public, weights.play)
    judgement.weigh_card(view, view.notes[0], weights.play.slips)


def choose_bid(view: Record, public: Record, weights: Record) -> None:
    heuristic_bids.bid(view, public, weights.bids)


def weigh_bid(view: Record, public: Record, weights: Record) -> None:
    heuristic_bids.weigh(view, public, weights.bids)


STAGES = choose_card, weigh_card, choose_bid, weigh_bid
