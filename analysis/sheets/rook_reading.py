"""A Rook score sheet as hands: one row a hand, with the bidding side, the bid and each side's points."""

import re
from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

from ...sims import typed
from ...sims.errors import InputError, listing, quote
from ...sims.rook.rules import Rook
from .cells import Row
from .columns import COMMON, Flags, Header, Layout, Line, number_in, spellings, words

_OWNED = spellings(
    points="pts, score, scores, scored, taken, took, counters, points taken", running="total, running total"
)
_PLAIN = COMMON | spellings(
    bidder="bidders, bidding side, bidding team, bid by, bid winner, won by, high bidder, declarer, side, team, who "
    "bid, taker",
    bid="bids, contract, winning bid, high bid, bid amount, amount",
    other="dealer, nest, kitty, widow, total",
    ours="bidder points, bidders points, bidder s points, bidder score, bidders score, bidding side points, points, "
    "taken, points taken",
    theirs="defenders, defender points, defenders points, defender score, opponents, opponent points, opponents "
    "points, other points, other side points",
)
_PASSES = "pass", "passed", "all pass", "all passed", "thrown in", "redeal", "misdeal", "nobody"
_MOST_BIDS_FLAGGED = 2

LAYOUT = Layout(
    _PLAIN, _OWNED, lambda header: header.has("bidder") and header.has("bid"), "hand, bidder, bid, Us, Them"
)


class Hand(NamedTuple):
    row: Row
    game: str
    sides: tuple[str, str]  # the bidders, then the defenders
    bid: int
    is_made: bool
    took: tuple[int | None, int | None]


class _Written(NamedTuple):
    line: Line
    game: str
    sides: tuple[str, str]
    bid: int
    points: dict[str, int | None]
    is_made: bool | None


def hands_in(lines: list[Line], rules: Rook, flags: Flags, notes: list[str]) -> list[Hand]:
    written = list(_written(lines, flags))
    hands = []
    for _, each in groupby(written, lambda hand: hand.game):
        game = list(each)
        steps = _differences(game)
        if sum(_fits(hand, rules) for hand in steps) > sum(_fits(hand, rules) for hand in game):
            notes.append("The sheet's points were read as running totals.")
            game = steps
        for one in game:
            try:
                hands.append(_hand(one, rules, flags))
            except InputError as error:
                flags.add(one.line.row, str(error), counted=False)
    strange = [hand for hand in hands if hand.bid not in rules.bids]
    if len(low := [hand for hand in strange if 0 < hand.bid < rules.minimum_bid]) > _MOST_BIDS_FLAGGED:
        notes.append(
            f"{len(low)} bids are under the minimum of {rules.minimum_bid}. Name your rules with --rules or --set "
            f"minimum_bid={min(hand.bid for hand in low)}."
        )
        strange = [hand for hand in strange if hand not in low]
    for hand in strange:
        bids = rules.bids
        flags.add(
            hand.row,
            f"the bid is {hand.bid}, but bids run from {bids[0]} to {bids[-1]} in steps of {bids.step}",
            counted=True,
        )
    return hands


def _written(lines: list[Line], flags: Flags) -> Iterator[_Written]:
    names, game, number, last = dict[str, str](), "", 0, (0, 0.0)
    for _, each in groupby(lines, lambda line: line.header.row[:2]):
        under = list(each)
        sides = [names.setdefault(typed.folded(side), typed.name(side)) for side in _sides(under)]
        columns = dict(zip(sides, _sides(under), strict=True))
        for line in under:
            if not line.cell("bid") or words(line.cell("bid")) in _PASSES or words(line.cell("bidder")) in _PASSES:
                if line.cell("bidder") and not line.cell("bid") and words(line.cell("bidder")) not in _PASSES:
                    flags.add(line.row, "it has a bidder but no bid", counted=False)
                continue
            place = line.part, number_in(line.cell("hand")) or last[1] + 1
            number += place[0] != last[0] or place[1] == 1
            last, game = place, line.cell("game") or game
            try:
                bidders = _side_of(line.cell("bidder"), sides)
                order = bidders, sides[1 - sides.index(bidders)]
                points = {
                    side: _points(line, columns[side], role)
                    for side, role in zip(order, ("ours", "theirs"), strict=True)
                }
                title = game if number_in(game) is None else f"{number_in(game):.10g}"
                yield _Written(line, title or str(number), order, line.whole("bid") or 0, points, line.is_made())
            except InputError as error:
                flags.add(line.row, str(error), counted=False)


def _points(line: Line, side: str, role: str) -> int | None:
    for column in (("points", side), ("name", side), (role, ""), ("running", side)):
        if column in line.header.columns:
            return line.whole(*column)
    return None


