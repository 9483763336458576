"""What each line of a Rook sheet says: who bid, how much, and each side's points for that hand."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import cache, partial
from itertools import groupby
from math import inf
from typing import NamedTuple

from ....sims.errors import InputError, listing, plural, quote
from ....sims.rook.play import MOON, Call
from ....sims.rook.rules import Rook
from ...sheets import running
from ...sheets.games import Games
from ...sheets.lines import Line, Lines
from ...sheets.marks import Marks
from ...sheets.outcomes import check_names
from ...sheets.remarks import Remarks
from ...sheets.scores import own_scores
from ...sheets.values import folded, hand_number, is_verdict, number_in, truth_in
from .presets import plausibility
from .sides import CALLED_PARTNER, Sides, any_cell, call_in, height, is_pass, side_of, sides_of, team_in

_PARTNERS = 2


class Written(NamedTuple):
    line: Line
    game: str
    sides: Sides
    bidder: str  # as it is written
    bid: Call | None
    is_made: bool | None  # as it is marked
    points: dict[str, int]
    carried: dict[str, int]  # into the game
    bidders: tuple[str, ...] = ()  # the side; or the bidder and any partner. Nobody, where that is not known.
    starts_late: bool = False  # whether its points are running totals that hold those of earlier hands too


def hands_written(lines: Lines, rules: Rook, remarks: Remarks) -> tuple[list[Written], bool]:
    """And whether the sheet adds its points up, which shows that they are scores."""
    written = list(_as_written(lines.play, remarks))
    check_names(name for hand in written for name in hand.sides.owners)
    cells = [(at, name) for at, hand in enumerate(written) for name, owner in hand.sides.owners.items() if owner]
    figures = [_figures(written[at], name) for at, name in cells]
    own = own_scores(figures, lines, partial(_fit, written, cells, rules), remarks)
    for place, (at, name) in enumerate(cells):
        if place in own.values:
            written[at].points[name] = int(own.values[place])
        if place in own.carried:
            written[at].carried[name] = int(own.carried[place])
    games = [list(game) for _, game in groupby(written, lambda hand: hand.game)]
    for game in games if own.are_running else ():
        game[0] = game[0]._replace(starts_late=_starts_late(game[0], rules))
    return [hand for game in games for hand in _with_bidders(game, remarks)], own.are_running or own.are_summed


def _starts_late(first: Written, rules: Rook) -> bool:
    points = first.points.values()
    has_both = first.line.header.owners("running") and first.line.header.owners("score", "name")
    if first.carried or has_both or len(points) < 2:
        return False
    return not plausibility(rules, first.bid, min(points), max(points))


def _as_written(lines: list[Line], remarks: Remarks) -> Iterator[Written]:
    spelled = dict[str, str]()
    games = Games(remarks)
    marks = Marks(lines, remarks)
    unplayed = []
    thrown_in = 0
    for _, each in groupby(lines, lambda line: line.header.row.place):
        under = list(each)
        titles = [games.of(line, hand_number(line.cell("hand"))) for line in under]
        owners, are_fixed = sides_of(under, titles, remarks)
        sides = Sides({spelled.setdefault(folded(name), name): owner for name, owner in owners.items()}, are_fixed)
        for line, game in zip(under, titles, strict=True):
            bidder, bid = call_in(line)
            has_points = any(number_in(any_cell(line, owner)) is not None for owner in owners.values())
            if is_pass(bidder) or is_pass(bid):
                thrown_in += 1
                yield Written(line, game, sides, "pass", None, None, {}, {})
            elif not (bidder or bid or has_points or line.cell("ours") or line.cell("theirs")):
                unplayed.append(line.row)
            else:
                try:
                    yield _written(line, game, sides, marks, remarks)
                except InputError as error:
                    remarks.flag(line.row, str(error), counted=False)
    games.note_strays()
    remarks.note_unplayed(unplayed)
    if thrown_in:
        remarks.notes.append(f"Nobody bid in {plural(thrown_in, 'deal')}, which the count of hands leaves out.")


def _written(line: Line, game: str, sides: Sides, marks: Marks, remarks: Remarks) -> Written:
    bidder, text = call_in(line)
    bid: Call | None = MOON if height(text) == inf else int(height(text)) or None
    if text and (bid is None or (bid != MOON and bid != height(text))):
        remarks.flag(line.row, f"the bid is {quote(text)}, which is no whole number above 0", counted=True)
        bid = None
    is_made = None
    for role, owner in line.header.columns:
        if role in ("ours", "theirs") or (role in ("score", "name", "running") and owner in sides.owners.values()):
            if is_verdict(line.cell(role, owner)):
                is_made = truth_in(line.cell(role, owner))
            else:
                line.whole(role, owner)
    if is_made is None and (number_in(line.cell("made")) or 0) <= 1:
        has_points = line.cell("ours") or any(any_cell(line, owner) for owner in sides.owners.values() if owner)
        is_made = marks.is_made(line, blank_counts=not has_points)
    return Written(line, game, sides, bidder, bid, is_made, {}, {})


def _figures(hand: Written, name: str) -> running.Written:
    line = hand.line
    owner = hand.sides.owners[name]
    score = number_in(line.cell("score", owner) or line.cell("name", owner))
    return running.Written(line, hand.game, name, owner, score, number_in(line.cell("running", owner)))


def _fit(written: list[Written], cells: list[tuple[int, str]], rules: Rook, values: running.Values) -> float:
    by_hand = defaultdict[int, list[float]](list)
    for place, value in values.items():
        by_hand[cells[place][0]].append(value)
    kinds = Counter((written[at].bid, frozenset(each)) for at, each in by_hand.items() if len(each) > 1)
    fits = (
        times * plausibility(rules, bid, min(points), max(points))
        for (bid, points), times in kinds.items()
        if len(points) <= 2
    )
    return sum(fits) / max(kinds.total(), 1)


def _with_bidders(game: list[Written], remarks: Remarks) -> Iterator[Written]:
    find = cache(side_of)
    strangers = _strangers(game)
    for hand in game:
        names = tuple(hand.sides.owners)
        if not hand.bidder or is_pass(hand.bidder):
            bidders = _by_points(hand) if hand.bid else ()
        elif hand.sides.are_fixed:
            side = find(hand.bidder, names) or strangers.get(folded(hand.bidder))
            bidders = (side,) if side in names else ()
        else:
            bidders = _team(hand, [find(person, names) for person in team_in(hand.line)])
        if strangers:
            remarks.notes.append("The points tell which side each bidder is on.")
        yield _with_roles(hand._replace(bidders=bidders))


def _team(hand: Written, named: list[str | None]) -> tuple[str, ...]:
    """A partner who is not named is whoever has the bidder's points."""
    if not named or named[0] is None:
        return ()
    if len(team := tuple(dict.fromkeys(filter(None, named)))) > 1 or team[0] not in hand.points:
        return team
    return tuple(dict.fromkeys([*team, *(name for name in hand.points if hand.points[name] == hand.points[team[0]])]))


