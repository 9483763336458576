"""Simulation, advice and their statistics. Every command of `tricklab` is one of these functions."""

from .advice import advise_bid, advise_nest
from .descriptions import describe_players, describe_rules
from .estimates import Estimate
from .moves import choose_move
from .simulation import simulate

__all__ = ["Estimate", "advise_bid", "advise_nest", "choose_move", "describe_players", "describe_rules", "simulate"]