def _sides(lines: list[Line]) -> list[str]:
    """Two columns of points are named for them, or else only the bidders' column names them."""
    header: Header = lines[0].header
    bidders = list(
        {
            typed.folded(cell): cell for line in lines if (cell := line.cell("bidder")) and words(cell) not in _PASSES
        }.values()
    )
    owners = [o for o in header.owners if any(number_in(_any_cell(line, o)) is not None for line in lines)]
    named = [owner for owner in owners if any(_names(bidder, owner) for bidder in bidders)]
    for sides in (named, owners, bidders if not owners or header.has("ours", "made", "missed") else []):
        if len(sides) == 2:
            return sides
    raise InputError(
        f"{header.row}: cannot tell the two sides from {listing(map(quote, (owners or bidders)[:6]), 'and') or 'it'}. "
        "Head a column of points with each side's name, and use those names for the bidder."
    )


def _any_cell(line: Line, owner: str) -> str:
    return line.cell("points", owner) or line.cell("name", owner) or line.cell("running", owner)


def _names(bidder: str, side: str) -> bool:
    """Whether the bidder is the side, or one of those in its name: `Ann` for `Ann & Cy`, `N` for `N/S` or `NS`."""
    one, other = words(bidder), words(side)
    parts = [words(part) for part in re.split(r"[&+/,-]|\band\b", side, flags=re.IGNORECASE)]
    initials = "".join(part[:1] for part in other.split())
    is_seat = other.replace(" ", "") in ("ns", "ew") and one in ("n", "s", "e", "w", "north", "south", "east", "west")
    return (
        one.replace(" ", "") in (other.replace(" ", ""), initials)
        or one in (*parts, re.sub(r"^(team|side) ", "", other))
        or {one, other} in ({"we", "us"}, {"they", "them"})
        or (is_seat and one[0] in other)
    )


def _side_of(bidder: str, sides: list[str]) -> str:
    found = [side for side in sides if words(side) == words(bidder)] or [s for s in sides if _names(bidder, s)]
    if len(found) != 1:
        raise InputError(f"the bidder, {quote(bidder)}, is not clearly {listing(sides)}")
    return found[0]


def _differences(game: list[_Written]) -> list[_Written]:
    totals, steps = dict[str, int](), []
    for hand in game:
        gains = {side: None if total is None else total - totals.get(side, 0) for side, total in hand.points.items()}
        totals |= {side: total for side, total in hand.points.items() if total is not None}
        steps.append(hand._replace(points=gains))
    return steps


def _fits(hand: _Written, rules: Rook) -> bool:
    try:
        _hand(hand, rules, flags := Flags())
    except InputError:
        return False
    return not flags.found


def _hand(hand: _Written, rules: Rook, flags: Flags) -> Hand:
    """A side's points are what it took, or what it scored: for bidders who were set, minus the bid."""
    (ours, theirs), every, row = (hand.points[side] for side in hand.sides), rules.points_in_play, hand.line.row
    adds_up, is_made = rules.nest_to != "nobody", hand.is_made
    if ours is not None and ours < 0:
        if ours != -hand.bid:
            flags.add(row, f"bidders who are set lose the bid, {hand.bid}, not {-ours}", counted=True)
        ours, is_made = None, _agreed(False, is_made)
    elif ours is not None and ours == rules.all_points_score:
        ours = every
    if wrong := [each for each in (ours, theirs) if not 0 <= (each or 0) <= every]:
        raise InputError(f"a side cannot take {wrong[0]} of {every} points")
    if ours is not None:
        is_made = _agreed(ours >= hand.bid, is_made)
    if ours is not None and theirs is not None:
        short = {0, rules.most_tricks_bonus}  # a tie in tricks earns no bonus
        if every - ours - theirs < 0 or (adds_up and every - ours - theirs not in short):
            flags.add(row, f"the points add up to {ours + theirs}, not {every}", counted=True)
    elif adds_up and theirs is not None:
        if is_made is False and every - theirs >= hand.bid and not rules.most_tricks_bonus:
            flags.add(
                row, f"the bidders were set at {hand.bid}, yet the others took only {theirs} of {every}", counted=True
            )
        else:
            ours, is_made = every - theirs, every - theirs >= hand.bid if is_made is None else is_made
    elif adds_up and ours is not None:
        theirs = every - ours
    if is_made is None:
        raise InputError("it has no result")
    return Hand(row, hand.game, hand.sides, hand.bid, is_made, (ours, theirs))


def _agreed(by_points: bool, marked: bool | None) -> bool:
    if marked not in (None, by_points):
        raise InputError(f"it is marked as {'made' if marked else 'set'}, but its points say otherwise")
    return by_points
