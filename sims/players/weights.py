"""The weights file of a `strong` player: an archive with each layer as 16-bit integers."""

import hashlib
import os
import zipfile
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from ..errors import InputError
from ..storage.archive import read_archive, write_archive
from ..storage.files import FilePath

FORMAT = 1
_KIND = "weights"


@dataclass(frozen=True)
class Weights:
    source: str = field(compare=False)
    digest: str  # of the layers, so that a result says which weights it used
    layers: Mapping[str, NDArray[np.int16]] = field(compare=False)  # named as `play.0`

    @classmethod
    def of(cls, source: str, layers: Mapping[str, NDArray[np.int16]]) -> Self:
        digest = hashlib.sha256()
        for name in sorted(layers):
            digest.update(f"{name}{layers[name].shape}".encode() + layers[name].astype("<i2").tobytes())
        return cls(source, digest.hexdigest()[:12], layers)

    @classmethod
    def load(cls, path: FilePath, game: str) -> Self:
        header, layers = read_archive(path, _KIND, game, FORMAT)
        weights = cls.of(str(path), layers)
        if header.get("digest") != weights.digest or any(layer.dtype != np.int16 for layer in layers.values()):
            raise InputError(f"The weights file {path} is damaged: its layers do not match their checksum.")
        return weights

    def save(self, path: FilePath, game: str, notes: Mapping[str, Any] | None = None) -> None:
        write_archive(path, _KIND, game, FORMAT, {"digest": self.digest, **(notes or {})}, self.layers)

    def network(self, name: str, shapes: list[tuple[int, int]]) -> list[NDArray[np.int16]]:
        layers = [self.layers.get(f"{name}.{number}", np.zeros(0, np.int16)) for number in range(len(shapes))]
        if [layer.shape for layer in layers] != shapes:
            raise InputError(f"The weights file {self.source} is damaged: its {name} network has the wrong shape.")
        return layers


def holds_weights(path: FilePath) -> bool:
    """Whether a player's file is meant as weights, going by its name or else its contents."""
    return str(path).lower().endswith(".npz") or (os.path.isfile(path) and zipfile.is_zipfile(path))


@cache
def shipped(game: str) -> Weights:
    return Weights.load(Path(__file__).with_name("shipped") / f"{game}.npz", game)
