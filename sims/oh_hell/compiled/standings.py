"""What the standings mean for a hand of Oh Hell, for a player who wants to win the game.

Each seat's chance of winning is taken to grow by a factor of `e` with every swing of points that it gains on the
others. The swing is small in the last hand and large early on. Where nobody has scored, as in a hand that is played
alone, a seat only wants to beat the others' average.
"""

from functools import lru_cache
from itertools import chain
from math import gcd, hypot
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ...engine.bits import choose
from ...engine.compiler.jit import Ints, Record, inline, stage
from ...engine.tricks import next_seat
from ...learned.inputs import decay, within
from ...learned.layers import ONE
from ..rules import OhHell, thousandths
from ..scoring import THOUSANDTHS
from .terms import stake

Floats = NDArray[np.float64]

# The bytes of a seat's outlook, all zero where nobody has scored. The first two are in 256ths: this hand's part in the
# swing, and the seat's chance. Then come the next seat, the one after and the one before, each by its part in the
# other seats' chances; the best of those seats, and its part; and the seat's lead over that one, with a sign.
FINALITY, CHANCE, AFTER, LATER, BEFORE, RIVAL, RIVALRY, LEAD = range(8)
LEAD_UNIT = 32  # to a stake

_SWING = 0.37  # of one hand, in stakes
_SWING_256THS = round(ONE * _SWING)
_LEAST_SWING = 0.04
_MOST_HANDS_TO_TARGET = 15
_FOR_THE_GAME = 0.85  # the rest of a hand's worth is its points
_DECIDED = 0.15  # where points move a seat's chance less than this share of the usual, it turns to playing for them


class Horizon(NamedTuple):
    """A part of the public record."""

    stake: int  # in thousandths of a point
    grain: int  # the whole points that divide every score. Rounding to it keeps play the same when all are multiplied.
    finality: int  # this hand's part in the swing, in 256ths
    target: int  # in thousandths, or nothing
    sign: int  # of the standings, which have higher for better


@lru_cache(maxsize=1024)
def horizon_of(rules: OhHell, cards: int, hands_left: int) -> Horizon:
    """The hands to come are the last of the schedule, which repeats if it must."""
    stakes = _stakes(rules)
    own = stake(thousandths(rules, cards), rules.players)
    every = hypot(own, *(stakes[-ahead % len(stakes)] for ahead in range(1, hands_left + 1)))
    target = 0 if rules.target == "none" else rules.target * THOUSANDTHS
    grain = max(gcd(*chain.from_iterable(thousandths(rules, cards))) // THOUSANDTHS, 1)
    finality = max(round((ONE - 1) * own / every), 1)
    return Horizon(max(round(own / grain), 1) * grain, grain, finality, target, rules.scoring.sign)


@lru_cache(maxsize=256)
def _stakes(rules: OhHell) -> list[float]:
    sizes = [each.cards for each in rules.rounds]
    by_size = {cards: stake(thousandths(rules, cards), rules.players) for cards in set(sizes)}
    return [by_size[cards] for cards in sizes]


def gains(horizon: Horizon, standings: Ints, points: Floats) -> Floats:
    """What a hand's points are worth to each seat, in stakes. The points are in stakes too, with a row a seat."""
    seats = len(points)
    edges = (seats * points - points.sum(axis=0)) / (seats - 1)
    if not standings.any():
        return np.asarray(edges)
    totals = standings / horizon.stake
    later = _SWING * np.sqrt(((ONE - 1) / horizon.finality) ** 2 - 1)
    if horizon.target:
        to_go = horizon.target / horizon.stake - (horizon.sign * totals).max(axis=0)
        later = _SWING * np.sqrt(np.floor(to_go).clip(0, _MOST_HANDS_TO_TARGET))
    swing = np.hypot(_SWING, later)
    before = _chances(totals / swing)
    after = _chances((totals + points) / np.maximum(later, _LEAST_SWING))
    slope = before * (1 - before) / swing
    steep_enough = np.maximum(slope, _DECIDED * (seats - 1) / seats**2 / swing)
    for_the_game = _FOR_THE_GAME * (after - before) / steep_enough
    mixed = for_the_game + (1 - _FOR_THE_GAME * slope / steep_enough) * edges
    return np.asarray(np.where(standings.any(axis=0), mixed, edges))


def _chances(swings: Floats) -> Floats:
    odds = np.exp(swings - swings.max(axis=0))
    return np.asarray(odds / odds.sum(axis=0))


@stage
def read_standings(view: Record, public: Record) -> None:
    """Fill `public.outlooks`."""
    for lane in range(view.count):
        has_scores = False
        for seat in range(public.players):
            has_scores |= public.standings[seat, lane] != 0
        finality = _finality(public, lane) if has_scores else 0
        for seat in range(public.players):
            public.outlooks[seat, lane] = _outlook(public, lane, seat, finality) if has_scores else 0


@inline
def _finality(public: Record, lane: int) -> int:
    if not public.target:
        return int(public.finality)
    nearest = public.sign * public.standings[0, lane]
    for seat in range(1, public.players):
        nearest = max(nearest, public.sign * public.standings[seat, lane])
    hands = within((public.target - nearest) // public.stake, 0, _MOST_HANDS_TO_TARGET)
    return (ONE - 1) * (8 + hands) // (8 + 5 * hands)  # near enough one over the root of the hands, with this one


@stage
def _outlook(public: Record, lane: int, seat: int, finality: int) -> int:
    players = public.players
    swing = max(public.stake // public.grain * _SWING_256THS // finality, 1) * public.grain
    after = next_seat(seat, players)
    rival = after
    for other in range(players):
        if other != seat and public.standings[other, lane] > public.standings[rival, lane]:
            rival = other
    best = public.standings[rival, lane]
    lead = public.standings[seat, lane] - best
    every = 0
    odds = 0  # a byte for each other seat, beside the rival's
    for other in range(players):
        if other != seat:
            theirs = _odds(best - public.standings[other, lane], swing)
            every += theirs
            odds |= theirs << (other << 3)
    apart = _odds(abs(lead), swing)
    chance = choose(lead > 0, ONE**3 // (ONE * ONE + apart * every), ONE * apart // (apart + every))
    outlook = finality << 8 * FINALITY | min(chance, ONE - 1) << 8 * CHANCE | rival << 8 * RIVAL
    before = choose(seat == 0, players, seat) - 1
    for place, other in ((AFTER, after), (LATER, next_seat(after, players)), (BEFORE, before), (RIVALRY, rival)):
        outlook |= (odds >> (other << 3) & 0xFF) * (ONE - 1) // every << 8 * place
    return int(outlook | within(LEAD_UNIT * lead // public.stake, -127, 127) << 8 * LEAD)


@inline
def _odds(behind: int, swing: int) -> int:
    return min(decay(ONE * min(behind, 16 * swing) // swing), ONE - 1)
