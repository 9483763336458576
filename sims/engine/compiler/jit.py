"""The four ways that a function is compiled.

    inline     a few operations on one lane, merged into the caller
    stage      loops over lanes, compiled once and called
    kernel     called only from Python: cached on disk, and run without the GIL
    entry      a player's stage, which a kernel calls by its address

Kernels do integer arithmetic only, so every machine counts the same.
"""

from collections.abc import Callable
from functools import cache, cached_property
from typing import Any, TypeVar, cast

import numba
import numpy as np
from llvmlite import ir
from numba import extending, types
from numba.core.ccallback import CFunc
from numpy.typing import NDArray

from .cache import KernelCache
from .linking import HelperCompiler

Record = Any  # a NumPy record, whose fields compiled code reads as attributes
Ints = NDArray[np.int64]
PlayerStage = Callable[[Record, Record, Record], None]  # of the view, the public record and the weights
Function = TypeVar("Function", bound=Callable[..., Any])

# Nothing compiled allocates or raises, so there are no reference counts to keep and no checks for division by zero.
_OPTIONS: dict[str, Any] = {"error_model": "numpy", "_nrt": False}
_INNER: dict[str, Any] = {
    "no_cpython_wrapper": True,
    "no_cfunc_wrapper": True,
    "pipeline_class": HelperCompiler,
    **_OPTIONS,
}
ENTRIES: list[Any] = []  # they must outlive their addresses


def inline(function: Function) -> Function:
    return extending.register_jitable(forceinline=True, **_INNER)(function)


def stage(function: Function) -> Function:
    return extending.register_jitable(**_INNER)(function)


def kernel(function: Function) -> Function:
    compiled: Any = numba.njit(nogil=True, **_OPTIONS)(function)
    compiled._cache = KernelCache(function)
    return cast(Function, compiled)


class Entry:
    """A function of records as a C function of pointers. It is compiled when its address is first wanted."""

    def __init__(self, function: Callable[..., None], *records: np.dtype[Any]) -> None:
        self.function = function
        self._records = records

    @cached_property
    def address(self) -> int:
        signature = (tuple(map(numba.from_dtype, self._records)), types.void)
        compiled: Any = CFunc(self.function, signature, locals={}, options=dict(_OPTIONS))
        compiled._cache = KernelCache(self.function)
        compiled.compile()
        ENTRIES.append(compiled)
        return int(compiled.address)


entry = cache(Entry)


def intrinsic(define: Callable[..., tuple[Any, Any]]) -> Callable[..., int]:
    """Declare an operation by the LLVM instructions that it becomes."""
    return cast(Callable[..., int], extending.intrinsic(define))


@intrinsic
def call(_: Any, address: Any, view: Any, public: Any, weights: Any) -> tuple[Any, Any]:
    """Call the entry at `address` with two records and the address of a third."""

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        pointers = [args[1], args[2], builder.inttoptr(args[3], args[1].type)]
        function = ir.FunctionType(ir.VoidType(), [pointer.type for pointer in pointers])
        builder.call(builder.inttoptr(args[0], function.as_pointer()), pointers)
        return context.get_dummy_value()

    return types.void(types.int64, view, public, types.int64), emit


@intrinsic
def vectorised(_: Any, count: Any) -> tuple[Any, Any]:
    """`for i in range(vectorised(count))` asks for the widest vectors that the processor has.

    It also promises that the records and arrays passed to the enclosing function do not overlap.
    """

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        # LLVM holds Intel's AVX-512 to 256 bits unless asked, and llvmlite's own `add` refuses this attribute.
        set.add(builder.function.attributes, '"prefer-vector-width"="512"')
        for argument in builder.function.args:
            if isinstance(argument.type, ir.PointerType):
                argument.add_attribute("noalias")
        return args[0]

    return types.int64(types.int64), emit


def named_after(function: Callable[..., Any], prefix: str) -> Callable[[Function], Function]:
    """For a stage that is made around a function. The cache and the linker know a stage by its name."""

    def rename(made: Function) -> Function:
        made.__module__ = function.__module__
        made.__name__ = made.__qualname__ = f"{prefix}_{function.__name__}"
        return made

    return rename
