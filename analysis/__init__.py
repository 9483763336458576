"""Simulation, advice and their statistics. Every command of `tricklab` is one of these functions."""

from .advice import advise_bid, advise_nest, advise_play
from .contests import arena
from .descriptions import describe_players, describe_rules
from .estimates import Estimate
from .moves import choose_move
from .simulation import simulate
from .training.run import train

__all__ = [
    "Estimate",
    "advise_bid",
    "advise_nest",
    "advise_play",
    "arena",
    "choose_move",
    "describe_players",
    "describe_rules",
    "simulate",
    "train",
]
