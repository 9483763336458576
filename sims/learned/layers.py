"""A network's layers as vector instructions, in whole numbers, so that every machine gets the same answer.

Inputs and hidden values are 16-bit, in 256ths, and weights are 16-bit, in 1,024ths. Two of either share a 32-bit word,
because processors multiply two such pairs and add them in one instruction. A row of words has one for each lane.

A layer's weights come in blocks of 16 outputs: their 16 biases, and then 16 words for each pair of inputs.
"""

from collections.abc import Iterator, Sequence
from itertools import product
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils

from ..engine.compiler.jit import intrinsic
from ..engine.lanes import SCRATCH_LANES

ONE = 256
WEIGHT_BITS = 10
TILE = 16  # lanes at a time, and outputs in a block

_WORD = ir.IntType(32)
_HALF = ir.IntType(16)
_INDEX = ir.IntType(64)
_WORDS = ir.VectorType(_WORD, TILE)
_HALVES = ir.VectorType(_HALF, 2 * TILE)
_PRODUCTS = ir.VectorType(_WORD, 2 * TILE)


@intrinsic
def put(_: Any, rows: Any, lane: Any, start: Any, end: Any, inputs: Any) -> Any:
    """Write a lane's inputs from `start` up to `end`, from tuples that may nest. True counts as ONE.

    Both ends are even, and a zero makes up an odd number of inputs.
    """
    if not isinstance(start, types.IntegerLiteral) or not isinstance(end, types.IntegerLiteral):
        return None
    width = end.literal_value - start.literal_value
    if (found := len(list(_leaves(None, inputs, None)))) + found % 2 != width:
        raise TypeError(f"{found} inputs are described, not {width}")

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        halves = [
            builder.select(value, _WORD(ONE), _WORD(0))
            if isinstance(kind, types.Boolean)
            else builder.and_(builder.trunc(value, _WORD), _WORD(0xFFFF))
            for kind, value in _leaves(builder, inputs, args[4])
        ]
        halves += [_WORD(0)] * (found % 2)
        first = builder.gep(context.make_array(rows)(context, builder, args[0]).data, [args[1]])
        for row, (low, high) in enumerate(zip(halves[::2], halves[1::2], strict=True), start.literal_value // 2):
            word = builder.or_(low, builder.shl(high, _WORD(16)))
            builder.store(word, builder.gep(first, [_INDEX(row * rows.shape[1])]))
        return context.get_dummy_value()

    return types.void(rows, types.int64, start, end, inputs), emit


def _leaves(builder: Any, kind: Any, value: Any) -> Iterator[tuple[Any, Any]]:
    if not isinstance(kind, types.BaseTuple):
        yield kind, value
        return
    for place, part in enumerate(kind.types):  # type: ignore[attr-defined]
        yield from _leaves(builder, part, builder and builder.extract_value(value, place))


def _layer(*, resumes: bool, hidden: bool, most_together: int = TILE) -> Any:
    """A layer for one or two tiles of lanes: `(lanes, weights, inputs, outputs, source, start, target)`.

    The last three are rows, sliced to begin at the first tile. A layer that resumes adds to the sums in `start` instead
    of to its biases. A hidden one clips its sums at zero and writes them in pairs; any other writes them whole.
    """

    def define(
        _: Any, lanes: Any, weights: Any, inputs: Any, outputs: Any, source: Any, start: Any, target: Any
    ) -> Any:
        def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
            set.add(builder.function.attributes, '"prefer-vector-width"="512"')
            set.add(builder.function.attributes, '"min-legal-vector-width"="512"')
            arrays = (context.make_array(signature.args[n])(context, builder, args[n]).data for n in (1, 4, 5, 6))
            layer = _Layer(builder, *arrays, resumes=resumes, hidden=hidden)
            # As many sums are kept under way as there are registers for. Two tiles share each weight that is loaded.
            is_wide = "+avx512bw" in context.codegen().magic_tuple()[2]
            with builder.if_else(builder.icmp_signed(">", args[0], _INDEX(TILE))) as (two, one):
                with two:
                    for tiles in [(0, 1)] if is_wide else [(0,), (1,)]:
                        layer.emit(tiles, args[2], args[3], min(TILE // 2 if is_wide else 4, most_together))
                with one:
                    layer.emit((0,), args[2], args[3], min(TILE if is_wide else 4, most_together))
            return context.get_dummy_value()

        return types.void(types.int64, weights, types.int64, types.int64, source, start, target), emit

    return intrinsic(define)


class _Layer:
    def __init__(
        self, builder: Any, weights: Any, source: Any, start: Any, target: Any, *, resumes: bool, hidden: bool
    ) -> None:
        self._builder = builder
        self._weights = weights
        self._source = source
        self._start = start
        self._target = target
        self._resumes = resumes
        self._hidden = hidden

    def emit(self, tiles: Sequence[int], inputs: Any, outputs: Any, together: int) -> None:
        builder = self._builder
        pairs = builder.lshr(inputs, _INDEX(1))
        sums = {tile: [cgutils.alloca_once(builder, _WORDS) for _ in range(together)] for tile in tiles}
        with cgutils.for_range_slice(builder, _INDEX(0), outputs, _INDEX(together)) as (first, _):
            block = builder.mul(builder.and_(first, _INDEX(-TILE)), builder.add(pairs, _INDEX(1)))
            biases = builder.gep(self._weights, [builder.add(block, builder.and_(first, _INDEX(TILE - 1)))])
            for tile, n in product(tiles, range(together)):
                begun = self._load(self._start, first, n, tile) if self._resumes else self._spread(biases, n)
                builder.store(begun, sums[tile][n])
            with cgutils.for_range(builder, pairs) as loop:
                values = {tile: self._load(self._source, loop.index, 0, tile) for tile in tiles}
                weights = builder.gep(biases, [builder.mul(loop.index, _INDEX(TILE))])
                for n, tile in product(range(together), tiles):
                    products = self._products(values[tile], self._spread(weights, TILE + n))
                    builder.store(builder.add(builder.load(sums[tile][n]), products), sums[tile][n])
            row = builder.lshr(first, _INDEX(1)) if self._hidden else first
            for tile in tiles:
                results = [builder.load(total) for total in sums[tile]]
                for n, result in enumerate(self._paired(results) if self._hidden else results):
                    builder.store(result, self._row(self._target, row, n, tile), align=4)

    def _products(self, left: Any, right: Any) -> Any:
        """Each word's two halves multiplied by the other's, and added."""
        builder = self._builder
        both = builder.mul(*(builder.sext(builder.bitcast(words, _HALVES), _PRODUCTS) for words in (left, right)))
        return builder.add(*(builder.shuffle_vector(both, both, _WORDS(list(range(n, 2 * TILE, 2)))) for n in (0, 1)))

    def _paired(self, sums: list[Any]) -> list[Any]:
        builder = self._builder
        least = _WORDS([0] * TILE)
        most = _WORDS([0x7FFF] * TILE)
        values = [builder.ashr(total, _WORDS([WEIGHT_BITS] * TILE)) for total in sums]
        values = [builder.select(builder.icmp_signed("<", value, least), least, value) for value in values]
        values = [builder.select(builder.icmp_signed(">", value, most), most, value) for value in values]
        highs = [builder.shl(value, _WORDS([16] * TILE)) for value in values[1::2]]
        return list(map(builder.or_, values[::2], highs))

    def _spread(self, words: Any, place: int) -> Any:
        builder = self._builder
        one = builder.insert_element(_WORDS(None), builder.load(builder.gep(words, [_INDEX(place)])), _WORD(0))
        return builder.shuffle_vector(one, one, _WORDS(None))

    def _load(self, rows: Any, first: Any, later: int, tile: int) -> Any:
        return self._builder.load(self._row(rows, first, later, tile), align=4, typ=_WORDS)

    def _row(self, rows: Any, first: Any, later: int, tile: int) -> Any:
        builder = self._builder
        place = builder.mul(builder.add(first, _INDEX(later)), _INDEX(SCRATCH_LANES))
        return builder.bitcast(builder.gep(rows, [builder.add(place, _INDEX(tile * TILE))]), _WORDS.as_pointer())


hidden_layer = _layer(resumes=False, hidden=True)
joining_layer = _layer(resumes=True, hidden=True)
plain_layer = _layer(resumes=False, hidden=False)
single_output = _layer(resumes=False, hidden=False, most_together=1)
