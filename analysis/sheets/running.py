"""Running totals: the steps between them, and whether a sheet's numbers are such."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from math import log, sqrt
from statistics import fmean, pvariance
from typing import NamedTuple

from ...sims.errors import InputError
from .headings import ANY_NAME
from .lines import Line
from .remarks import Remarks
from .values import folded

Values = dict[int, float]  # by place among all that is written
ShareFitting = Callable[[Values], float]  # the share of them that could be a hand's scores

_SMOOTHNESS_WORTH = 0.25
_CLEAR_MOVEMENT = {"name": 0.15, "score": 0.5, "running": 0.5}  # by role: it takes more to overrule a heading
_SHORT_SHEET = 30  # numbers. On a longer one, a smaller lead is clear.
_USUAL_HEADINGS = "score", "points", "total"  # to give one of these a role is to insist on it
_FEWEST_STEPS = 3
_GOOD_FIT = 0.9
_FAIR_FIT = 0.5
_CLEAR_LEAD = 0.2
CLOSE = 1e-6  # points


class Written(NamedTuple):
    """What one side has written for one hand, in the order of play."""

    line: Line
    game: str
    name: str
    owner: str  # of its columns
    score: float | None
    running: float | None

    @property
    def side(self) -> tuple[str, str]:
        return self.game, self.name


def steps_of(written: Sequence[Written], places: list[int], totals: Values, carried: Values) -> Values:
    """From each running total to the next, beginning again with each game."""
    lasts = {written[place].side: place for place in totals}
    begun = {written[place].line.order for place in totals}
    now = {written[place].side: points for place, points in carried.items()}
    steps: Values = {}
    for place in places:
        side = written[place].side
        if place in totals:
            steps[place] = round(totals[place] - now.get(side, 0), 6)
            now[side] = totals[place]
        elif side in lasts and (place < lasts[side] or written[place].line.order in begun):
            steps[place] = 0  # a total that does not move is often left blank
    return steps


def left_at(written: Sequence[Written], totals: Values) -> Values:
    """By the place of a side's first total in a game, its last in the game before."""
    latest = dict[str, tuple[str, float]]()
    found: Values = {}
    for place, total in totals.items():
        each = written[place]
        if each.name in latest and latest[each.name][0] != each.game:
            found[place] = latest[each.name][1]
        latest[each.name] = each.game, total
    return found


def running_on(written: Sequence[Written], totals: Values, steps: Values, carried: Values) -> Values:
    """The steps, mended where the totals run on from game to game. Each game then seems to open with a leap."""
    mended = {place: totals[place] - last for place, last in left_at(written, totals).items() if place not in carried}
    if not mended:
        return steps
    leap = fmean(abs(steps[place]) for place in mended)
    usual = fmean(abs(step) for place, step in steps.items() if place not in mended)
    return steps | mended if leap > 2 * max(fmean(map(abs, mended.values())), usual) else steps


def are_running(
    written: Sequence[Written],
    role: str,
    given: Values,
    steps: Values,
    stated: dict[int, tuple[Line, float]],
    fit: ShareFitting,
    remarks: Remarks,
) -> bool:
    """By what the user says; or else by the rows of totals, by what a hand can score, or by how the numbers move."""
    told = written[next(iter(given))].line.header.given
    if role == "name" and ANY_NAME in told:
        return told[ANY_NAME] == "running"
    if all(steps[place] == value for place, value in given.items()):
        return False
    if any(each == role and folded(heading) in _USUAL_HEADINGS for heading, each in told.items()):
        return role == "running"
    verdict = _by_totals(written, given, stated)
    if verdict is None:
        verdict = _by_fit(fit(steps), fit(given))
    is_sure = verdict is not None
    if verdict is None:
        verdict = _by_movement(written, role, given, steps)
    if verdict and (role != "running" or not is_sure):
        remarks.notes.append("The sheet's scores were read as running totals.")
    elif not verdict and (role == "running" or (role == "name" and not is_sure)):
        remarks.notes.append("The sheet's scores were read as each hand's own, not as running totals.")
    return verdict


def _by_totals(written: Sequence[Written], given: Values, stated: dict[int, tuple[Line, float]]) -> bool | None:
    sums = defaultdict[tuple[str, str], float](float)
    lead = 0
    for place, value in given.items():
        side = written[place].side
        sums[side] += value
        if place in stated:
            lead += (stated[place][1] == value) - (abs(stated[place][1] - sums[side]) < CLOSE)
    return lead > 0 if abs(lead) > 1 else None


def _by_fit(running: float, separate: float) -> bool | None:
    lead = running - separate
    best = max(running, separate)
    is_clear = (abs(lead) >= _CLEAR_LEAD and best >= _FAIR_FIT) or (lead and best >= _GOOD_FIT)
    return lead > 0 if is_clear else None


def _by_movement(written: Sequence[Written], role: str, given: Values, steps: Values) -> bool:
    """A hand's scores bunch together more than their running totals do, and more than the steps between them do."""
    firsts = {written[place].side: place for place in reversed(given)}.values()
    later = [steps[place] for place in given.keys() - set(firsts)]
    if len(later) < _FEWEST_STEPS or not (spread := pvariance(given.values())):
        return role == "running"
    smoothness = log(spread / max(pvariance(later), CLOSE))
    lead = _scatter(given.values()) - _scatter(steps[place] for place in given) + _SMOOTHNESS_WORTH * smoothness
    if abs(lead) > _CLEAR_MOVEMENT[role] * min(sqrt(_SHORT_SHEET / len(given)), 1):
        return lead > 0
    if role == "name":
        raise InputError(
            "The numbers under the names may be each hand's scores or running totals, and nothing tells which. "
            f'Say so with `columns="score={ANY_NAME}"` or `columns="total={ANY_NAME}"`, typed just like that.'
        )
    return role == "running"


def _scatter(numbers: Iterable[float]) -> float:
    """Vasicek's estimate of their entropy, but for a constant. A point is added to each gap, for ties' sake."""
    ordered = sorted(numbers)
    reach = max(len(ordered) // 10, 2)
    return fmean(log(1 + high - low) for low, high in zip(ordered, ordered[reach:], strict=False))
