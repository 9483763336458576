"""The engine's records with one lane, for a thread to hold in registers.

A variable stays in registers only if it is never indexed by a number that changes. So each field is a variable of its
own here, and a record is a table of pointers to them, which the compiler resolves once everything is inlined.
"""

from collections.abc import Callable
from math import prod
from typing import Any

import numba
import numpy as np
from llvmlite import ir
from numba.cuda import cgutils, extending, types
from numba.cuda.cudadecl import registry as typing_registry
from numba.cuda.cudaimpl import registry as lowering_registry
from numba.cuda.typing.templates import AttributeTemplate

from .layout import one_lane, term_words

_POINTER = ir.IntType(8).as_pointer()
_INDEX = ir.IntType(32)
_CONSTANTS = {"count": 1, "keeps_plays": 0}


class Lane(types.Type):
    _numbers: dict[np.dtype[Any], int] = {}

    def __init__(self, record: Any) -> None:
        self.record = record
        super().__init__(f"Lane{self._numbers.setdefault(record, len(self._numbers))}")

    def field(self, name: str) -> Any:
        kind = self.record[name]
        if kind.names:
            return Lane(kind)
        return types.NestedArray(numba.from_dtype(kind.base), one_lane(kind.shape)) if kind.shape else types.int64


@extending.register_model(Lane)
class _Model(extending.core_models.PrimitiveModel):
    def __init__(self, manager: Any, kind: Lane) -> None:
        super().__init__(manager, kind, _POINTER.as_pointer())


@typing_registry.register_attr
class _Fields(AttributeTemplate):
    key = Lane

    def generic_resolve(self, lane: Lane, name: str) -> Any:
        return lane.field(name) if name in lane.record.names else None


@lowering_registry.lower_getattr_generic(Lane)
def _get(context: Any, builder: Any, lane: Lane, table: Any, name: str) -> Any:
    kind = lane.field(name)
    if name in _CONSTANTS:
        return context.get_constant(kind, _CONSTANTS[name])
    if isinstance(kind, Lane):
        return field_at(builder, lane, table, name, _POINTER)
    if kind == types.int64:
        return builder.load(field_at(builder, lane, table, name, ir.IntType(64)))
    array = context.make_array(kind)(context, builder)
    size = kind.dtype.bitwidth // 8
    context.populate_array(
        array,
        data=field_at(builder, lane, table, name, array.data.type.pointee),
        shape=[context.get_constant(types.intp, length) for length in kind.shape],
        strides=[context.get_constant(types.intp, stride) for stride in kind.strides],
        itemsize=context.get_constant(types.intp, size),
        meminfo=None,
    )
    return array._getvalue()


@lowering_registry.lower_setattr_generic(Lane)
def _set(context: Any, builder: Any, signature: Any, args: Any, name: str) -> None:
    value = context.cast(builder, args[1], signature.args[1], types.int64)
    builder.store(value, field_at(builder, signature.args[0], args[0], name, value.type))


def field_at(builder: Any, lane: Lane, table: Any, name: str, element: Any) -> Any:
    pointer = builder.load(builder.gep(table, [_INDEX(lane.record.names.index(name))]))
    return builder.bitcast(pointer, element.as_pointer())


def new_state(state: np.dtype[Any]) -> Callable[..., Any]:
    """A function of compiled code: from the words of the terms to a zeroed state that has them."""
    lane = Lane(state)

    def define(_: Any, words: Any) -> Any:
        def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
            table = _allocate(builder, state)
            given = iter(cgutils.unpack_tuple(builder, args[0]))
            public = field_at(builder, lane, table, "public", _POINTER)
            for name, size in term_words(state).items():
                first = field_at(builder, lane.field("public"), public, name, ir.IntType(64))
                for place in range(size):
                    builder.store(next(given), builder.gep(first, [_INDEX(place)]))
            return table

        return lane(words), emit

    return extending.intrinsic(define)  # type: ignore[no-any-return]


def _allocate(builder: Any, record: Any) -> Any:
    def variable(kind: Any) -> Any:
        if kind.names:
            return _allocate(builder, kind)
        array = ir.ArrayType(ir.IntType(8 * kind.base.itemsize), prod(one_lane(kind.shape)))
        return cgutils.alloca_once(builder, array)

    pointers = {name: variable(record[name]) for name in record.names}
    if "rows" in pointers:  # it lies over the single rows
        rows, start = record.fields["rows"]
        for name, (kind, offset) in record.fields.items():
            if name != "rows" and start <= offset < start + rows.itemsize:
                pointers[name] = builder.gep(pointers["rows"], [_INDEX(0), _INDEX((offset - start) // kind.itemsize)])
    table = cgutils.alloca_once(builder, ir.ArrayType(_POINTER, len(pointers)))
    for place, pointer in enumerate(pointers.values()):
        builder.store(builder.bitcast(pointer, _POINTER), builder.gep(table, [_INDEX(0), _INDEX(place)]))
    return builder.bitcast(table, _POINTER.as_pointer())
