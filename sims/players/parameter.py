"""A number that sets how a player plays."""

from typing import NamedTuple


class Parameter(NamedTuple):
    name: str
    default: float
    low: float
    high: float
    meaning: str
    since: int = 1  # the first format of player file that has it. Players from before then play as it does at zero.
