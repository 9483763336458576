"""Read a Rook sheet's lines: one a hand, with the bidding side, the bid and each side's points."""

import re
from collections.abc import Iterator
from itertools import groupby
from math import inf
from typing import NamedTuple

from ....sims.errors import InputError, listing, quote
from ....sims.inputs import typed
from ....sims.rook.play import MOON, Call
from ...sheets.games import Games
from ...sheets.headers import COMMON, Header, Layout, spellings
from ...sheets.lines import Line
from ...sheets.marks import Marks
from ...sheets.remarks import Remarks
from ...sheets.values import folded, is_verdict, number_in, truth_in, words

_POINTS = "points", "name", "running"
_OWNED = spellings(
    points="pts, score, scores, scored, taken, took, counters, points taken", running="total, running total", bid="bids"
)
_PLAIN = COMMON | spellings(
    bidder="bidders, bid by, bid winner, won by, high bidder, declarer, who bid, taker",
    side="team, bidding side, bidding team",
    bid="bids, contract, winning bid, high bid, bid amount, amount",
    other="dealer, nest, kitty, widow, total",
    ours="bidder points, bidders points, bidder s points, bidder score, bidders score, bidding side points, points, "
    "taken, points taken",
    theirs="defenders, defender points, defenders points, defender score, opponents, opponent points, opponents "
    "points, other points, other side points",
)
_PASSES = "pass", "passed", "all pass", "all passed", "thrown in", "redeal", "misdeal", "nobody", "none"


def _is_complete(header: Header) -> bool:
    return (header.has("bidder", "side") and header.has("bid")) or len(header.owners("bid")) == 2


LAYOUT = Layout(
    _PLAIN, _OWNED, _is_complete, "the columns hand, bidder and bid, and one of points under each side's name"
)


class Written(NamedTuple):
    line: Line
    game: str
    sides: tuple[str, str]  # the bidders, then the defenders
    bid: Call
    points: dict[str, int | None]
    is_made: bool | None


def hands_written(lines: list[Line], remarks: Remarks) -> Iterator[Written]:
    names = dict[str, str]()
    games = Games(remarks)
    marks = Marks(lines, remarks)
    for _, each in groupby(lines, lambda line: line.header.row[:2]):
        under = list(each)
        columns = {names.setdefault(folded(side), typed.name(side)): side for side in _sides(under, remarks)}
        for line in under:
            game = games.of(line, number_in(line.cell("hand")))
            try:
                if hand := _written(line, game, columns, marks):
                    yield hand
            except InputError as error:
                remarks.flag(line.row, str(error), counted=False)
    games.note_strays()


def _written(line: Line, game: str, columns: dict[str, str], marks: Marks) -> Written | None:
    """Nothing for a hand that was thrown in, or never played."""
    bidder, owner = _bidder(line)
    if words(bidder) in _PASSES or words(line.cell("bid", owner)) in _PASSES:
        return None
    if not bidder or (bid := _bid(line, owner)) is None:
        if bidder or line.cell("bid") or any(number_in(_any_cell(line, side)) for side in columns.values()):
            raise InputError(f"it has no {'bid' if bidder else 'bidder'}")
        return None
    bidders = _side_of(bidder, list(columns))
    sides = bidders, next(side for side in columns if side != bidders)
    points: dict[str, int | None] = {}
    is_made = None
    for side, role in zip(sides, ("ours", "theirs"), strict=True):
        possible = (*((each, columns[side]) for each in _POINTS), (role, ""))
        column = next((each for each in possible if each in line.header.columns), (role, ""))
        if side == bidders and is_verdict(cell := line.cell(*column)):
            points[side] = None
            is_made = truth_in(cell)
        else:
            points[side] = line.whole(*column)
    if (number_in(line.cell("made")) or 0) > 1 and points[bidders] is None:  # `Bid` and `Made` head two numbers
        points[bidders] = line.whole("made")
    elif is_made is None and (number_in(line.cell("made")) or 0) <= 1:
        is_made = marks.is_made(line, blank_counts=points[bidders] is None)
    return Written(line, game, sides, bid, points, is_made)


def _bidder(line: Line) -> tuple[str, str]:
    """As it is written, and whose column has the bid."""
    if line.header.has("bid"):
        return line.cell("side") or line.cell("bidder"), ""
    owner = max(line.header.owners("bid"), key=lambda each: _height(line.cell("bid", each)))
    return owner if _height(line.cell("bid", owner)) else "", owner


def _height(cell: str) -> float:
    return inf if MOON in words(cell).split() else number_in(cell) or 0


def _bid(line: Line, owner: str) -> Call | None:
    return MOON if _height(line.cell("bid", owner)) == inf else line.whole("bid", owner)


def _sides(lines: list[Line], remarks: Remarks) -> list[str]:
    """Two columns of points are named for them, or else only the bidders' column names them."""
    header = lines[0].header
    written = {folded(cell): cell for line in lines if (cell := _bidder(line)[0])}
    bidders = [cell for cell in written.values() if words(cell) not in _PASSES]
    owners = [
        each for each in header.owners(*_POINTS) if any(number_in(_any_cell(line, each)) is not None for line in lines)
    ]
    named = [owner for owner in owners if any(_names(bidder, owner) for bidder in bidders)]
    for sides in (header.owners("bid"), named, owners):
        # Partners who each have a column have the same points.
        if len(sides) == 2 and (len(owners) < 3 or any(len({_any_cell(line, s) for s in sides}) > 1 for line in lines)):
            return sides
    if len(bidders) == 2 and len(owners) < 2:
        remarks.notes.append(f"{listing(bidders, 'and')} were taken to be the two sides.")
        return bidders
    raise InputError(
        f"{header.row}: cannot tell the two sides from {listing(map(quote, (owners or bidders)[:6]), 'and') or 'it'}. "
        "Head a column of points with each side's name, and use those names for the bidder."
    )


def _any_cell(line: Line, owner: str) -> str:
    return next(filter(None, (line.cell(role, owner) for role in _POINTS)), "")


def _people(side: str) -> set[str]:
    return {words(part) for part in re.split(r"[&+/,-]|\band\b", side, flags=re.IGNORECASE)}


def _names(bidder: str, side: str) -> bool:
    """Whether the bidder is the side, or one of those in its name: `Ann` for `Ann & Cy`, `N` for `N/S` or `NS`."""
    one, other = words(bidder), words(side)
    initials = "".join(part[:1] for part in other.split())
    is_seat = other.replace(" ", "") in ("ns", "ew") and one in ("n", "s", "e", "w", "north", "south", "east", "west")
    return (
        one.replace(" ", "") in (other.replace(" ", ""), initials, re.sub(r"^(team|side) ", "", other))
        or _people(bidder) <= _people(side)
        or {one, other} in ({"we", "us"}, {"they", "them"})
        or (is_seat and one[0] in other)
    )


def _side_of(bidder: str, sides: list[str]) -> str:
    found = [side for side in sides if words(side) == words(bidder)] or [side for side in sides if _names(bidder, side)]
    if len(found) != 1:
        raise InputError(f"the bidder, {quote(bidder)}, is not clearly {listing(sides)}")
    return found[0]
