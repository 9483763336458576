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

FORMAT = 2
_KIND = "weights"


@dataclass(frozen=True)
class Weights:
    source: str = field(compare=False)
    digest: str  # of the layers, so that a result says which weights it used
    layers: Mapping[str, NDArray[np.int16]] = field(compare=False)  # named as `play.0`
    version: int  # of its format, which says what the networks are told and which options they weigh

    @classmethod
    def of(cls, source: str, layers: Mapping[str, NDArray[np.int16]], version: int = FORMAT) -> Self:
        digest = hashlib.sha256()
        for name in sorted(layers):
            digest.update(f"{name}{layers[name].shape}".encode() + layers[name].astype("<i2").tobytes())
        return cls(source, digest.hexdigest()[:12], layers, version)

    @classmethod
    def load(cls, path: FilePath, game: str) -> Self:
        header, layers = read_archive(path, _KIND, game, FORMAT)
        weights = cls.of(str(path), layers, int(header["format"]))
        if header.get("digest") != weights.digest or any(layer.dtype != np.int16 for layer in layers.values()):
            raise InputError(f"The weights file {path} is damaged: its layers do not match their checksum.")
        return weights

    def save(self, path: FilePath, game: str, notes: Mapping[str, Any] | None = None) -> None:
        write_archive(path, _KIND, game, self.version, {"digest": self.digest, **(notes or {})}, self.layers)


def holds_weights(path: FilePath) -> bool:
    """Whether a player's file is meant as weights, going by its name or else its contents."""
    return str(path).lower().endswith(".npz") or (os.path.isfile(path) and zipfile.is_zipfile(path))


@cache
def shipped(game: str, version: int) -> Weights:
    """Those of `strong` in that format of player file. Released ones stay, for the runs and files that name them."""
    return Weights.load(Path(__file__).with_name("shipped") / f"{game}-{version}.npz", game)
