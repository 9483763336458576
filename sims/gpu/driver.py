"""The first GPU, through NVIDIA's driver. Every call that waits lets other threads run."""

import ctypes
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from queue import Empty, SimpleQueue
from typing import Any

import numpy as np
from cuda.bindings import driver

from ..engine.compiler.jit import Ints
from ..errors import InputError
from .layout import THREADS
from .library import toolkit

_OLDEST = 8  # the first whose tensor cores multiply 32 bytes at a time
_OLDEST_CUDA = 12


def _checked(answer: tuple[Any, ...]) -> Any:
    status, *results = answer
    if status:
        raise InputError(
            f'The GPU failed with {status.name}. Free its memory, or use fewer `threads` or `device="cpu"`.'
        )
    return results[0] if results else None


class Queue:
    """Work that the GPU does in order, with memory there, and memory on the host that it copies quickly."""

    def __init__(self) -> None:
        self._stream = _checked(driver.cuStreamCreate(driver.CUstream_flags.CU_STREAM_NON_BLOCKING))
        self.address = self._words = 0
        self.host: Ints = np.zeros(0, np.int64)

    def reserve(self, words: int, on_host: int) -> None:
        """The host's memory mirrors the start of the GPU's."""
        if words > self._words:
            old = self.address
            self.address = 0
            self._words = 0
            if old:
                _checked(driver.cuMemFree(old))
            self.address = int(_checked(driver.cuMemAlloc(10 * words)))
            self._words = words * 5 // 4
        if on_host > len(self.host):
            old_host = self.host
            self.host = np.zeros(0, np.int64)
            if len(old_host):
                _checked(driver.cuMemFreeHost(old_host.ctypes.data))
            self.host = np.ctypeslib.as_array(
                (ctypes.c_int64 * (2 * on_host)).from_address(int(_checked(driver.cuMemAllocHost(16 * on_host))))
            )

    def send(self, end: int) -> None:
        _checked(driver.cuMemcpyHtoDAsync(self.address, self.host.ctypes.data, 8 * end, self._stream))

    def clear(self, start: int, end: int) -> None:
        _checked(driver.cuMemsetD32Async(self.address + 8 * start, 0, 2 * (end - start), self._stream))

    def fetch(self, start: int, end: int) -> None:
        """Waits for all that is queued."""
        source = self.address + 8 * start
        target = self.host.ctypes.data + 8 * start
        _checked(driver.cuMemcpyDtoHAsync(target, source, 8 * (end - start), self._stream))
        _checked(driver.cuStreamSynchronize(self._stream))

    def launch(self, kernel: Any, threads: int, arguments: Sequence[int]) -> None:
        values = np.array(arguments, np.int64)
        pointers = values.ctypes.data + 8 * np.arange(len(values))
        shape = threads // THREADS, 1, 1, THREADS, 1, 1
        _checked(driver.cuLaunchKernel(kernel, *shape, 0, self._stream, pointers.ctypes.data, 0))


class Driver:
    def __init__(self) -> None:
        try:
            status = driver.cuInit(0)[0]
        except (RuntimeError, OSError):
            raise _missing(f"no NVIDIA driver for CUDA {_OLDEST_CUDA} or later is installed") from None
        if status:
            raise _missing(f"the NVIDIA driver finds none to use ({status.name})")
        _check_release()
        device = _checked(driver.cuDeviceGet(0))
        attribute = driver.CUdevice_attribute
        major = _checked(driver.cuDeviceGetAttribute(attribute.CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR, device))
        minor = _checked(driver.cuDeviceGetAttribute(attribute.CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MINOR, device))
        self.name = _checked(driver.cuDeviceGetName(128, device)).split(b"\0")[0].decode()
        if major < _OLDEST:
            raise _missing(f"the {self.name} has only {major}.{minor}")
        self.model = f"{major}{minor}"
        self._context = _checked(driver.cuDevicePrimaryCtxRetain(device))
        self._idle = SimpleQueue[Queue]()

    def loaded(self, code: bytes) -> Any:
        _checked(driver.cuCtxSetCurrent(self._context))
        return _checked(driver.cuModuleGetFunction(_checked(driver.cuModuleLoadData(code)), b"kernel"))

    @contextmanager
    def queue(self) -> Iterator[Queue]:
        """One that no other thread has. After an interruption it may still be busy, and so is not used again."""
        _checked(driver.cuCtxSetCurrent(self._context))
        try:
            queue = self._idle.get_nowait()
        except Empty:
            queue = Queue()
        yield queue
        self._idle.put(queue)


def _check_release() -> None:
    """A driver runs the code of its own major release of CUDA, and of earlier ones."""
    supported = _checked(driver.cuDriverGetVersion()) // 1000
    if supported < _OLDEST_CUDA:
        raise _missing(f"its driver is for CUDA {supported}, and must be updated to {_OLDEST_CUDA} or later")
    if supported < (needed := toolkit()[0]):
        raise InputError(
            f"The NVIDIA driver is for CUDA {supported}, but the toolkit installed is CUDA {needed}. Update the "
            "driver, or make a new virtual environment and in tricklab's folder run: pip install '.[gpu-cuda12]'"
        )


def _missing(cause: str) -> InputError:
    return InputError(
        f'`device="cuda"` needs an NVIDIA GPU of compute capability {_OLDEST}.0 or later, but {cause}. '
        'Use `device="cpu"`.'
    )
