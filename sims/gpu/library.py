"""The GPU's compiled kernels, from the cache or else from the compiler."""

import hashlib
import logging
import subprocess
import sys
from contextlib import suppress
from importlib.metadata import version
from pathlib import Path

from ..engine.compiler.cache import folder
from ..errors import InputError
from ..storage.files import write_atomically

_PROGRAM = f"""
import sys
sys.path[:] = sys.argv[2:]
from {__package__}.compiler import main
main(*sys.argv[1].split())
"""
_DIGEST_BYTES = hashlib.sha256().digest_size


def toolkit() -> tuple[int, int]:
    """The release of CUDA that makes the machine code. Where two are installed, only the library can tell which."""
    from cuda.bindings import nvjitlink

    try:
        major, minor = nvjitlink.version()
    except RuntimeError:
        raise InputError("numba-cuda finds no CUDA toolkit. In tricklab's folder, run: pip install '.[gpu]'") from None
    return major, minor


def code_for(model: str, order: str) -> bytes:
    """The arguments are those of `compiler.main`."""
    major, minor = toolkit()
    name = f"cuda{major}.{minor} {version('numba-cuda')} sm_{model} {order}.cubin"
    path = Path(folder(), name.replace(" ", "-"))
    with suppress(OSError):
        kept = path.read_bytes() if folder() else b""
        if kept[:_DIGEST_BYTES] == hashlib.sha256(code := kept[_DIGEST_BYTES:]).digest():
            return code
    if order.startswith("play"):
        logging.getLogger("tricklab").warning("Compiling the engine for this GPU, in up to two minutes.")
    done = subprocess.run([sys.executable, "-c", _PROGRAM, f"{model} {order}", *sys.path], capture_output=True)
    if done.returncode:
        cause = done.stderr.decode(errors="replace").strip().splitlines()[-1:] or [f"status {done.returncode}"]
        raise InputError(f"numba-cuda could not compile the engine for this GPU: {cause[0]}")
    if folder():
        with suppress(InputError):  # a cache that cannot be written is only slower
            write_atomically(path, hashlib.sha256(done.stdout).digest() + done.stdout)
    return done.stdout
