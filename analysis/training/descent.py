"""One network in floating point, and the steps by which it learns.

The optimiser is SOAP (Vyas and others, 2024): Adam, run along the main axes of each layer's gradients. The inputs are
strongly correlated, and it gets several times as much from each sample as Adam alone.
"""

from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from ...sims.learned.layers import ONE
from ...sims.learned.network import Layers, Shape
from .losses import Floats, Loss
from .samples import Rng, Samples

_MOMENTUM = 0.9
_MEMORY = 0.99
_DECAY = 0.002
_STEPS_AN_AXIS = 40
_BATCH = 1024  # decisions


def fresh_layers(shape: Shape, rng: Rng) -> list[Floats]:
    layers = [rng.normal(0, rows**-0.5, (rows, columns)).astype(np.float32) for rows, columns in shape.layers]
    layers[-1] *= 0.1
    for layer in layers:
        layer[-1] = 0
    return layers


def widened(layers: Layers, shape: Shape, rng: Rng) -> list[Floats]:
    """A network of that shape with the same outputs. What is new has no say yet."""
    wide = fresh_layers(shape, rng)
    for new, old in zip(wide, layers, strict=True):
        rows, columns = old.shape
        new[:, :columns] = 0
        new[: rows - 1, :columns] = old[:-1]
        new[-1, :columns] = old[-1]
    return wide


def forward(layers: Layers, samples: Samples) -> tuple[list[Floats], Floats]:
    """What each layer was given, and the outputs."""
    positions, options = (np.multiply(rows, 1 / ONE, dtype=np.float32) for rows in samples[:3:2])
    trunk = _clipped(_through(layers[0], positions))
    joint = np.repeat(_through(layers[1], trunk), samples.sizes, axis=0)
    joint += options @ layers[2][:-1]
    head = _clipped(_through(layers[3], _clipped(joint)))
    return [positions, trunk, options, joint, head], _through(layers[4], head)


def gradients(layers: Layers, samples: Samples, loss: Loss) -> list[Floats]:
    given, outputs = forward(layers, samples)
    at_outputs = loss(outputs, samples) / np.float32(len(samples.sizes))
    at_head = _back(layers[4], at_outputs, given[4])
    at_joint = _back(layers[3], at_head, given[3])
    count = len(outputs)
    by_decision = csr_array((np.ones(count, np.float32), np.arange(count), np.cumsum([0, *samples.sizes.tolist()])))
    at_shared = by_decision @ at_joint
    slopes = _back(layers[1], at_shared, given[1]), at_shared, at_joint, at_head, at_outputs
    found = [
        np.vstack([x.T @ slope, np.ones(len(x), np.float32) @ slope]) for x, slope in zip(given, slopes, strict=True)
    ]
    found[2][-1] = 0  # the joint layer's biases come with the trunk's part
    return found


def _through(layer: Floats, inputs: Floats) -> Floats:
    sums = inputs @ layer[:-1]
    sums += layer[-1]
    return sums


def _clipped(sums: Floats) -> Floats:
    return np.maximum(sums, 0, out=sums)


def _back(layer: Floats, slopes: Floats, inputs: Floats) -> Floats:
    earlier = slopes @ layer[:-1].T
    earlier *= inputs > 0
    return earlier


class Descent:
    def __init__(self, layers: Layers, loss: Loss) -> None:
        self._loss = loss
        self.steps = 0
        self._parts = [
            {
                "weights": np.array(layer, np.float32),
                **{name: np.zeros(layer.shape, np.float32) for name in ("drift", "squares")},
                **{f"spread{side}": np.zeros((size, size), np.float32) for side, size in enumerate(layer.shape)},
                **{f"axes{side}": np.eye(size, dtype=np.float32) for side, size in enumerate(layer.shape)},
            }
            for layer in layers
        ]

    @property
    def layers(self) -> list[Floats]:
        return [part["weights"] for part in self._parts]

    def study(self, samples: Samples, rate: float, rng: Rng) -> None:
        """One pass, in a shuffled order."""
        decisions = len(samples.sizes)
        firsts = np.cumsum(samples.sizes) - samples.sizes
        for chosen in np.array_split(rng.permutation(decisions), decisions // _BATCH + 1) if decisions else ():
            sizes = samples.sizes[chosen]
            rows = np.repeat(firsts[chosen] - np.cumsum(sizes) + sizes, sizes) + np.arange(sizes.sum())
            batch = Samples(samples.positions[chosen], sizes, samples.options[rows], samples.results[rows])
            for part, gradient in zip(self._parts, gradients(self.layers, batch, self._loss), strict=True):
                self._step(part, gradient, rate * min((self.steps + 1) / 100, 1))
            self.steps += 1

    def state(self) -> dict[str, NDArray[Any]]:
        named = {f"{name}.{number}": array for number, part in enumerate(self._parts) for name, array in part.items()}
        return named | {"steps": np.array([self.steps])}

    def restore(self, state: Mapping[str, NDArray[Any]]) -> None:
        self.steps = int(state["steps"][0])
        for number, part in enumerate(self._parts):
            part.update({name: state[f"{name}.{number}"].reshape(array.shape).copy() for name, array in part.items()})

    def _step(self, part: dict[str, Floats], gradient: Floats, rate: float) -> None:
        if self.steps % 4 == 0:
            for side, facing in enumerate((gradient, gradient.T)):
                part[f"spread{side}"] += 4 * (1 - _MEMORY) * (facing @ facing.T - part[f"spread{side}"])
                if self.steps % _STEPS_AN_AXIS == 0:
                    spread = part[f"spread{side}"].astype(np.float64)
                    part[f"axes{side}"] = np.ascontiguousarray(np.linalg.eigh(spread)[1], np.float32)
        rows, columns = part["axes0"], part["axes1"]
        # The small constants keep a weight that never matters out of subnormal numbers, which are slow.
        part["drift"] += (1 - _MOMENTUM) * (gradient + 1e-16 - part["drift"])
        part["squares"] += (1 - _MEMORY) * (np.square(rows.T @ gradient @ columns) + 1e-16 - part["squares"])
        sizes = np.sqrt(part["squares"] / (1 - _MEMORY ** (self.steps + 1)))
        move = rows @ (rows.T @ part["drift"] @ columns / sizes).clip(-1, 1) @ columns.T
        part["weights"] -= rate * (move + _DECAY * part["weights"])
