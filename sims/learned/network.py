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
from ..errors import InputError
from ..players.player import Player, weights_of
from ..players.weights import Weights
from .layers import ONE, TILE, WEIGHT_BITS, hidden_layer, joining_layer, plain_layer, single_output

Layers = Sequence[NDArray[Any]]  # each has a row for every input and a last one for the biases
UNIT = ONE << WEIGHT_BITS  # an output of 1
STAKE = 4 * UNIT  # the value of what usually hangs on a hand

LEAD = "lead"
FOLLOW = "follow"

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


def read_network(weights: Weights, name: str, largest: Shape) -> tuple[Shape, list[NDArray[np.int16]]]:
    """One of the weights' networks, with the shape that its file gives it. It reads the first so many inputs."""
    layers = [weights.layers.get(f"{name}.{number}", np.zeros(0, np.int16)) for number in range(len(largest.layers))]
    if all(layer.ndim == 2 for layer in layers):
        shape = Shape(len(layers[0]) - 1, len(layers[2]) - 1, *(layers[number].shape[1] for number in (0, 1, 3)))
        steps = Shape(2, 2, TILE, TILE, TILE)
        fits = (0 < size <= most and size % step == 0 for size, most, step in zip(shape, largest, steps, strict=True))
        if all(fits) and [layer.shape for layer in layers] == shape.layers:
            return shape, layers
    raise InputError(f"The weights file {weights.source} is damaged: its {name} network has the wrong shape.")


PLAYER_NUMBERS = "samples", "error", "version"  # in the record of every learned player
NETWORK = record(Shape._fields, starts=(np.int64, 5), words=(np.int32, _MOST_WORDS))


def rounded(layers: Layers) -> list[NDArray[np.int16]]:
    return [np.rint(layer * (1 << WEIGHT_BITS)).clip(-0x7FFF, 0x7FFF).astype(np.int16) for layer in layers]


@lru_cache(maxsize=64)
def packed(weights: Weights, name: str, largest: Shape) -> Record:
    """One of the weights' networks, as the record that the engine reads."""
    network = allocate(NETWORK)
    shape, layers = read_network(weights, name, largest)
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


def unpacked(network: Record, largest: Shape) -> list[tuple[NDArray[np.int16], NDArray[np.int32]]]:
    """Each layer's weights as [input, output], and its biases as they begin the sums. Zeros fill out the shape."""
    shape = Shape(*(int(network[part]) for part in Shape._fields))
    layers = []
    for start, (rows, columns), most in zip(network["starts"], shape.layers, largest.layers, strict=True):
        blocks = network["words"][start:][: (rows + 1) // 2 * columns].reshape(columns // TILE, -1, TILE)
        words = np.ascontiguousarray(blocks.swapaxes(0, 1)).reshape(-1, columns)
        halves = words[1:].view("<i2").reshape(-1, columns, 2)
        spare = (0, most[0] - rows), (0, most[1] - columns)
        layers.append((np.pad(halves.swapaxes(1, 2).reshape(-1, columns), spare), np.pad(words[0], spare[1])))
    return layers


def network_name(version: int, role: str, table: str) -> str:
    """Each kind of table has its own networks. The first format has one set for all, with one network for any card."""
    if version > 1:
        return f"{role}-{table}"
    return "play" if role in (LEAD, FOLLOW) else role


def player_values(player: Player, shapes: Mapping[str, Shape], table: str) -> dict[str, Any]:
    """What every game's `strong` player has in its record. `shapes` are by role."""
    weights = weights_of(player)
    networks = {
        role: packed(weights, network_name(weights.version, role, table), shape) for role, shape in shapes.items()
    }
    error = round(STAKE * player.parameters.get("misjudgement", 0))
    return {**networks, "samples": 0, "error": error, "version": weights.version}


@stage
def read_positions(scratch: Record, net: Record, lanes: int) -> None:
    """From `scratch.position` to the part of the joint layer's sums that all options share."""
    words = net.words
    starts = net.starts
    trunk = scratch.hidden[0]
    for lane in range(0, lanes, 2 * TILE):
        left = lanes - lane
        hidden_layer(left, words[starts[0] :], net.position, net.trunk, scratch.position[0, lane:], trunk, trunk)
        plain_layer(left, words[starts[1] :], net.trunk, net.joint, trunk, trunk, scratch.shared[0, lane:])


@stage
def read_options(scratch: Record, net: Record, lanes: int, outputs: int) -> None:
    """From `scratch.option` to at least so many of `scratch.outputs`."""
    words = net.words
    starts = net.starts
    joint = scratch.hidden[0]
    head = scratch.hidden[0, 2 * TILE :]
    for lane in range(0, lanes, 2 * TILE):
        left = lanes - lane
        shared = scratch.shared[0, lane:]
        joining_layer(left, words[starts[2] :], net.option, net.joint, scratch.option[0, lane:], shared, joint)
        hidden_layer(left, words[starts[3] :], net.joint, net.head, joint, joint, head)
        if outputs == 1:
            single_output(left, words[starts[4] :], net.head, 1, head, head, scratch.outputs[0, lane:])
        else:
            plain_layer(left, words[starts[4] :], net.head, outputs, head, head, scratch.outputs[0, lane:])
