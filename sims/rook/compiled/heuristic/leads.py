"""How the `heuristic` player leads: the bidders draw trumps, the defenders make them ruff, and both cash winners."""

from collections.abc import Mapping
from typing import Any

from ....engine import bits
from ....engine.bits import bottom, choose, count, flag, otherwise, suits_in
from ....engine.compiler.jit import Record, inline
from ....engine.lanes import record
from ....engine.tricks import voids_of
from .outlook import Outlook, poorest, preferring

_COUNTS = "draw_length", "spare_trumps", "cashes_first", "draws_low", "drives_high", "leads_through"
WEIGHTS = record(_COUNTS)


def weights_for(style: Mapping[str, float]) -> dict[str, Any]:
    return {name: round(style[name]) for name in _COUNTS}


@inline
def lead(view: Record, public: Record, weights: Record, grades: Record, i: int, outlook: Outlook) -> int:
    hand = view.hand[i]
    seat = view.seat[i]
    voids = view.voids[i]
    boss = outlook.boss
    armed = outlook.armed != 0
    trumps = hand & view.trumps[i] & ~outlook.saved
    sides = hand & ~view.trumps[i]

    # Without the best trump, the bidder drives it out and keeps its counters; its partner leads any trump it has.
    plain = trumps & ~public.counters
    drive = choose(weights.drives_high != 0, plain, bottom(preferring(plain, outlook.runners_up)))
    drive = choose(count(trumps) < weights.draw_length, 0, drive)
    sure = choose(weights.draws_low != 0, bottom(trumps & boss), trumps & boss)
    to_draw = otherwise(sure, choose(seat == view.bidder[i], drive, otherwise(plain, trumps)))
    to_run = choose(count(trumps) > weights.spare_trumps + count(sides & ~boss), trumps, 0)

    # Making the bidder ruff wears down the trumps that would take the last trick.
    to_force = choose(armed, sides & voids_of(voids, flag(view.bidder[i])), 0)
    to_force = preferring(preferring(to_force, boss), public.counters)

    established = voids_of(voids, flag(seat ^ 1)) & voids_of(voids, flag(seat ^ 3))
    to_cash = sides & choose(armed, boss & ~voids_of(voids, outlook.armed), boss | established)
    to_cash = choose(outlook.defends & (view.played[i] == 0) & (weights.cashes_first == 0), 0, to_cash)

    losers = otherwise(sides & ~boss, otherwise(sides, hand))
    is_through = (weights.leads_through != 0) & (view.bidder[i] == seat + 1 & 3)
    exits = otherwise(choose(is_through, sides & ~boss & public.counters, 0), poorest(losers, grades))
    exits = preferring(preferring(exits, ~suits_in(hand & boss)), suits_in(outlook.runners_up) & ~outlook.runners_up)
    attack = choose(outlook.defends, to_force, choose(armed, to_draw, to_run))
    high = otherwise(attack, to_cash)
    return bits.extreme(otherwise(high, exits), high != 0)
