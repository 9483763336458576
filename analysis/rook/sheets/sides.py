"""Who keeps a score on a Rook sheet: two partnerships, or each player where a partner is called."""

import re
from collections import defaultdict
from collections.abc import Collection
from math import inf
from typing import NamedTuple

from ....sims.errors import InputError, quote
from ....sims.inputs import typed
from ....sims.rook.play import MOON
from ...sheets.lines import SCORES, Line
from ...sheets.outcomes import MOST_PLAYERS
from ...sheets.remarks import Remarks, some_of
from ...sheets.values import folded, number_in, words

_PASSES = "pass", "passed", "all pass", "all passed", "thrown in", "redeal", "misdeal", "nobody", "none"
_MOONS = {MOON, "shoot", "shot", "stm"}
_ALONE = "alone", "self", "solo", "none", "nobody"
_CARD = re.compile(r"(r|y|g|b|red|yellow|green|black) ?\d\d?|\d\d? ?(of )?(r|y|g|b|red|yellow|green|black)|rook")
_NAME_AND_BID = re.compile(r"(?P<name>\D+?)[\s:-]*(?P<bid>\d{2,4}|(?i:moon))")
_BID_AND_NAME = re.compile(r"(?P<bid>\d{2,4}|(?i:moon))[\s:(-]+(?P<name>\D+?)\)?")
_FEWEST_PLAYERS = 3  # who each keep a score
_SAMPLE = 20  # hands

CALLED_PARTNER = (
    "The partners change from hand to hand, as with a called partner, so the points are not those of two fixed sides. "
    "Give each player a column of points."
)


class Sides(NamedTuple):
    owners: dict[str, str]  # by name, whose columns have its points. Without any, they are the bidders' and defenders'.
    are_fixed: bool


def call_in(line: Line) -> tuple[str, str]:
    """The bidder and the bid, as they are written."""
    if owners := line.header.owners("bid"):
        owner = max(owners, key=lambda each: height(line.cell("bid", each)))
        if height(line.cell("bid", owner)) or not line.header.has("bid"):
            passes = [line.cell("bid", each) for each in owners if is_pass(line.cell("bid", each))]
            return (owner, line.cell("bid", owner)) if height(line.cell("bid", owner)) else ("", "".join(passes[:1]))
    bidder = line.cell("side") or line.cell("bidder")
    bid = line.cell("bid")
    if (
        not bidder
        and number_in(bid) is None
        and (found := _NAME_AND_BID.fullmatch(bid) or _BID_AND_NAME.fullmatch(bid))
    ):
        return found["name"], found["bid"]
    return bidder, bid


def height(bid: str) -> float:
    return inf if _MOONS.intersection(words(bid).split()) else number_in(bid) or 0


def is_pass(cell: str) -> bool:
    return words(cell) in _PASSES


def team_in(line: Line) -> list[str]:
    """The people who bid: the bidder first, and any partner."""
    bidder = line.cell("bidder") or call_in(line)[0]
    partner = line.cell("partner")
    people = [*split(bidder), *([] if words(partner) in _ALONE else split(partner))]
    return [] if is_pass(bidder) or not bidder else list(dict.fromkeys(people))


def split(side: str) -> list[str]:
    return [part.strip() for part in re.split(r"[&+/,]|\band\b", side, flags=re.IGNORECASE) if part.strip()]


def sides_of(lines: list[Line], games: list[str], remarks: Remarks) -> Sides:
    """Of the lines under one header."""
    header = lines[0].header
    written = {folded(cell): cell for line in lines if (cell := call_in(line)[0]) and not is_pass(cell)}
    bidders = list(written.values())
    owners = [
        each for each in header.owners(*SCORES) if any(number_in(any_cell(line, each)) is not None for line in lines)
    ]
    _check_count(owners, lines)
    named = [owner for owner in owners if any(is_named(bidder, owner) for bidder in bidders)]
    is_called = _do_partners_change(lines, games, owners)
    are_players = is_called or len(named) >= _FEWEST_PLAYERS or (not bidders and len(owners) > _FEWEST_PLAYERS)
    players = [owner for owner in owners if are_players or owner in named or _shares_points(owner, owners, lines)]
    if len(players) >= _FEWEST_PLAYERS:
        _note_unread([owner for owner in owners if owner not in players], remarks)
        return _of_players(lines, players, is_called=is_called)
    if is_called and len(owners) < 2 and not header.has("side"):
        return _of_teams(lines, remarks)
    if is_called:
        raise InputError(f"{header.row}: {CALLED_PARTNER}")
    for pair in (header.owners("bid"), named, owners):
        if len(pair) == 2:
            _note_unread([owner for owner in owners if owner not in pair], remarks)
            return Sides({typed.name(side): side for side in pair}, are_fixed=True)
    teams = {frozenset(map(folded, team)): " & ".join(sorted(team)) for line in lines if (team := team_in(line))}
    for pair in (bidders, list(teams.values())) if len(owners) < 2 else ():
        if len(pair) == 2 and not (pair is bidders and header.has("partner")):
            remarks.notes.append(f"{some_of(pair)} were taken to be the two sides.")
            return Sides({typed.name(side): side for side in pair}, are_fixed=True)
    raise InputError(
        f"{header.row}: cannot tell the two sides from {some_of(map(quote, owners or bidders), 6) or 'it'}. Head a "
        "column of points with each side's name, and use those names for the bidder. Where a partner is called, give "
        "each player a column of points, or add one headed Partner."
    )


