"""Files of numbers, for weights and checkpoints: a NumPy `.npz` archive with a JSON header. Nothing is pickled."""

import io
import json
import math
import zipfile
from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..errors import InputError, quote
from .files import FilePath, read_bytes, write_atomically

MOST_BYTES = 32 << 20  # packed or unpacked
MOST_ARRAYS = 1024
_HEADER = "header.json"

Arrays = Mapping[str, NDArray[Any]]


def write_archive(path: FilePath, kind: str, game: str, version: int, notes: Mapping[str, Any], arrays: Arrays) -> None:
    """The same contents always give the same bytes."""
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as archive:
        header = {"format": version, "kind": kind, "game": game, **notes}
        archive.writestr(zipfile.ZipInfo(_HEADER), json.dumps(header, indent=1))
        for name, array in arrays.items():
            with archive.open(zipfile.ZipInfo(f"{name}.npy"), "w") as entry:
                np.lib.format.write_array(entry, np.ascontiguousarray(array), (1, 0), allow_pickle=False)
    write_atomically(path, data.getvalue())


def read_archive(path: FilePath, kind: str, game: str, version: int) -> tuple[dict[str, Any], Arrays]:
    data = read_bytes(path, MOST_BYTES)
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            entries = archive.infolist()
            if len(entries) > MOST_ARRAYS or sum(entry.file_size for entry in entries) > MOST_BYTES:
                raise InputError(
                    f"{path} is too large: the limits are {MOST_ARRAYS} arrays and {MOST_BYTES >> 20} MiB."
                )
            header = json.loads(archive.read(_HEADER))
            _check(path, header, kind, game, version)
            names = [entry.filename for entry in entries if entry.filename != _HEADER]
            return header, {name.removesuffix(".npy"): _array(archive.read(name)) for name in names}
    except InputError:
        raise
    except Exception:  # each decompressor has errors of its own, and NumPy reads an array's header as Python code
        raise InputError(f"{path} is damaged, or is not a tricklab {kind} file. `train` makes one.") from None


def _check(path: FilePath, header: Any, kind: str, game: str, version: int) -> None:
    if header["kind"] != kind:
        raise InputError(f"{path} is a {quote(header['kind'])} file, not a {kind} file.")
    if header["game"] != game:
        raise InputError(f"The {kind} file {path} is for the game {quote(header['game'])}, not for {game}.")
    if header["format"] not in range(1, version + 1):
        raise InputError(
            f"The {kind} file {path} has format {quote(header['format'])}, and this release reads up to {version}. "
            "Upgrade tricklab."
        )


def _array(data: bytes) -> NDArray[Any]:
    """Read without trusting the stated shape, for which NumPy would first set memory aside."""
    stream = io.BytesIO(data)
    np.lib.format.read_magic(stream)
    shape, transposed, kind = np.lib.format.read_array_header_1_0(stream)
    if transposed or kind.kind not in "if" or math.prod(shape) * kind.itemsize != len(data) - stream.tell():
        raise ValueError
    return np.frombuffer(data, kind, offset=stream.tell()).reshape(shape)
