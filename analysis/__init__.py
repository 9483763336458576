"""Simulation, advice and their statistics. Every command of `tricklab` is one of these functions."""

from .advising.advice import advise_bid, advise_nest, advise_play
from .contests.arena import arena
from .descriptions import describe_players, describe_rules
from .estimates import Estimate
from .moves import choose_move
from .reviews.review import review
from .sheets.sheet import read_sheet
from .simulation import simulate
from .studies.compare import compare
from .studies.hands import fit_crib, solve_one_card, study_bids, study_trumps
from .studies.saved import load_study, save_study
from .studies.survey import survey
from .studies.sweep import rank_parameters, sweep
from .training.run import train

__all__ = [
    "Estimate",
    "advise_bid",
    "advise_nest",
    "advise_play",
    "arena",
    "choose_move",
    "compare",
    "describe_players",
    "describe_rules",
    "fit_crib",
    "load_study",
    "rank_parameters",
    "read_sheet",
    "review",
    "save_study",
    "simulate",
    "solve_one_card",
    "study_bids",
    "study_trumps",
    "survey",
    "sweep",
    "train",
]
