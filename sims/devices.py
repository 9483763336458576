"""Where hands are played: on the processor, or on a GPU for as long as a job runs under `run_on`."""

from collections.abc import Callable
from contextvars import ContextVar
from importlib import import_module
from importlib.util import find_spec
from typing import Any, TypeVar

from . import typed
from .errors import InputError

Result = TypeVar("Result")

DEVICES = CPU, CUDA = "cpu", "cuda"

# Whatever plays this thread's tables in the processor's place.
accelerator: ContextVar[Any] = ContextVar("accelerator", default=None)


def named(device: object) -> str:
    return typed.one_of(device, DEVICES, "device")


def opened(device: str) -> Any:
    """A device that cannot be used is an error. Nothing falls back to the processor."""
    if device == CPU:
        return None
    if not find_spec("numba_cuda"):
        raise InputError(
            "--device cuda needs an NVIDIA GPU and numba-cuda, which is not installed. In tricklab's folder, run: "
            "pip install '.[gpu]'"
        )
    return import_module(".gpu.tables", __package__).opened()


def run_on(device: str, job: Callable[..., Result], *arguments: Any) -> Result:
    before = accelerator.set(opened(device))
    try:
        return job(*arguments)
    finally:
        accelerator.reset(before)
