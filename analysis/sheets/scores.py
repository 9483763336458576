"""A sheet's own score for each hand, and what was carried in, set against its running totals and its rows of totals."""

from bisect import bisect
from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from ...sims.errors import quote
from .lines import SCORES, Line, Lines
from .remarks import Remarks, some_of
from .running import CLOSE, ShareFitting, Values, Written, are_running, left_at, running_on, steps_of
from .values import folded


class Scores(NamedTuple):
    values: Values
    carried: Values  # into its game, by the place of a side's first hand
    are_running: bool
    are_summed: bool  # whether rows of totals bear them out


def own_scores(written: Sequence[Written], lines: Lines, fit: ShareFitting, remarks: Remarks) -> Scores:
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
            steps = running_on(written, given, steps_of(written, places, given, carried), carried)
            found = steps if are_running(written, role, given, steps, stated, fit, remarks) else given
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


def _reconciled(
    written: Sequence[Written], places: list[int], scores: Values, totals: Values, carried: Values, remarks: Remarks
) -> Values:
    """With both, the running totals stand, as they did at the table. Adds any head start to what is `carried`."""
    firsts = set({written[place].side: place for place in reversed(places)}.values())
    filled = _filled_in(written, places, scores, totals, carried)
    steps = steps_of(written, places, filled, carried)
    follows = {
        place: abs(filled[place] - last - scores[place]) < CLOSE
        for place, last in left_at(written, filled).items()
        if place in scores
    }
    afresh = {written[place].game for place, does in follows.items() if not does}
    steps |= {place: scores[place] for place in follows if written[place].game not in afresh}  # these run on
    both = scores.keys() & totals.keys()
    later = both - firsts or both
    wrong = sorted(place for place in both if abs(steps[place] - scores[place]) > CLOSE)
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
            if min(abs(total - due), abs(total - in_all[each.name])) > CLOSE:
                wrong.append(f"{each.name} {total:.10g} for {due:.10g} ({str(line.row).lower()})")
    if wrong:
        remarks.notes.append(f"The totals here are the sums of the hands. The sheet's own give {some_of(wrong, 4)}.")
    return bool(stated) and not wrong
