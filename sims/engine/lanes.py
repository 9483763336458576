"""The engine's state: many tables side by side, one in each lane of every row.

    public      the rules, how far the hand has got, the standings, and what has been played
    tables
      turn      the view: what the seat on turn knows, and the row for its answer
        scratch    room for a learned player to work in
      packed    some lanes of the view moved together, when not all are one player's
      the rest  what no player may see

A player is handed a view and the public record, and nothing else. All lanes take the same step together.

A loop vectorises only if it reads no single number from a record that it writes to. So the numbers are in the public
record, which stages take as an argument of its own.
"""

from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np

from .bits import MOST_SEATS
from .compiler.jit import Record, inline

LANES = 128  # the rows in use then fit a 48 KiB first-level cache
VECTOR = 8
MOST_PLAYS = 56
# A learned player's sizes.
MOST_OPTIONS = 64
MOST_INPUTS = 160
MOST_HIDDEN = 128
OUTPUTS = 16
SCRATCH_LANES = LANES + 16  # no power of two, at which its rows would evict each other from the cache
_LINE = 64

_VIEW_ROWS = (
    "lane",  # where this table is in the rows of the public record
    "seat",  # whose turn it is
    "hand",
    "legal",  # the cards, or the numbered calls, that it may choose
    "dice",  # its source of random numbers
    "traits",  # those of the person, as `people` lays them out
    "trumps",  # every card of the trump suit, or nothing
    "aside",  # cards out of play that this seat has seen: the turn-up, or its own discards
    "shown",  # what the rules have it see of cards that are not its own, in the game's own form
    "played",
    "trick",  # the cards now on the table
    "led",  # every card of the suit led
    "best",  # the card that is winning the trick
    "winner",  # and who played it
    "waiting",  # a flag for each seat that has yet to play to the trick after this one
    "voids",  # for each seat, a bit for each suit that it has shown itself to lack
    "tricks",  # won so far, by seat
    "taken",  # the cards in the tricks that seats 0 and 2 have won
    "action",  # the player's answer; when it is asked how likely a call was, first that call
)
_HIDDEN_ROWS = (
    "seating",  # for each seat, which player of the lineup holds it
    "aside",
    "aside_seen",  # a flag for each seat that has seen those cards
    "aside_shown",  # those of them that every seat has seen
    "order",  # the lanes being packed
)
_PUBLIC_NUMBERS = (
    "first",  # the deal of the batch that lane 0 is playing
    "left",  # the cards in the hand on turn
    "place",  # the cards on the table
    "decision",  # tells this seat's decisions apart
    "is_weighing",  # whether a player is asked how likely a move was, and not for its own
    "keeps_plays",  # only players written in Python read the calls and the cards in their order
    "joint_players",  # a bit for each whose cards are played in one call, with the addresses for it
    "joint_stage",
    "joint_weights",
    "has_people",  # whether any seat is drawn from a population
    "has_networks",  # only learned players read the signs, and whatever else a game keeps for them
    "hands_left",  # in the game after this one, where that is known
    "players",
    "cards",
    "deck",
    "wild",  # in each suit, the rank that may be played at any time when that suit is trumps
    "must_break",  # whether trumps may be led only once one has been played
    "opens_plainly",  # whether no trump may be led to the first trick
    "must_trump",
    "must_beat",
)


def row(*depth: int, kind: type = np.int64, lanes: int = LANES) -> np.dtype[Any]:
    return np.dtype((kind, (*depth, lanes)))


def record(numbers: Iterable[str] = (), /, **arrays: Any) -> np.dtype[Any]:
    """A record of named integers and then of arrays, each of which starts on a cache line."""
    fields: dict[str, tuple[Any, int]] = {name: (np.int64, 8 * place) for place, name in enumerate(numbers)}
    end = 8 * len(fields)
    for name, kind in arrays.items():
        fields[name] = (kind, end + -end % _LINE)
        end = fields[name][1] + np.dtype(kind).itemsize
    return _laid_out(fields, end + -end % _LINE)


def _laid_out(fields: Mapping[str, tuple[Any, ...]], size: int) -> np.dtype[Any]:
    formats, offsets = zip(*fields.values(), strict=True)
    return np.dtype({"names": list(fields), "formats": formats, "offsets": offsets, "itemsize": size}, align=True)


# The hands, with what the shuffle works on.
DEAL = record(["count"], hands=row(MOST_SEATS), key=row(), room=row(), bits=row(), marks=row())


def state_record(
    view_rows: Iterable[str], terms: Iterable[str], hidden_rows: Iterable[str], **arrays: Any
) -> np.dtype[Any]:
    """The state of one game, given what it adds to the view, the public record and the hidden rows."""
    names = (*_VIEW_ROWS, *view_rows)
    view = _view(names, scratch=_scratch(_view(names)))
    public = record(
        dict.fromkeys((*_PUBLIC_NUMBERS, *terms)),
        standings=row(MOST_SEATS),
        signs=row(),  # what the cards played suggest of each hand, in the game's own form
        plays=row(MOST_PLAYS, kind=np.int8),
        **arrays,
    )
    hidden = dict.fromkeys((*_HIDDEN_ROWS, *hidden_rows), row())
    return record(public=public, tables=record(turn=view, packed=view, deal=DEAL, traits=row(MOST_SEATS), **hidden))


def _view(names: tuple[str, ...], **arrays: Any) -> np.dtype[Any]:
    """`asked` says which player of the lineup is on turn, at a mixed table. The notes are the player's to use."""
    view = record(["count"], **dict.fromkeys(names, row()), asked=row(), notes=row(6), **arrays)
    fields = dict(view.fields or {})
    return _laid_out(fields | {"rows": (row(len(names)), fields[names[0]][1])}, view.itemsize)  # all rows at once


def _scratch(view: np.dtype[Any]) -> np.dtype[Any]:
    def words(rows: int) -> np.dtype[Any]:
        return row(rows, kind=np.int32, lanes=SCRATCH_LANES)

    return record(
        lined_up=view,
        order=row(),  # the lane that each of those came from
        reach=(np.int64, MOST_OPTIONS + 1),
        sizes=row(),  # how many options each lane has
        moves=(np.int64, (LANES, MOST_OPTIONS + 1)),
        values=(np.int64, (LANES, MOST_OPTIONS + 1)),
        position=words(MOST_INPUTS // 2),
        option=words(MOST_INPUTS // 4),
        shared=words(MOST_HIDDEN),
        hidden=words(MOST_HIDDEN // 2),
        outputs=words(OUTPUTS),
    )


def new_state(kind: np.dtype[Any], terms: Mapping[str, Any]) -> Record:
    state = allocate(kind)
    public = state["public"]
    for name, value in terms.items():
        public[name] = value
    return state


def allocate(kind: np.dtype[Any]) -> Record:
    """An array of one zeroed record that starts on a cache line, so that no vector straddles two."""
    memory = np.zeros(kind.itemsize + _LINE, np.uint8)
    start = -memory.ctypes.data % _LINE
    return np.ndarray(1, kind, memory, start)


def filled(kind: np.dtype[Any], values: Mapping[str, Any]) -> Record:
    made = allocate(kind)
    for name in kind.names or ():
        made[name] = values[name]
    return made


@inline
def in_use(rows: Record) -> int:
    """The lanes to loop over, rounded up to whole vectors. The extra ones hold stale values and are ignored."""
    return (int(rows.count) + VECTOR - 1) & -VECTOR


@inline
def anywhere(truth: bool) -> bool:
    """For a test that steers a loop around a player. On a GPU, whether it holds for any thread that keeps in step."""
    return truth
