"""One call that plays the cards of several `heuristic` styles, so that their lanes need no packing.

Most styles differ only in their bids, or else in how much they remember and how often they slip. Those two ride in the
lanes. The call answers in every lane, and any other players then answer in theirs.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from .bits import ALL_CARDS, MOST_SEATS, SUIT, choose
from .compiler.jit import Record, call, entry, stage, vectorised
from .draws import any_of
from .lanes import allocate, in_use, record
from .seats import CERTAIN, PLAY, Lineup, Seat, Stage, roll

_JOINT = record(["stage", "weights", "players"], forgotten=(np.int64, MOST_SEATS), slips=(np.int64, MOST_SEATS))


class Joint(NamedTuple):
    terms: dict[str, int]  # for the public record
    kept: tuple[Record, ...]  # what they point to


def joint_of(lineup: Lineup, state: np.dtype[np.void]) -> Joint | None:
    """For the players who play cards alike in the most seats, if that is at least half of them."""
    if lineup.crowd or len(lineup.seats) == 1:
        return None
    flawless = {player: _flawless(seat.weights) for player, seat in enumerate(lineup.seats) if _is_heuristic(seat)}
    groups = [[other for other in flawless if _are_alike(lineup, flawless, one, other)] for one in flawless]
    group = max(groups, key=lambda players: sum(map(lineup.people.count, players)), default=[])
    if 2 * sum(map(lineup.people.count, group)) < len(lineup.people):
        return None
    joint = allocate(_JOINT)
    joint["stage"] = lineup.seats[group[0]].stages[PLAY].address
    joint["weights"] = flawless[group[0]].ctypes.data
    joint["players"] = len(lineup.seats)
    for player in group:
        own = next(_card_parts(lineup.seats[player].weights))[0]
        joint["forgotten"][0, player] = ~own["outlook"]["remembered"] & SUIT
        joint["slips"][0, player] = own["slips"]
    terms = {
        "joint_players": sum(1 << player for player in group),
        "joint_stage": entry(_play, state["tables"]["turn"], state["public"], _JOINT).address,
        "joint_weights": joint.ctypes.data,
    }
    return Joint(terms, (joint, flawless[group[0]]))


def _is_heuristic(seat: Seat) -> bool:
    return isinstance(seat.stages[PLAY], Stage) and next(_card_parts(seat.weights), None) is not None


def _are_alike(lineup: Lineup, flawless: dict[int, Record], one: int, other: int) -> bool:
    if lineup.seats[one].stages[PLAY] is not lineup.seats[other].stages[PLAY]:
        return False
    return all(map(np.array_equal, _card_parts(flawless[one]), _card_parts(flawless[other])))


def _card_parts(weights: Record) -> Iterator[Record]:
    """Every record named `play` within it, as `card_stages` reads them."""
    for name in weights.dtype.names or ():
        yield from [weights[name]] if name == "play" else _card_parts(weights[name])


def _flawless(weights: Record) -> Record:
    """With a whole memory and no slips."""
    copy = allocate(weights.dtype)
    copy.view(np.uint8)[:] = weights.view(np.uint8)
    for part in _card_parts(copy):
        part["slips"] = 0
        part["outlook"]["remembered"] = ALL_CARDS
    return copy


def _play(view: Record, public: Record, joint: Record) -> None:
    for player in range(joint.players):
        _forget(view, player, joint.forgotten[player])
    call(joint.stage, view, public, joint.weights)
    for player in range(joint.players):
        if joint.slips[player]:
            _slip(view, public, player, joint.slips[player])


@stage
def _forget(view: Record, player: int, ranks: int) -> None:
    for i in range(vectorised(in_use(view))):
        view.traits[i] = choose(view.asked[i] == player, ranks, view.traits[i])


@stage
def _slip(view: Record, public: Record, player: int, slips: int) -> None:
    """As `card_stages` does. Few lanes slip, so only those draw a card."""
    for i in range(vectorised(in_use(view))):
        view.notes[0, i] = (view.asked[i] == player) & (roll(view, public, i) & CERTAIN - 1 < slips)
    slipping = 0
    for lane in range(view.count):
        view.notes[1, slipping] = lane
        slipping += view.notes[0, lane]
    for place in range(slipping):
        lane = view.notes[1, place]
        view.action[lane] = any_of(view.legal[lane], roll(view, public, lane))
