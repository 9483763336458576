"""Simulation, advice and their statistics. Every command of `tricklab` is one of these functions."""

from .advice import advise_bid
from .descriptions import describe_players, describe_rules
from .estimates import Estimate
from .moves import choose_move
from .simulation import simulate

__all__ = ["Estimate", "advise_bid", "choose_move", "describe_players", "describe_rules", "simulate"]
