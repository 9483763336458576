"""What the host and the GPU's code agree on: how players are numbered, and how terms and weights are laid out."""

from collections.abc import Callable
from functools import cache
from types import ModuleType
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..engine import seats
from ..engine.compiler.jit import Ints, Record
from ..engine.lanes import LANES, SCRATCH_LANES, filled, record
from ..engine.seats import BID, NO_WEIGHTS
from ..engine.table import CompiledGame
from ..learned.network import Shape, unpacked

THREADS = 64  # in a block. A batch is padded to whole blocks, so that every thread of a warp keeps in step.
COPIES = 64  # of the counts, so that threads seldom add to the same one
LAYERS = "trunk", "shared", "joint", "head", "outputs"
STEP = 32  # the inputs in one product of a tensor core
GROUP = 8  # and the outputs


class Stage(NamedTuple):
    task: int
    function: Callable[..., None]
    weights: np.dtype[Any]


def is_learned(kind: ModuleType) -> bool:
    return bool(_shapes(kind))


def stages_of(game: CompiledGame, *, learned: bool) -> list[Stage]:
    """The stages in a kernel, whose places here stand for their addresses. Networks take registers from all."""
    kinds = [kind for kind in game.kinds.values() if learned or not is_learned(kind)]
    stages = [Stage(task, each, weights_record(kind)) for kind in kinds for task, each in enumerate(kind.STAGES)]
    return [Stage(BID, game.bid_least, NO_WEIGHTS), *stages] if game.bid_least else stages


def one_lane(shape: tuple[int, ...]) -> tuple[int, ...]:
    if shape[-1:] in ((LANES,), (SCRATCH_LANES,)):
        return (*shape[:-1], 1)
    return (1, *shape[1:]) if shape[:1] == (LANES,) else shape


@cache
def term_words(state: np.dtype[Any]) -> dict[str, int]:
    """The fields of the public record that all lanes share, and their sizes. They go as the kernel's arguments."""
    public = state["public"]
    shapes = {name: public[name].shape for name in public.names or ()}
    return {name: int(np.prod(shape)) for name, shape in shapes.items() if shape == one_lane(shape)}


@cache
def weights_record(kind: ModuleType) -> np.dtype[Any]:
    """A player's own record, but for its networks."""
    own = seats.weights_record(kind)
    shapes = _shapes(kind)
    if not shapes:
        return own
    return record(**{name: _network_record(shapes[name]) if name in shapes else own[name] for name in own.names or ()})


def weights_for_gpu(kind: ModuleType, weights: Record) -> Ints:
    values = {name: weights[name] for name in weights.dtype.names}
    for name, shape in _shapes(kind).items():
        parts: dict[str, Any] = {}
        for layer, (matrix, biases) in zip(LAYERS, unpacked(weights[name][0], shape), strict=True):
            parts |= {layer: fragments(matrix), f"{layer}_biases": biases}
        values[name] = filled(_network_record(shape), parts)
    return np.asarray(filled(weights_record(kind), values).view(np.int64))


def fragments(matrix: NDArray[np.int16]) -> NDArray[np.int32]:
    """Weights by [input, output] as [group, step, thread, register]: four low bytes twice, then four high ones twice.

    In each step, thread `4 * output + t` has the inputs `8 * n + 2 * t` and the next, for `n` from 0 to 3.
    """
    padded = np.pad(matrix, ((0, -len(matrix) % STEP), (0, 0))).astype("<i2", order="C")
    by_part = padded.view(np.uint8).reshape(-1, 4, 4, 2, matrix.shape[1] // GROUP, GROUP, 2)
    by_thread = np.ascontiguousarray(np.einsum("sntegob->gsotbne", by_part))
    return by_thread.reshape(*by_thread.shape[:2], 32, 16).view("<i4")


def _shapes(kind: ModuleType) -> dict[str, Shape]:
    return getattr(kind, "SHAPES", {})


def _network_record(shape: Shape) -> np.dtype[Any]:
    fields: dict[str, Any] = {}
    for layer, (rows, outputs) in zip(LAYERS, shape.layers, strict=True):
        fields[layer] = np.int32, (outputs // GROUP, -((1 - rows) // STEP), 32, 4)
        fields[f"{layer}_biases"] = np.int32, outputs
    return record(**fields)
