"""Where hands are played: on the processor, or on a GPU for as long as a job runs under `run_on`."""

import sys
from collections.abc import Callable
from importlib.util import find_spec
from typing import Any, TypeVar

from ..errors import InputError
from ..inputs import typed

Result = TypeVar("Result")

DEVICES = CPU, CUDA = "cpu", "cuda"


def named(device: object) -> str:
    return typed.one_of(device, DEVICES, "device")


def opened(device: str) -> Any:
    """A device that cannot be used is an error. Nothing falls back to the processor."""
    if device == CPU:
        return None
    if not find_spec("numba_cuda"):
        python = " It has no release for Python 3.15, so use 3.11 to 3.14." if sys.version_info >= (3, 15) else ""
        raise InputError(
            f'`device="cuda"` needs an NVIDIA GPU and numba-cuda, which is not installed.{python} '
            "In tricklab's folder, run: pip install '.[gpu]', or for a CUDA 12 driver, pip install '.[gpu-cuda12]'"
        )
    from ..gpu import device as gpu

    return gpu.opened()


def run_on(device: str, job: Callable[..., Result], *arguments: Any) -> Result:
    from ..engine.table import playing_on  # which loads the compiler

    with playing_on(opened(device)):
        return job(*arguments)
