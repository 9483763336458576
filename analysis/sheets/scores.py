"""A sheet's own scores: whether they are each hand's or running totals, and what was carried in."""

from bisect import bisect
from collections import defaultdict
from collections.abc import Callable, Sequence
from statistics import fmean, pvariance
from typing import NamedTuple

from ...sims.errors import InputError, quote
from .headings import ANY_NAME
from .lines import SCORES, Line, Lines
from .remarks import Remarks, some_of
from .values import folded

Values = dict[int, float]  # by place among all that is written
Fit = Callable[[Values], float]  # the share of them that could be a hand's scores

# Steps between hands' own scores vary twice as much as the scores do, and those between running totals much less.
_SMOOTH = 0.4
_ROUGH = 1.4
# In between, running totals are known by their growth: from the first hand to the last, in mean squares.
_LEVEL = 1.5
_GROWN = 2.5
_USUAL_HEADINGS = "score", "points", "total"  # to give one of these a role is to insist on it
_FEWEST_STEPS = 3
_GOOD_FIT = 0.9
_CLEAR_LEAD = 0.3
_CLOSE = 1e-6  # points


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


class Scores(NamedTuple):
    values: Values
    carried: Values  # into its game, by the place of a side's first hand
    are_running: bool
    are_summed: bool  # whether rows of totals bear them out


def own_scores(written: Sequence[Written], lines: Lines, fit: Fit, remarks: Remarks) -> Scores:
    carried = _openings(written, lines.openings, remarks)
    stated = _stated_totals(written, lines.totals)
    kinds = defaultdict[tuple[str, ...], list[int]](list)
    for place, each in enumerate(written):
        kinds[_roles(each)].append(place)
    values: Values = {}
    is_running = False
    for roles, places in kinds.items():
        scores = {place: score for place in places if (score := written[place].score) is not None}
        totals = {place: total for place in places if (total := written[place].running) is not None}
        if scores and totals:
            found = _reconciled(written, places, scores, totals, carried, remarks)
        elif given := scores or totals:
            role = roles[0] if scores else "running"
            steps = _running_on(written, given, _steps(written, places, given, carried), carried)
            found = steps if _is_running(written, role, given, steps, stated, fit, remarks) else given
        else:
            continue
        is_running |= found is not scores and found is not totals
        values |= found
    agree = _check_totals(written, values, carried, stated, remarks)
    return Scores(values, carried, is_running, agree)


def _roles(each: Written) -> tuple[str, ...]:
    return tuple(role for role in ("score", "name", "running") if (role, each.owner) in each.line.header.columns)


def _key(line: Line, owner: str) -> str:
    return folded(owner or line.cell("player"))


def _openings(written: Sequence[Written], openings: list[Line], remarks: Remarks) -> Values:
    """Each belongs to the game that begins under it. One in the middle of a game only repeats the totals so far."""
    firsts = dict[tuple[str, str], int]()
    starts = dict[str, int]()
    for place, each in enumerate(written):
        firsts.setdefault((each.game, _key(each.line, each.owner)), place)
        starts[each.game] = min(starts.get(each.game, each.line.order), each.line.order)
    ordered = sorted((each.line.order, each.game) for each in written)
    carried: Values = {}
    for line in openings:
        after = bisect(ordered, (line.order, ""))
        if after == len(ordered) or starts[ordered[after][1]] < line.order:
            remarks.flag(line.row, "it carries totals in, but no game begins under it", counted=False)
            continue
        for column in line.header.columns:
            if column[0] in SCORES and line.cell(*column) and column not in line.scores():
                remarks.flag(line.row, f"{quote(line.cell(*column))} is no number to carry in", counted=False)
        for (_, owner), points in line.scores().items():
            if (first := firsts.get((ordered[after][1], _key(line, owner)))) is not None and points:
                carried[first] = points
    if carried:
        listed = some_of(f"{written[place].name} {points:.10g}" for place, points in carried.items())
        remarks.notes.append(f"The totals include what was carried in: {listed}.")
    return carried


def _stated_totals(written: Sequence[Written], totals: list[Line]) -> dict[int, tuple[Line, float]]:
    """By the place of the side's last hand above the row of totals."""
    hands = defaultdict[str, list[tuple[int, int]]](list)
    for order, place in sorted((each.line.order, place) for place, each in enumerate(written)):
        hands[_key(written[place].line, written[place].owner)].append((order, place))
    stated = dict[int, tuple[Line, float]]()
    for line in totals:
        for (_, owner), points in line.scores().items():
            own = hands[_key(line, owner)]
            if before := bisect(own, (line.order, 0)):
                stated.setdefault(own[before - 1][1], (line, points))
    return stated


def _steps(written: Sequence[Written], places: list[int], totals: Values, carried: Values) -> Values:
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


def _left_at(written: Sequence[Written], totals: Values) -> Values:
    """By the place of a side's first total in a game, its last in the game before."""
    latest = dict[str, tuple[str, float]]()
    found: Values = {}
    for place, total in totals.items():
        each = written[place]
        if each.name in latest and latest[each.name][0] != each.game:
            found[place] = latest[each.name][1]
        latest[each.name] = each.game, total
    return found