def _by_points(hand: Written) -> tuple[str, ...]:
    """The side that was set, or else the only one that made the bid."""
    if not hand.sides.are_fixed or not isinstance(hand.bid, int):
        return ()
    found = [name for name, points in hand.points.items() if points < 0]
    found = found or [name for name, points in hand.points.items() if points >= hand.bid]
    return tuple(found) if len(found) == 1 else ()


def _strangers(game: list[Written]) -> dict[str, str]:
    """Where the bidders are people whom the sides' names do not show, the side of each, as the points tell it."""
    fixed = [hand for hand in game if hand.sides.are_fixed and hand.bidder and not is_pass(hand.bidder)]
    unknown = [hand for hand in fixed if not side_of(hand.bidder, tuple(hand.sides.owners))]
    if 2 * len(unknown) <= len(fixed):
        return {}
    seen = {(folded(hand.bidder), side) for hand in unknown if not hand.starts_late for side in _by_points(hand)}
    if len(dict(seen)) < len(seen) or max(Counter(side for _, side in seen).values(), default=0) > _PARTNERS:
        sides = listing(unknown[0].sides.owners)
        raise InputError(f"{unknown[0].line.row}: the bidders do not each keep to {sides}. {CALLED_PARTNER}")
    return dict(seen)


def _with_roles(hand: Written) -> Written:
    """The points that stand under `Bidders` and `Defenders`, or under `Made`, go to whoever those were."""
    line = hand.line
    made = number_in(line.cell("made")) or 0
    ours = made if made > 1 and not line.cell("ours") else number_in(line.cell("ours"))
    theirs = number_in(line.cell("theirs"))
    points = {name: ours if name in hand.bidders else theirs for name in hand.sides.owners if hand.bidders}
    return hand._replace(points={name: int(each) for name, each in points.items() if each is not None} | hand.points)