def _check_count(players: Collection[str], lines: list[Line]) -> None:
    if len(players) > MOST_PLAYERS:
        raise InputError(f"{lines[0].header.row}: its table has {len(players):,} players. The limit is {MOST_PLAYERS}.")


def _note_unread(owners: list[str], remarks: Remarks) -> None:
    if owners:
        remarks.notes.append(f"Not read, since they are no side's: the numbers under {some_of(map(quote, owners))}.")


def _do_partners_change(lines: list[Line], games: list[str], owners: list[str]) -> bool:
    """Whether someone bids in two different teams in one game. A card that is called says as much."""
    teams = defaultdict[tuple[str, str], set[frozenset[str]]](set)
    sides = {folded(owner) for owner in owners} if len(owners) == 2 else set()
    for line, game in zip(lines, games, strict=True):
        if _CARD.fullmatch(words(line.cell("partner"))) and not any(line.cell("partner") == each for each in owners):
            return True
        team = frozenset(map(folded, team_in(line)))
        if (len(team) > 1 or words(line.cell("partner")) in _ALONE) and not team & sides:
            for person in team:
                teams[game, person].add(team)
    return any(len(each) > 1 for each in teams.values())


def _shares_points(owner: str, owners: list[str], lines: list[Line]) -> bool:
    """Whether a column has the same points as some other, as a partner's does: mostly, or before totals part."""
    own = [(line, cell) for line in lines[:_SAMPLE] if (cell := any_cell(line, owner))]
    shared = [any(cell == any_cell(line, other) for other in owners if other != owner) for line, cell in own]
    return 2 * sum(shared) >= len(shared) or (shared[0] and len(owners) > _FEWEST_PLAYERS)


def _of_players(lines: list[Line], players: list[str], *, is_called: bool) -> Sides:
    """Fixed partners who each have a column have the same points in every hand."""
    alike = defaultdict[tuple[float | None, ...], list[str]](list)
    for owner in players:
        alike[tuple(number_in(any_cell(line, owner)) for line in lines)].append(owner)
    if [len(each) for each in alike.values()] == [2, 2] and not is_called:
        return Sides({typed.name(" & ".join(pair)): pair[0] for pair in alike.values()}, are_fixed=True)
    return Sides({typed.name(owner): owner for owner in players}, are_fixed=False)


def _of_teams(lines: list[Line], remarks: Remarks) -> Sides:
    people = {folded(person): person for line in lines for person in team_in(line)}
    _check_count(people, lines)
    if any(_CARD.fullmatch(words(person)) for person in people) or len(people) < _FEWEST_PLAYERS:
        raise InputError(f"{lines[0].header.row}: {CALLED_PARTNER}")
    remarks.notes.append(
        f"The players were taken to be {some_of(people.values())}, with all who did not bid defending each hand."
    )
    return Sides({typed.name(person): "" for person in people.values()}, are_fixed=False)


def any_cell(line: Line, owner: str) -> str:
    return next(filter(None, (line.cell(role, owner) for role in SCORES)), "")


def _people(side: str) -> set[str]:
    return {words(name) for part in split(side) for name in part.split("-")}


def is_named(bidder: str, side: str) -> bool:
    """Whether the bidder is the side, or one of those in its name: `Ann` for `Ann & Cy`, `N` for `N/S` or `NS`."""
    one, other = words(bidder), words(side)
    initials = "".join(part[:1] for part in other.split())
    is_seat = other.replace(" ", "") in ("ns", "ew") and one in ("n", "s", "e", "w", "north", "south", "east", "west")
    return bool(one) and (
        one.replace(" ", "") in (other.replace(" ", ""), initials, re.sub(r"^(team|side) ", "", other))
        or _people(bidder) <= _people(side)
        or {one, other} in ({"we", "us"}, {"they", "them"}, {"dem", "them"})
        or (is_seat and one[0] in other)
    )


def side_of(bidder: str, sides: tuple[str, ...]) -> str | None:
    for is_same in (lambda side: folded(side) == folded(bidder), lambda side: words(side) == words(bidder)):
        if len(found := [*filter(is_same, sides)]) == 1:
            return found[0]
    found = [side for side in sides if is_named(bidder, side)]
    return found[0] if len(found) == 1 else None
