"""How a learned player decides: it lists its options in each lane, values them, and takes the best.

Lanes have different numbers of options, and many have one. So they are lined up on the scratch with the most options
first, and each round values one option in as many lanes as still have one.

    line_up -> describe the positions -> begin -> for each round: turn_to -> describe the options -> value
"""

from typing import Any

import numba
import numpy as np

from ..engine.bits import bottom, choose, times
from ..engine.compiler.jit import Record, inline, intrinsic, stage
from ..engine.draws import draw
from ..engine.lanes import LANES, MOST_INPUTS, MOST_OPTIONS, VECTOR, record
from ..engine.people import CARD_NOISE, trait
from ..engine.seats import CERTAIN, roll
from .inputs import standing_for
from .network import read_options, read_positions

# What a player that is being watched writes down: each decision that had a choice, with its inputs and its values.
SAMPLE_DEALS = 1 << 10
SAMPLE_BUFFER = record(
    ["decisions", "options"],
    deal=(np.int64, SAMPLE_DEALS),
    seat=(np.int64, SAMPLE_DEALS),
    first=(np.int64, SAMPLE_DEALS),  # where its options begin
    position=(np.int32, (SAMPLE_DEALS, MOST_INPUTS // 2)),
    move=(np.int64, SAMPLE_DEALS * MOST_OPTIONS),
    value=(np.int64, SAMPLE_DEALS * MOST_OPTIONS),
    option=(np.int32, (SAMPLE_DEALS * MOST_OPTIONS, MOST_INPUTS // 4)),
)
_BUFFER_TYPE = numba.from_dtype(SAMPLE_BUFFER)

BARRED = -1 << 40  # the value of an option that may not be taken


@intrinsic
def _buffer_at(_: Any, address: Any) -> tuple[Any, Any]:
    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return builder.inttoptr(args[0], context.get_value_type(_BUFFER_TYPE))

    return _BUFFER_TYPE(numba.int64), emit


@inline
def list_cards(scratch: Record, lane: int, cards: int) -> None:
    scratch.sizes[lane] = 0
    while cards:
        add_option(scratch, lane, bottom(cards))
        cards &= cards - 1


@inline
def add_option(scratch: Record, lane: int, move: int) -> None:
    scratch.moves[lane, scratch.sizes[lane]] = move
    scratch.sizes[lane] += 1


@stage
def line_up(view: Record, scratch: Record) -> int:
    """Copy the lanes that have a choice to `scratch.lined_up`. Returns the number of rounds."""
    most = 0
    reach = scratch.reach
    order = scratch.order
    for lane in range(view.count):
        most = max(most, scratch.sizes[lane])
        scratch.values[lane, 0] = 0
    for size in range(most + 1):
        reach[size] = 0
    for lane in range(view.count):
        reach[max(scratch.sizes[lane] - 1, 0)] += 1
    for size in range(most - 1, -1, -1):
        reach[size] += reach[size + 1]
    # Filling each size's places from its end leaves `reach[n]` as the number of lanes that have an option n + 1.
    for lane in range(view.count):
        size = max(scratch.sizes[lane] - 1, 0)
        reach[size] -= 1
        order[reach[size]] = lane
    scratch.lined_up.count = lanes = reach[0]
    for row in range(len(view.rows)):
        for place in range(lanes + -lanes % VECTOR):
            scratch.lined_up.rows[row, place] = view.rows[row, order[place] & LANES - 1]
    return choose(lanes > 0, most, 0)


@stage
def begin(scratch: Record, net: Record) -> None:
    read_positions(scratch, net, scratch.lined_up.count)


@stage
def turn_to(scratch: Record, option: int) -> None:
    """Leave in `scratch.lined_up` the lanes that have this option, with it as their action."""
    scratch.lined_up.count = lanes = scratch.reach[max(option - 1, 0)]
    for place in range(lanes):
        scratch.lined_up.action[place] = scratch.moves[scratch.order[place], option]


@stage
def value(scratch: Record, net: Record, option: int) -> None:
    """Take the network's first output as the option's value."""
    read_options(scratch, net, scratch.lined_up.count, 1)
    for place in range(scratch.lined_up.count):
        scratch.values[scratch.order[place], option] = scratch.outputs[0, place]


@stage
def record_sample(scratch: Record, public: Record, net: Record, address: int, option: int) -> None:
    """Add an option that has just been valued to the buffer at `address`, if there is one."""
    if not address:
        return
    buffer: Record = _buffer_at(address)
    if option == 0:
        for place in range(scratch.lined_up.count):
            entry = buffer.decisions + place
            buffer.deal[entry] = public.first + scratch.lined_up.lane[place]
            buffer.seat[entry] = scratch.lined_up.seat[place]
            buffer.first[entry] = buffer.options
            buffer.options += scratch.sizes[scratch.order[place]]
            for row in range(net.position // 2):
                buffer.position[entry, row] = scratch.position[row, place]
        buffer.decisions += scratch.lined_up.count
    for place in range(scratch.lined_up.count):
        entry = buffer.first[buffer.decisions - scratch.reach[0] + place] + option
        lane = scratch.order[place]
        buffer.move[entry], buffer.value[entry] = scratch.moves[lane, option], scratch.values[lane, option]
        for row in range(net.option // 2):
            buffer.option[entry, row] = scratch.option[row, place]


@stage
def take_best(view: Record, public: Record, scratch: Record, own_error: int, per_noise: int) -> None:
    """Answer with the option that seems best, when each value may be off by up to its error and its card noise."""
    for place in range(view.count):
        lane = scratch.order[place] & LANES - 1  # lanes with as many options come together, so branches are foreseen
        error = own_error + trait(view, lane, CARD_NOISE, per_noise)
        best = BARRED
        chosen = 0
        for option in range(scratch.sizes[lane]):
            seems = scratch.values[lane, option]
            if error:
                bits = draw(roll(view, public, lane), option)
                seems += times((bits & 255) + (bits >> 8 & 255) - 255, error) >> 8
            chosen = choose(seems > best, scratch.moves[lane, option], chosen)
            best = max(best, seems)
        view.action[lane] = chosen


@stage
def weigh_distinct_card(view: Record, scratch: Record, doubt: int, per_noise: int) -> None:
    """As `weigh_move`, where the options were the `distinct` cards in the first row of the notes."""
    for lane in range(view.count):
        view.action[lane] = standing_for(view.action[lane], view.notes[0, lane])
    weigh_move(view, scratch, doubt, CARD_NOISE, per_noise)


@stage
def weigh_move(view: Record, scratch: Record, own_doubt: int, noise: int, per_noise: int) -> None:
    """Answer how likely the move in `view.action` was.

    An option that falls short of the best by the doubt is taken a sixteenth as often. The tail is long, so that even a
    wild move favours the hands with which it is least bad. The person's trait `noise` adds to the doubt.
    """
    for lane in range(view.count):
        doubt = own_doubt + trait(view, lane, noise, per_noise)
        best = BARRED
        heard = 0
        every = 1
        for option in range(scratch.sizes[lane]):
            best = max(best, scratch.values[lane, option])
        for option in range(scratch.sizes[lane]):
            root = (doubt << 10) // (doubt + best - scratch.values[lane, option])
            odds = root * root * root * root
            every += odds
            heard += choose(scratch.moves[lane, option] == view.action[lane], odds, 0)
        view.action[lane] = 1 + (CERTAIN - 1) * heard // every
