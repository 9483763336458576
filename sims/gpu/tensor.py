"""A network's layers on tensor cores, with exactly the sums that a processor gets.

The cores multiply bytes. So each 16-bit number is split in two, and the four products are shifted and added.

They work on a warp's 32 tables at once. Four neighbouring threads pool their four tables, and thread `t` of them holds
for each table the numbers `8 * n + 2 * t` and the next. A layer's sums come out so, and the next takes them in so.
"""

from typing import Any

from llvmlite import ir
from numba.cuda import types

from ..learned.layers import WEIGHT_BITS
from .lane import field_at
from .layout import GROUP, STEP
from .warp import WORD, instruction, intrinsic

Pooled = list[list[Any]]  # for each of the four tables, this thread's share of its words or its sums

_PRODUCT = "mma.sync.aligned.m16n8k32.row.col.s32.{}8.{}8.s32 {{$0,$1,$2,$3}}, {{$4,$5,$6,$7}}, {{$8,$9}}, {{$10,$11,$12,$13}};"  # noqa: E501
_LOW, _HIGH = range(2)
_BYTES = 0x6420, 0x7531  # of two words, the low byte of each half, and the high one
_HALVES = 0x5410


@intrinsic
def read_positions(_: Any, scratch: Any, net: Any, lanes: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        warp = _Warp(builder, scratch, args[0], net, args[1])
        trunk = warp.hidden(warp.layer("trunk", warp.inputs("position", "trunk")))
        warp.store("shared", [total for table in warp.layer("shared", trunk) for total in table])
        return context.get_dummy_value()

    return types.void(scratch, net, lanes), emit


@intrinsic
def read_options(_: Any, scratch: Any, net: Any, lanes: Any, outputs: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        warp = _Warp(builder, scratch, args[0], net, args[1])
        wanted = outputs.literal_value
        shared = _in_parts(warp.load("shared", GROUP * net.typeof("joint").shape[0]), 4)
        joint = warp.hidden(warp.layer("joint", warp.inputs("option", "joint"), start=shared))
        sums = warp.layer("outputs", warp.hidden(warp.layer("head", joint)), groups=-(-wanted // GROUP))
        own = [warp.exchanged([table[place] for table in sums]) for place in range(min(len(sums[0]), wanted))]
        warp.store("outputs", [own[n // GROUP * 2 + n % 2][n % GROUP // 2] for n in range(wanted)])
        return context.get_dummy_value()

    return (types.void(scratch, net, lanes, outputs), emit) if isinstance(outputs, types.IntegerLiteral) else None


def _in_parts(values: list[Any], parts: int) -> Pooled:
    size = len(values) // parts
    return [values[first : first + size] for first in range(0, len(values), size)]


class _Warp:
    def __init__(self, builder: Any, scratch: Any, rows: Any, net: Any, weights: Any) -> None:
        self._builder = builder
        self._scratch = scratch
        self._rows = rows
        self._net = net
        self._weights = weights
        self._thread = instruction(builder, "mov.u32 $0, %laneid;", [])

    def load(self, rows: str, count: int) -> list[Any]:
        return [self._builder.load(self._row(rows, row)) for row in range(count)]

    def store(self, rows: str, words: list[Any]) -> None:
        for row, word in enumerate(words):
            self._builder.store(word, self._row(rows, row))

    def inputs(self, rows: str, layer: str) -> Pooled:
        """Rows past the last input hold anything, and meet weights of zero."""
        words = self.load(rows, self._net.typeof(layer).shape[1] * STEP // 2)
        return [list(table) for table in zip(*map(self.exchanged, _in_parts(words, len(words) // 4)), strict=True)]

    def exchanged(self, words: list[Any]) -> list[Any]:
        """Word `j` of thread `t` becomes word `t` of thread `j`."""
        builder = self._builder
        words = list(words)
        for bit in (1, 2):
            is_upper = builder.icmp_unsigned("!=", builder.and_(self._thread, WORD(bit)), WORD(0))
            for low in (0, 3 - bit):
                lower = words[low]
                upper = words[low + bit]
                sent = [builder.select(is_upper, lower, upper)]
                got = instruction(builder, f"shfl.sync.bfly.b32 $0, $1, {bit}, 31, -1;", sent, shared=True)
                words[low] = builder.select(is_upper, got, lower)
                words[low + bit] = builder.select(is_upper, upper, got)
        return words

    def layer(self, name: str, words: Pooled, *, start: Pooled | None = None, groups: int = 0) -> Pooled:
        """The sums, added to `start` or else to the biases."""
        builder = self._builder
        every, steps, *_ = self._net.typeof(name).shape
        padded = [table + [WORD(0)] * (4 * steps - len(table)) for table in words]
        values = [
            [[self._bytes(tile, step, part) for part in (_LOW, _HIGH)] for step in range(steps)]
            for tile in (padded[:2], padded[2:])
        ]
        sums: Pooled = [[], [], [], []]
        for group in range(groups or every):
            weights = [self._words(name, 4, 32 * (group * steps + step), self._thread) for step in range(steps)]
            biases = self._words(f"{name}_biases", 2, 4 * group, builder.and_(self._thread, WORD(3)))
            begun = [table[2 * group : 2 * group + 2] for table in start] if start else [biases] * 4
            for tile, first in zip(values, (0, 2), strict=True):
                totals = self._dot(tile, weights, begun[first] + begun[first + 1])
                sums[first] += totals[:2]
                sums[first + 1] += totals[2:]
        return sums

    def hidden(self, sums: Pooled) -> Pooled:
        builder = self._builder

        def clipped(total: Any) -> Any:
            value = builder.ashr(total, WORD(WEIGHT_BITS))
            value = builder.select(builder.icmp_signed(">", value, WORD(0x7FFF)), WORD(0x7FFF), value)
            return builder.select(builder.icmp_signed("<", value, WORD(0)), WORD(0), value)

        return [
            [self._picked(clipped(table[n]), clipped(table[n + 1]), _HALVES) for n in range(0, len(table), 2)]
            for table in sums
        ]

    def _dot(self, values: list[Any], weights: list[Any], begun: list[Any]) -> list[Any]:
        builder = self._builder
        totals = [WORD(0)] * 4
        for parts in ([(_HIGH, _HIGH)], [(_HIGH, _LOW), (_LOW, _HIGH)], [(_LOW, _LOW)]):
            totals = [builder.shl(total, WORD(8)) for total in totals]
            if parts == [(_LOW, _LOW)]:
                totals = list(map(builder.add, totals, begun))
            for left, right in parts:
                for value, weight in zip(values, weights, strict=True):
                    operands = [*value[left], *weight[2 * right : 2 * right + 2], *totals]
                    product = instruction(builder, _PRODUCT.format("us"[left], "us"[right]), operands, 4, shared=True)
                    totals = [builder.extract_value(product, place) for place in range(4)]
        return totals

    def _bytes(self, tables: Pooled, step: int, part: int) -> list[Any]:
        firsts = 4 * step, 4 * step + 2
        return [self._picked(table[first], table[first + 1], _BYTES[part]) for first in firsts for table in tables]

    def _picked(self, first: Any, second: Any, which: int) -> Any:
        return instruction(self._builder, f"prmt.b32 $0, $1, $2, {which};", [first, second])

    def _words(self, field: str, size: int, first: int, later: Any) -> list[Any]:
        """One of a field's runs of `size` words."""
        builder = self._builder
        start = builder.gep(self._weights, [WORD(0), WORD(self._net.offset(field) + 4 * size * first)])
        run = builder.gep(builder.bitcast(start, ir.VectorType(WORD, size).as_pointer()), [later])
        vector = builder.load(run, align=4 * size)
        return [builder.extract_element(vector, WORD(place)) for place in range(size)]

    def _row(self, rows: str, row: int) -> Any:
        return self._builder.gep(field_at(self._builder, self._scratch, self._rows, rows, WORD), [WORD(row)])
