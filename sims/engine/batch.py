"""What a kernel is asked to play: some deals, from the start or from any position.

A position is a script: the moves made so far, which pass through the same stages as a player's own.
"""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np

from .bits import MOST_SEATS
from .compiler.jit import Ints, Record, inline, stage, vectorised
from .deal import deal_hands
from .draws import dice_for
from .lanes import LANES, in_use

# What a script says to do at a step: ask the player, make the move, make it after asking how likely it was, or make
# a different move in each deal: the one in that row of `tries`.
ASK, MAKE, WEIGH, TRY = range(4)
TO_THE_END = 1 << 30
# The rows of a log: the cards that won tricks, the card turned up, and from HELD on, what each seat was dealt.
WON, TURNED, HELD = range(3)


class Batch(NamedTuple):
    """Every array has a column for each deal. One with no rows is not in use."""

    keys: Ints
    seating: Ints
    traits: Ints  # a row for each seat
    hands: Ints  # a row for each seat; without them, the keys deal
    standings: Ints  # a row for each seat
    script: Ints  # not by deal: (what to do, move) for each step
    tries: Ints  # rows of each deal's own moves
    last_step: int
    answers: Ints  # a row for each step, filled with what the players answer
    outcome: Ints  # filled with the game's own rows
    log: Ints  # filled for a study, which looks at every card once the hand is over


def new_batch(
    keys: Ints,
    seating: int | Ints,
    outcome_rows: int,
    *,
    traits: Ints | None = None,
    hands: Ints | None = None,
    standings: Ints | None = None,
    script: Mapping[int, tuple[int, int]] | None = None,
    tries: Ints | None = None,
    last_step: int | None = None,
    logged_seats: int = 0,
    answered: int = 0,
) -> Batch:
    """With a `last_step`, play stops after it, and the answers up to it are kept. Or else the first `answered`."""

    def rows(given: int | Ints | None, *shape: int) -> Ints:
        if given is None:
            return np.zeros((0, len(keys)), np.int64)
        filled = np.empty((*shape, len(keys)), np.int64)
        filled[:] = given
        return filled

    steps = np.zeros((max(script or (), default=-1) + 1, 2), np.int64)
    for step, order in (script or {}).items():
        steps[step] = order
    return Batch(
        keys,
        rows(seating),
        rows(traits, 0 if traits is None else len(traits)),
        rows(hands, 0 if hands is None else len(hands)),
        rows(standings, 0 if standings is None else len(standings)),
        steps,
        rows(tries, 0 if tries is None else len(tries)),
        TO_THE_END if last_step is None else last_step,
        rows(0, answered if last_step is None else last_step + 1),
        rows(0, outcome_rows),
        rows(0, logged_seats and HELD + logged_seats),
    )


@inline
def lane_starts(batch: Batch) -> range:
    """The deal in lane 0, each time that the lanes are filled."""
    return range(0, len(batch.keys), LANES)


@stage
def start_hands(tables: Record, public: Record, batch: Batch, first: int) -> None:
    """Start a hand in each lane, from the deals of the batch that begin at `first`."""
    view = tables.turn
    deal = tables.deal
    public.first = first
    view.count = deal.count = min(LANES, len(batch.keys) - first)
    count = view.count
    copy(batch.keys[first:], deal.key, count)
    copy(batch.seating[first:], tables.seating, count)
    for seat in range(len(batch.traits)):
        copy(batch.traits[seat, first:], tables.traits[seat], count)
    for seat in range(len(batch.standings)):
        copy(batch.standings[seat, first:], public.standings[seat], count)
    for seat in range(min(len(batch.hands), MOST_SEATS)):
        copy(batch.hands[seat, first:], deal.hands[seat], count)
    if len(batch.hands) == 0:
        deal_hands(deal, public.deck, public.players, public.cards)
    log_hands(deal, batch, first)
    public.left = public.cards
    public.place = 0
    for row in range(len(view.rows)):
        fill(view.rows[row], 0)
    _number_lanes(view, deal)


@stage
def log_hands(deal: Record, batch: Batch, first: int) -> None:
    for row in range(HELD, len(batch.log)):
        copy(deal.hands[row - HELD], batch.log[row, first:], deal.count)


@stage
def _number_lanes(view: Record, deal: Record) -> None:
    for i in range(vectorised(in_use(view))):
        view.lane[i] = i
        view.dice[i] = dice_for(deal.key[i])


@stage
def copy(source: Ints, target: Ints, count: int) -> None:
    for i in range(vectorised(count)):
        target[i] = source[i]


@stage
def fill(target: Ints, value: int) -> None:
    for i in range(vectorised(len(target))):
        target[i] = value
