"""A Python player that takes a seat in the compiled engine, notes all it is shown, and lets another answer."""

import ctypes
from collections import defaultdict
from dataclasses import replace
from types import SimpleNamespace

import numpy as np

from tricklab.sims.engine.callbacks import record_at
from tricklab.sims.engine.seats import Seat

STAGE = ctypes.CFUNCTYPE(None, ctypes.c_void_p, ctypes.c_void_p, ctypes.c_void_p)


def spied(table):
    """The table with a spy in every seat, and the list of views that each lane will have been shown."""
    seen = defaultdict(list)
    view_kind, public_kind = table.game.state["tables"]["turn"], table.game.state["public"]
    rows = [name for name in view_kind.names if name not in ("count", "rows", "asked", "notes", "scratch")]

    def watching(player, task, stage):
        def answer(view_address, public_address, weights):
            STAGE(stage.address)(view_address, public_address, weights)
            view, public = record_at(view_address, view_kind), record_at(public_address, public_kind)
            for i in np.flatnonzero(view["legal"][: view["count"]]):
                shown = SimpleNamespace(player=player, task=task, **{name: int(view[name][i]) for name in rows})
                shown.plays = public["plays"][: shown.played.bit_count(), shown.lane].tolist()
                shown.standings = public["standings"][:, shown.lane].tolist()
                seen[shown.lane].append(shown)

        callback = STAGE(answer)
        return SimpleNamespace(callback=callback, address=ctypes.cast(callback, ctypes.c_void_p).value)

    def prepare(player, seat):
        return Seat([watching(player, task, stage) for task, stage in enumerate(seat.stages)], seat.weights)

    return replace(
        table, lineup=replace(table.lineup, seats=[prepare(*each) for each in enumerate(table.lineup.seats)])
    ), seen


def by_seat(packed, seats):
    return list(int(packed).to_bytes(8, "little")[:seats])
