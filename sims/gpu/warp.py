"""Single instructions of a GPU. A warp is 32 threads, all of which must reach an instruction that they share."""

from collections.abc import Callable
from typing import Any

import numba
import numpy as np
from llvmlite import ir
from numba.cuda import extending, types

WORD, LONG = ir.IntType(32), ir.IntType(64)
_GLOBAL_MEMORY = 1


def intrinsic(define: Callable[..., Any]) -> Callable[..., Any]:
    return extending.intrinsic(define)  # type: ignore[no-any-return]


def instruction(builder: Any, text: str, operands: list[Any], results: int = 1, *, shared: bool = False) -> Any:
    """PTX with 32-bit results, which are numbered before the operands."""
    returned = WORD if results == 1 else ir.LiteralStructType([WORD] * results)
    signature = ir.FunctionType(returned, [operand.type for operand in operands])
    constraints = ["=r"] * results + ["r" if operand.type == WORD else "l" for operand in operands]
    code = ir.InlineAsm(signature, text, ",".join(constraints), side_effect=shared)
    return builder.call(code, operands, attrs=("convergent",) if shared else ())


@intrinsic
def greatest(_: Any, number: Any) -> Any:
    """Among the threads of the warp."""

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        most = instruction(builder, "redux.sync.max.s32 $0, $1, -1;", [builder.trunc(args[0], WORD)], shared=True)
        return builder.sext(most, LONG)

    return types.int64(types.int64), emit


def record_at(kind: np.dtype[Any]) -> Callable[[int], Any]:
    """A function of compiled code: from an address in the GPU's memory to the record there."""
    record = numba.from_dtype(kind)

    def define(_: Any, address: Any) -> Any:
        def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
            pointer = context.get_value_type(record)
            return builder.addrspacecast(builder.inttoptr(args[0], pointer.pointee.as_pointer(_GLOBAL_MEMORY)), pointer)

        return record(types.int64), emit

    return intrinsic(define)
