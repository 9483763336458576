"""Simulation, advice and their statistics. Every command of `tricklab` is one of these functions."""

from ..sims.oh_hell.game import OH_HELL_GAME
from ..sims.rook.game import ROOK_GAME
from .api.advice import advise_bid, advise_play
from .api.arena import arena
from .api.compare import compare
from .api.descriptions import describe_players, describe_rules
from .api.head_start import find_head_start
from .api.moves import choose_move
from .api.review import review
from .api.sheet import read_sheet
from .api.simulation import simulate, simulate_rows
from .api.studies import fit_chart, fit_crib, study_bids, study_trumps
from .api.survey import survey
from .api.sweep import rank_parameters, sweep
from .api.train import train
from .games import register_analysis
from .oh_hell.api import solve_one_card
from .oh_hell.game import OhHellAnalysis
from .rook.api import advise_nest
from .rook.game import RookAnalysis
from .stats.estimates import Estimate
from .studies.saved import load_study, save_study

register_analysis(OhHellAnalysis(OH_HELL_GAME))
register_analysis(RookAnalysis(ROOK_GAME))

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
    "find_head_start",
    "fit_chart",
    "fit_crib",
    "load_study",
    "rank_parameters",
    "read_sheet",
    "review",
    "save_study",
    "simulate",
    "simulate_rows",
    "solve_one_card",
    "study_bids",
    "study_trumps",
    "survey",
    "sweep",
    "train",
]
