"""The GPU's kernels, and what stands in for the few functions that are about a processor's lanes.

No rule of a game and no player's judgement is written here.
"""

from collections.abc import Callable
from typing import Any

import numba.cuda as cuda
from numba.cuda import types

from ..engine import batch, bits, lanes, seats, tally
from ..engine.batch import Batch
from ..engine.bits import byte, choose, shift_down, subtract_bits
from ..engine.compiler import jit
from ..engine.compiler.jit import Ints, Record
from ..engine.draws import draw
from ..engine.table import CompiledGame
from ..learned import network, options
from . import tensor
from .lane import new_state
from .layout import COPIES, Stage, stages_of, term_words
from .port import Port
from .warp import greatest, record_at

Kernel = tuple[Callable[..., None], tuple[Any, ...]]  # with the types of its arguments

_NUMBER = types.int64
_ROW = types.int64[::1]
_ROWS = types.int64[:, ::1]
_BATCH = types.NamedTuple([_ROW, _ROW, _ROWS, _ROWS, _ROWS, _ROWS, _ROWS, _NUMBER, _ROWS, _ROWS, _ROWS], Batch)


def playing(game: CompiledGame, learned: bool) -> Kernel:
    play_hands = game.play_hands
    state = new_state(game.state)

    def play(terms: tuple[int, ...], deals: Batch, lineup: Ints) -> None:
        play_hands((state(terms),), deals, lineup)

    port = Port(_SUBSTITUTES | {seats.consult: _consulting(stages_of(game, learned=learned))})
    return port.copy_of(play), (types.UniTuple(_NUMBER, sum(term_words(game.state).values())), _BATCH, _ROWS)


def seating() -> Kernel:
    def seat(stream: int, first: int, people: int, keys: Ints, seated: Ints) -> None:
        deal = cuda.grid(1)
        keys[deal] = draw(stream, first + deal)
        seated[deal] = people

    return Port(_SUBSTITUTES).copy_of(seat), (_NUMBER, _NUMBER, _NUMBER, _ROW, _ROW)


def counting(counter: Callable[[Ints, Ints], None], axes: int) -> Kernel:
    def count(deals: int, outcome: Ints, copies: Ints) -> None:
        deal = cuda.grid(1)
        counter(outcome[:, deal : min(deal + 1, deals)], copies[cuda.blockIdx.x % COPIES])

    return Port(_SUBSTITUTES).copy_of(count), (_NUMBER, _ROWS, types.Array(_NUMBER, axes + 1, "C"))


def _consulting(stages: list[Stage]) -> Callable[..., None]:
    """The threads of a warp all ask each player that any of them needs, and each keeps the answer of its own."""
    call: Callable[..., None] = _nothing
    for number, stage in enumerate(stages):
        call = _calling(number, stage.task, stage.function, record_at(stage.weights), call)

    def consult(tables: Record, public: Record, lineup: Ints, task: int) -> None:
        view = tables.turn
        asked = byte(tables.seating[0], view.seat[0])
        heard = view.action[0]
        answer = heard
        for player in range(len(lineup)):
            if lanes.anywhere(asked == player):
                view.action[0] = heard
                call(lineup[player, task], task, view, public, lineup[player, -1])
                answer = choose(asked == player, view.action[0], answer)
        view.action[0] = answer

    return consult


def _calling(number: int, own_task: int, function: Any, weights_at: Any, otherwise: Any) -> Callable[..., None]:
    def call(wanted: int, task: int, view: Record, public: Record, weights: int) -> None:
        if task == own_task and wanted == number:
            function(view, public, weights_at(weights))
        else:
            otherwise(wanted, task, view, public, weights)

    return call


def _nothing(first: Any, second: Any, third: Any, fourth: Any, fifth: Any) -> None:
    pass


def _own_deal(deals: Batch) -> range:
    deal = cuda.grid(1)
    return range(deal, deal + 1)


def _line_up(view: Record, scratch: Record) -> int:
    """A table with no choice goes through the rounds too. Its one option is taken whatever its value."""
    scratch.values[0, 0] = 0
    for row in range(len(view.rows)):
        scratch.lined_up.rows[row, 0] = view.rows[row, 0]
    most = greatest(scratch.sizes[0])
    return choose(most > 1, most, 0)


def _turn_to(scratch: Record, option: int) -> None:
    scratch.lined_up.action[0] = scratch.moves[0, option]


def _top(cards: int) -> int:
    return cards & shift_down(-1 << 63, cuda.clz(cards | 1))


def _add_one(counts: Ints, place: int) -> None:
    cuda.atomic.add(counts, place, 1)


_SUBSTITUTES: dict[Any, Any] = {
    "LANES": 1,
    "VECTOR": 1,
    jit.vectorised: lambda count: count,
    lanes.anywhere: lambda truth: greatest(truth) != 0,
    batch.lane_starts: _own_deal,
    bits.top: _top,
    bits.minus: lambda number: subtract_bits(0, number),
    tally.add_one: _add_one,
    options.line_up: _line_up,
    options.turn_to: _turn_to,
    options.record_sample: _nothing,
    network.read_positions: tensor.read_positions,
    network.read_options: tensor.read_options,
}
