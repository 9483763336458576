"""A program that compiles one kernel for one model of GPU, and writes the code to standard output. It needs no GPU.

Its arguments are the compute capability, such as `90`, and then one of:

    play MODULE plain|learned
    seat
    count MODULE FUNCTION AXES
"""

import re
import sys
from importlib import import_module
from types import SimpleNamespace

import numpy as np

vars(np).setdefault("row_stack", np.vstack)  # numba-cuda 0.30 imports a name that NumPy 2.5 dropped

from cuda.bindings import nvjitlink  # noqa: E402
from numba.cuda import compile_ptx, dispatcher, types  # noqa: E402

from . import kernels  # noqa: E402
from .layout import THREADS  # noqa: E402


def ptx_of(kernel: kernels.Kernel, capability: tuple[int, int], blocks: int) -> str:
    """Each thread gets as many registers as leave room for so many blocks on a multiprocessor."""
    # It asks the GPU for its model whenever it compiles a function that a kernel calls.
    dispatcher.get_current_device = lambda: SimpleNamespace(compute_capability=capability)
    function, arguments = kernel
    ptx, _ = compile_ptx(function, types.void(*arguments), cc=capability, launch_bounds=(THREADS, blocks))
    return str(ptx).replace(re.findall(r"\.entry (\S+)\(", ptx)[0], "kernel")


def assembled(ptx: str, model: str) -> bytes:
    """Machine code runs under any driver of the same major release, where PTX needs one as new as its compiler."""
    linker = nvjitlink.create(1, [f"-arch=sm_{model}"])
    text = ptx.encode()
    nvjitlink.add_data(linker, nvjitlink.InputType.PTX, text, len(text), "kernel")
    nvjitlink.complete(linker)
    code = bytearray(nvjitlink.get_linked_cubin_size(linker))
    nvjitlink.get_linked_cubin(linker, code)
    return bytes(code)


def main(model: str, *order: str) -> None:
    match order:
        case "play", module, players:
            kernel = kernels.playing(import_module(module).COMPILED, players == "learned")
        case "count", module, function, axes:
            kernel = kernels.counting(getattr(import_module(module), function), int(axes))
        case _:
            kernel = kernels.seating()
    blocks = 4 if "learned" in order else 8
    sys.stdout.buffer.write(assembled(ptx_of(kernel, divmod(int(model), 10), blocks), model))
