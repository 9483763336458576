"""Read what a learned player was thinking: the inputs and the value of every option that it weighed."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..engine.compiler.jit import Ints
from ..engine.lanes import allocate
from ..engine.seats import Seat
from ..engine.table import Table
from .network import STAKE
from .options import SAMPLE_BUFFER


class Valuations(NamedTuple):
    # For each decision that had a choice:
    deals: Ints
    seats: Ints
    firsts: Ints  # where its options begin
    positions: NDArray[np.int16]
    # For each option:
    moves: Ints
    values: Ints
    options: NDArray[np.int16]

    @property
    def stakes(self) -> NDArray[np.float64]:
        return self.values / STAKE


class SampleBuffer:
    """It has room for one decision in each of SAMPLE_DEALS deals, and must be read before the next."""

    def __init__(self) -> None:
        self._buffer = allocate(SAMPLE_BUFFER)

    def watching(self, table: Table, player: Seat) -> Table:
        """The table with this player in person 0's place, writing here."""
        weights = allocate(player.weights.dtype)
        weights.view(np.uint8)[:] = player.weights.view(np.uint8)
        weights["samples"] = self._buffer.ctypes.data
        seats = [Seat(player.stages, weights), *table.lineup.seats[1:]]
        return replace(table, terms={**table.terms, "has_networks": True}, lineup=replace(table.lineup, seats=seats))

    def read(self) -> Valuations:
        """They are good until the player writes again."""
        buffer = self._buffer[0]
        decisions, options = slice(buffer["decisions"]), slice(buffer["options"])
        buffer["decisions"] = buffer["options"] = 0
        return Valuations(
            buffer["deal"][decisions],
            buffer["seat"][decisions],
            buffer["first"][decisions],
            buffer["position"][decisions].view(np.int16),
            buffer["move"][options],
            buffer["value"][options],
            buffer["option"][options].view(np.int16),
        )
