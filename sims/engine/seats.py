"""Put a decision to the players. Each is reached by address, so the engine is compiled once, whoever plays."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache
from types import ModuleType
from typing import Any, NamedTuple

import numpy as np

from .batch import ASK, TRY, WEIGH, Batch, copy, fill
from .bits import byte
from .compiler.jit import Entry, Ints, PlayerStage, Record, call, entry, inline, named_after, stage, vectorised
from .draws import draw
from .lanes import LANES, in_use, record
from .people import Crowd

# A player's stages, in order. A game may add its own after these.
PLAY, WEIGH_PLAY, BID, WEIGH_BID = range(4)
_WEIGHTS = -1
NO_WEIGHTS = record(["unused"])

CERTAIN = 1 << 16  # the answer of a weighing stage for a move that the player always makes


class Seat(NamedTuple):
    """A player ready to be called: for each stage a C function `(view, public, weights)` with an `address`."""

    stages: Sequence[Any]
    weights: Record
    faults: Sequence[BaseException] = ()  # what a player written in Python has raised
    reads_plays: bool = True
    kept: Sequence[object] = ()  # what its weights point to


def compiled_seat(state: np.dtype[Any], kind: ModuleType, *arguments: object) -> Seat:
    """A kind of player is a module with its `STAGES`, and `weights_for` to make its record from the arguments."""
    weights = kind.weights_for(*arguments)
    return Seat(stages_of(state, tuple(kind.STAGES), weights.dtype), weights, reads_plays=False)


def weights_record(kind: ModuleType) -> np.dtype[Any]:
    return getattr(kind, "WEIGHTS", NO_WEIGHTS)


class Stage(NamedTuple):
    function: Callable[..., None]
    entry: Entry

    @property
    def address(self) -> int:
        return self.entry.address


@cache
def stages_of(state: np.dtype[Any], functions: tuple[PlayerStage, ...], weights: np.dtype[Any]) -> list[Stage]:
    """Choosing a move and weighing one have most of their code in common, so they share an entry."""
    compiled = list(functions)
    for task in (PLAY, BID):
        if task + 1 < len(functions):
            compiled[task : task + 2] = [_either(*functions[task : task + 2])] * 2
    records = state["tables"]["turn"], state["public"], weights
    return [Stage(function, entry(each, *records)) for function, each in zip(functions, compiled, strict=True)]


@cache
def _either(choosing: PlayerStage, weighing: PlayerStage) -> PlayerStage:
    choose = stage(choosing)
    weigh = stage(weighing)

    @named_after(choosing, "weigh_or")
    def either(view: Record, public: Record, weights: Record) -> None:
        if public.is_weighing:
            weigh(view, public, weights)
        else:
            choose(view, public, weights)

    return either


def bidding_by(function: Callable[..., None], seat: Seat, state: np.dtype[Any]) -> Seat:
    """The same player, but for its bids. The function uses no weights."""
    stages = list(seat.stages)
    stages[BID] = entry(function, state["tables"]["turn"], state["public"], NO_WEIGHTS)
    return seat._replace(stages=stages)


@dataclass(frozen=True)
class Lineup:
    """The different players at a table, and which of them each person is."""

    seats: Sequence[Seat]  # they keep alive what the addresses point to
    people: list[int]
    crowd: Crowd | None = None  # where people are drawn from populations, it says who they are instead

    def addresses(self) -> Ints:
        """A row for each player: its stages, and last its weights."""
        return np.array(
            [[*(each.address for each in seat.stages), seat.weights.ctypes.data] for seat in self.seats], np.int64
        )

    def seating(self, first: int = 0) -> int:
        """A byte for each seat, when person `first` is in seat 0 and the others follow clockwise."""
        return int.from_bytes(bytes(self.people[first:] + self.people[:first]), "little")

    def seatings(self, first: Ints) -> Ints:
        return np.array([self.seating(person) for person in range(len(self.people))], np.int64)[first]


@inline
def roll(view: Record, public: Record, i: int) -> int:
    """64 random bits that belong to this seat and this decision."""
    return draw(view.dice[i], public.decision << 3 | view.seat[i])


@stage
def decide(tables: Record, public: Record, batch: Batch, lineup: Ints, task: int, step: int) -> None:
    """Fill `view.action`, from the script or from the players. A task's weighing stage is the one after it."""
    view = tables.turn
    order = batch.script[step, 0] if step < len(batch.script) else ASK
    if order == TRY:
        copy(batch.tries[batch.script[step, 1], public.first :], view.action, view.count)
    elif order != ASK:
        fill(view.action, batch.script[step, 1])
    if order in (ASK, WEIGH):
        for lane in range(view.count * (len(batch.traits) > 0)):
            view.traits[lane] = tables.traits[view.seat[lane], lane]
        public.is_weighing = order == WEIGH
        consult(tables, public, lineup, task + (order == WEIGH))
    if step < len(batch.answers):
        copy(view.action, batch.answers[step, public.first :], view.count)
    if order == WEIGH:
        fill(view.action, batch.script[step, 1])


@stage
def consult(tables: Record, public: Record, lineup: Ints, task: int) -> None:
    view = tables.turn
    packed = tables.packed
    if len(lineup) == 1:
        call(lineup[0, task], view, public, lineup[0, _WEIGHTS])
        return
    for i in range(vectorised(in_use(view))):
        view.asked[i] = byte(tables.seating[i], view.seat[i])
    answered = public.joint_players if task == PLAY else 0
    if answered:
        call(public.joint_stage, view, public, public.joint_weights)
    for player in range(len(lineup)):
        if answered >> player & 1:
            continue
        count = 0
        for lane in range(view.count):
            tables.order[count] = lane
            count += (view.asked[lane] == player) & (view.legal[lane] != 0)
        if count == view.count:
            call(lineup[player, task], view, public, lineup[player, _WEIGHTS])
            return
        if count:
            packed.count = count
            for row in range(len(view.rows)):
                for place in range(count):
                    packed.rows[row, place] = view.rows[row, tables.order[place] & LANES - 1]
            call(lineup[player, task], packed, public, lineup[player, _WEIGHTS])
            for place in range(count):
                view.action[tables.order[place]] = packed.action[place]
