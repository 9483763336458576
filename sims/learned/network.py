"""One kind of decision's network. It reads the position once, and then each option beside it.

position -> trunk -> joint -> head -> 16 outputs
            option ----^
"""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..engine.compiler.jit import Record, stage
from ..engine.lanes import OUTPUTS, allocate, record
from ..players.player import Player, weights_of
from ..players.weights import Weights
from .layers import ONE, TILE, WEIGHT_BITS, hidden_layer, joining_layer, plain_layer

Layers = Sequence[NDArray[Any]]  # each has a row for every input and a last one for the biases
UNIT = ONE << WEIGHT_BITS  # an output of 1
STAKE = 4 * UNIT  # the value of what usually hangs on a hand

_MOST_WORDS = 1 << 15


class Shape(NamedTuple):
    position: int
    option: int
    trunk: int
    joint: int
    head: int

    @property
    def layers(self) -> list[tuple[int, int]]:
        inputs = self.position, self.trunk, self.option, self.joint, self.head
        outputs = self.trunk, self.joint, self.joint, self.head, OUTPUTS
        return [(rows + 1, columns) for rows, columns in zip(inputs, outputs, strict=True)]


NETWORK = record(Shape._fields, starts=(np.int64, 5), words=(np.int32, _MOST_WORDS))


def rounded(layers: Layers) -> list[NDArray[np.int16]]:
    return [np.rint(layer * (1 << WEIGHT_BITS)).clip(-0x7FFF, 0x7FFF).astype(np.int16) for layer in layers]


@lru_cache(maxsize=16)
def packed(weights: Weights, name: str, shape: Shape) -> Record:
    """One of the weights' networks, as the record that the engine reads."""
    network = allocate(NETWORK)
    layers = weights.network(name, shape.layers)
    parts = []
    for part, size in shape._asdict().items():
        network[part] = size
    for layer in layers:
        wide = layer.astype(np.int32)
        # Half a step is added to each bias, so that shifting a sum down rounds it.
        rows = np.vstack([wide[-1] * ONE + (1 << WEIGHT_BITS - 1), wide[:-1:2] & 0xFFFF | wide[1:-1:2] << 16])
        parts.append(rows.reshape(len(rows), -1, TILE).swapaxes(0, 1).ravel())
    *network["starts"][0], end = np.cumsum([0, *map(len, parts)])
    network["words"][0, :end] = np.concatenate(parts)
    return network


def unpacked(network: Record, shape: Shape) -> list[tuple[NDArray[np.int16], NDArray[np.int32]]]:
    """Each layer's weights as [input, output], and its biases as they begin the sums."""
    layers = []
    for start, (rows, columns) in zip(network["starts"], shape.layers, strict=True):
        blocks = network["words"][start:][: (rows + 1) // 2 * columns].reshape(columns // TILE, -1, TILE)
        words = np.ascontiguousarray(blocks.swapaxes(0, 1)).reshape(-1, columns)
        halves = words[1:].view("<i2").reshape(-1, columns, 2)
        layers.append((halves.swapaxes(1, 2).reshape(-1, columns), words[0]))
    return layers


def player_values(player: Player, shapes: Mapping[str, Shape]) -> dict[str, Any]:
    """The part of a `strong` player's record that does not depend on the rules."""
    networks = {name: packed(weights_of(player), name, shape) for name, shape in shapes.items()}
    return {**networks, "samples": 0, "error": round(STAKE * player.parameters.get("misjudgement", 0))}


@stage
def read_positions(scratch: Record, net: Record, lanes: int) -> None:
    """From `scratch.position` to the part of the joint layer's sums that all options share."""
    words = net.words
    starts = net.starts
    trunk = scratch.hidden[0]
    for lane in range(0, lanes, TILE):
        hidden_layer(words[starts[0] :], net.position, net.trunk, scratch.position[0, lane:], trunk, trunk)
        plain_layer(words[starts[1] :], net.trunk, net.joint, trunk, trunk, scratch.shared[0, lane:])


@stage
def read_options(scratch: Record, net: Record, lanes: int, outputs: int) -> None:
    """From `scratch.option` to at least so many of `scratch.outputs`."""
    words = net.words
    starts = net.starts
    joint = scratch.hidden[0]
    head = scratch.hidden[0, TILE:]
    for lane in range(0, lanes, TILE):
        joining_layer(
            words[starts[2] :], net.option, net.joint, scratch.option[0, lane:], scratch.shared[0, lane:], joint
        )
        hidden_layer(words[starts[3] :], net.joint, net.head, joint, joint, head)
        plain_layer(words[starts[4] :], net.head, outputs, head, head, scratch.outputs[0, lane:])
