"""Where compiled code is kept between runs.

Numba's own cache watches only the file that a function is written in, so an edit to a helper elsewhere would run
old code. Here the folder is named by a hash of every source file, and a cache that cannot be used is only slower.
"""

import contextlib
import hashlib
import logging
import os
import shutil
import sys
from functools import cache
from pathlib import Path
from typing import Any

import numba
import numpy as np
from llvmlite import binding
from numba.core import caching, codegen

from ...storage.files import probe

SOURCES = Path(__file__).resolve().parents[2]
LAST_USED = "tricklab-last-used"  # an empty file, which also marks a folder as ours
MOST_IDLE_SECONDS = 90 * 24 * 60 * 60


def fingerprint(sources: Path) -> str:
    # Machines that share a home folder each get their own, so they never race to number the same entry.
    processor = numba.config.CPU_NAME or codegen.get_host_cpu_features(), numba.config.CPU_FEATURES  # type: ignore[attr-defined]
    digest = hashlib.sha256(f"{sys.version} {numba.__version__} {np.__version__} {processor}".encode())
    for path in sorted(sources.rglob("*.py")):
        digest.update(path.relative_to(sources).as_posix().encode() + b"\0" + path.read_bytes())
    return digest.hexdigest()[:16]


@cache
def folder() -> str:
    """The folder for this version of the kernels, or an empty string if the user has none that can be written."""
    home = os.environ.get("XDG_CACHE_HOME") or os.environ.get("LOCALAPPDATA") or os.path.expanduser("~/.cache")
    root = os.environ.get("TRICKLAB_CACHE") or (os.path.join(home, "tricklab") if os.path.isabs(home) else "")
    if not root:
        return ""
    path = os.path.join(os.path.abspath(root), fingerprint(SOURCES))
    with contextlib.suppress(OSError):
        _use(path)
        _prune_beside(Path(path))
    return path


def _use(path: str) -> None:
    os.makedirs(path, mode=0o700, exist_ok=True)  # which refuses the empty string
    Path(path, LAST_USED).touch()


def _prune_beside(own: Path) -> None:
    now = (own / LAST_USED).stat().st_mtime  # by the disk's clock, which machines that share it agree on
    for other in own.parent.glob("[0-9a-f]" * len(own.name)):
        with contextlib.suppress(OSError):
            if not (other / LAST_USED).exists() and any(other.glob("*-tricklab.*.nbi")):
                (other / LAST_USED).touch()  # some releases leave no mark, so their idleness counts from now
            if now - (other / LAST_USED).stat().st_mtime > MOST_IDLE_SECONDS:
                shutil.rmtree(other)


@cache
def announce() -> None:
    try:
        _use(folder())
        probe(folder())
        outlook = "Later runs start at once."
    except OSError:
        outlook = "The result cannot be saved: set TRICKLAB_CACHE to a folder that can be written."
    logging.getLogger("tricklab").warning("Compiling the engine for this machine, in up to a minute. %s", outlook)


class _Locator(caching._CacheLocator):
    def __init__(self, function: Any) -> None:
        self._py_file = function.__code__.co_filename
        self._module: str = function.__module__
        # A stage that is made around a function goes by that one's module.
        self._sources = self._py_file, getattr(sys.modules.get(self._module), "__file__", None) or self._py_file

    @classmethod
    def from_function(cls, function: Any, source_file: str) -> "_Locator":
        return cls(function)

    def get_cache_path(self) -> str:
        return folder()

    def ensure_cache_path(self) -> None:
        _use(folder())  # Numba's own would test it with `tempfile`

    def get_source_stamp(self) -> bytes:
        """The folder's name covers only the package's files. Code that has no file is never taken from the cache."""
        try:
            return hashlib.sha256(b"".join(Path(path).read_bytes() for path in self._sources)).digest()
        except OSError:
            return os.urandom(16)

    def get_disambiguator(self) -> str:
        return self._module


class _Storage(caching.CompileResultCacheImpl):
    _locator_classes = (_Locator,)  # type: ignore[assignment]

    def reduce(self, cres: Any) -> Any:
        """Of the bitcode, which is slow to read and serves to link other code to, loading needs only the names."""
        (name, kind, (machine_code, _)), *rest = super().reduce(cres)
        stubs = (f'define void @"{each.name}"() {{ ret void }}' for each in cres.library.get_defined_functions())
        return (name, kind, (machine_code, binding.parse_assembly("\n".join(stubs)).as_bitcode())), *rest


class KernelCache(caching.FunctionCache):
    _impl_class = _Storage

    def _index_key(self, sig: Any, codegen: Any) -> Any:
        """Numba's own adds a pickle of the closure, which differs between processes. Here a name is enough."""
        return sig, codegen.magic_tuple()

    def load_overload(self, sig: Any, target_context: Any) -> Any:
        try:
            # Numba's own would first import all that it needs to compile, which takes longer than the loading.
            compiled = self._load_overload(sig, target_context) if folder() else None
        except Exception:  # a damaged entry can fail in any way while it is read
            compiled = None
            with contextlib.suppress(OSError):
                self.flush()
        if compiled is None:
            announce()
        return compiled

    def save_overload(self, sig: Any, data: Any) -> None:
        if folder():
            with contextlib.suppress(Exception):  # a full disk, or an index that is damaged and cannot be replaced
                super().save_overload(sig, data)