def _running_on(written: Sequence[Written], totals: Values, steps: Values, carried: Values) -> Values:
    """The steps, mended where the totals run on from game to game. Each game then seems to open with a leap."""
    mended = {place: totals[place] - last for place, last in _left_at(written, totals).items() if place not in carried}
    if not mended:
        return steps
    leap = fmean(abs(steps[place]) for place in mended)
    usual = fmean(abs(step) for place, step in steps.items() if place not in mended)
    return steps | mended if leap > 2 * max(fmean(map(abs, mended.values())), usual) else steps


def _is_running(
    written: Sequence[Written],
    role: str,
    given: Values,
    steps: Values,
    stated: dict[int, tuple[Line, float]],
    fit: Fit,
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
            lead += (stated[place][1] == value) - (abs(stated[place][1] - sums[side]) < _CLOSE)
    return lead > 0 if abs(lead) > 1 else None


def _by_fit(running: float, separate: float) -> bool | None:
    lead = running - separate
    is_clear = abs(lead) >= _CLEAR_LEAD or (lead and max(running, separate) >= _GOOD_FIT)
    return lead > 0 if is_clear else None


def _by_movement(written: Sequence[Written], role: str, given: Values, steps: Values) -> bool:
    firsts = {written[place].side: place for place in reversed(given)}.values()
    lasts = {written[place].side: place for place in given}.values()
    later = [steps[place] for place in given.keys() - set(firsts)]
    spread = pvariance(given.values())
    if len(later) < _FEWEST_STEPS or not spread:
        return role == "running"
    ratio = pvariance(later) / spread
    if ratio < _SMOOTH or ratio > _ROUGH:
        return ratio < _SMOOTH
    start, end = (fmean(given[place] ** 2 for place in ends) for ends in (firsts, lasts))
    if end < _LEVEL * start or end > _GROWN * start:
        return end > _GROWN * start and role != "score"
    if role == "name":
        raise InputError(
            "The numbers under the names may be each hand's scores or running totals, and nothing tells which. "
            f'Say so with `columns="score={ANY_NAME}"` or `columns="total={ANY_NAME}"`, typed just like that.'
        )
    return role == "running"


def _reconciled(
    written: Sequence[Written], places: list[int], scores: Values, totals: Values, carried: Values, remarks: Remarks
) -> Values:
    """With both, the running totals stand, as they did at the table. Adds any head start to what is `carried`."""
    firsts = set({written[place].side: place for place in reversed(places)}.values())
    filled = _filled_in(written, places, scores, totals, carried)
    steps = _steps(written, places, filled, carried)
    for place, last in _left_at(written, filled).items():
        if place in scores and abs(filled[place] - last - scores[place]) < _CLOSE:  # they run on from game to game
            steps[place] = scores[place]
    both = scores.keys() & totals.keys()
    later = both - firsts or both
    wrong = sorted(place for place in both if abs(steps[place] - scores[place]) > _CLOSE)
    if 2 * len(later.intersection(wrong)) > len(later):
        remarks.notes.append("The sheet's running totals do not follow from its scores, so only the scores were read.")
        return scores
    for place in wrong:
        each = written[place]
        if place in firsts and place not in carried:
            carried[place] = steps[place] - scores[place]
            steps[place] = scores[place]
            remarks.notes.append(f"In game {each.game}, the total of {each.name} starts from {carried[place]:.10g}.")
        else:
            problem = (
                f"the running total of {each.name} moves by {steps[place]:.10g}, beside a score of {scores[place]:.10g}"
            )
            remarks.flag(each.line.row, problem, counted=True)
    return scores | steps


def _filled_in(
    written: Sequence[Written], places: list[int], scores: Values, totals: Values, carried: Values
) -> Values:
    """The running totals, with those that were left blank worked out from the scores."""
    now = dict[tuple[str, str], float]()
    filled: Values = {}
    for place in places:
        side = written[place].side
        if place in totals or place in scores:
            due = now.get(side, carried.get(place, 0)) + scores.get(place, 0)
            now[side] = filled[place] = totals.get(place, due)
    return filled


def _check_totals(
    written: Sequence[Written], values: Values, carried: Values, stated: dict[int, tuple[Line, float]], remarks: Remarks
) -> bool:
    """Whether there are rows of totals, and each is the sum of its game or of all the games so far."""
    in_game = defaultdict[tuple[str, str], float](float)
    in_all = defaultdict[str, float](float)
    wrong = []
    for place, each in enumerate(written):
        points = values.get(place, 0) + carried.get(place, 0)
        in_game[each.side] += points
        in_all[each.name] += points
        if place in stated and values:
            line, total = stated[place]
            due = in_game[each.side]
            if min(abs(total - due), abs(total - in_all[each.name])) > _CLOSE:
                wrong.append(f"{each.name} {total:.10g} for {due:.10g} ({str(line.row).lower()})")
    if wrong:
        remarks.notes.append(f"The totals here are the sums of the hands. The sheet's own give {some_of(wrong, 4)}.")
    return bool(stated) and not wrong
