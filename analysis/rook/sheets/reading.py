"""The hands of a Rook score sheet, checked against the rules."""

from itertools import groupby
from typing import NamedTuple

from ....sims.errors import InputError
from ....sims.rook.rules import Rook, moon_points
from ...sheets.cells import Row
from ...sheets.lines import Line
from ...sheets.remarks import Remarks
from .layout import Written, hands_written

_MOST_BIDS_FLAGGED = 2


class Hand(NamedTuple):
    row: Row
    game: str
    sides: tuple[str, str]  # the bidders, then the defenders
    bid: int  # every point, for a moon
    is_made: bool
    took: tuple[int | None, int | None]
    is_moon: bool = False


def hands_in(lines: list[Line], rules: Rook, remarks: Remarks) -> list[Hand]:
    written = list(hands_written(lines, remarks))
    hands = []
    for _, each in groupby(written, lambda hand: hand.game):
        game = list(each)
        steps = _differences(game)
        if sum(_fits(hand, rules) for hand in steps) > sum(_fits(hand, rules) for hand in game):
            remarks.notes.append("The sheet's points were read as running totals.")
            game = steps
        for one in game:
            try:
                hands.append(_hand(one, rules, remarks))
            except InputError as error:
                remarks.flag(one.line.row, str(error), counted=False)
    strange = [hand for hand in hands if hand.bid not in rules.bids and not hand.is_moon]
    if len(low := [hand for hand in strange if 0 < hand.bid < rules.minimum_bid]) > _MOST_BIDS_FLAGGED:
        remarks.notes.append(
            f"{len(low)} bids are under the minimum of {rules.minimum_bid}. Name your rules, or "
            f"set minimum_bid={min(hand.bid for hand in low)}."
        )
        strange = [hand for hand in strange if hand not in low]
    for hand in strange:
        bids = rules.bids
        remarks.flag(
            hand.row,
            f"the bid is {hand.bid}, but bids run from {bids[0]} to {bids[-1]} in steps of {bids.step}",
            counted=True,
        )
    return hands


def _differences(game: list[Written]) -> list[Written]:
    totals = dict[str, int]()
    steps = []
    for hand in game:
        gains = {side: None if total is None else total - totals.get(side, 0) for side, total in hand.points.items()}
        totals |= {side: total for side, total in hand.points.items() if total is not None}
        steps.append(hand._replace(points=gains))
    return steps


def _fits(hand: Written, rules: Rook) -> bool:
    try:
        _hand(hand, rules, remarks := Remarks())
    except InputError:
        return False
    return not remarks.flags


def _hand(hand: Written, rules: Rook, remarks: Remarks) -> Hand:
    """A side's points are what it took, or what it scored: for bidders who were set, minus the bid."""
    ours, theirs = (hand.points[side] for side in hand.sides)
    every = rules.points_in_play
    row = hand.line.row
    adds_up = rules.nest_to != "nobody"
    is_made = hand.is_made
    if rules.all_points_to == "either-side" and theirs == rules.all_points_score:
        theirs = every
    if isinstance(hand.bid, str):
        return _moon(hand, ours, theirs, rules)
    if ours is not None and ours < 0:
        if ours != -hand.bid:
            remarks.flag(row, f"bidders who are set lose the bid, {hand.bid}, not {-ours}", counted=True)
        ours = None
        is_made = _agreed(False, is_made)
    elif ours is not None and ours == rules.all_points_score:
        ours = every
    if wrong := [each for each in (ours, theirs) if not 0 <= (each or 0) <= every]:
        raise InputError(f"a side cannot take {wrong[0]} of {every} points")
    if ours is not None:
        is_made = _agreed(ours >= hand.bid, is_made)
    if ours is not None and theirs is not None:
        short = {0, rules.most_tricks_bonus}  # a tie in tricks earns no bonus
        if every - ours - theirs < 0 or (adds_up and every - ours - theirs not in short):
            remarks.flag(row, f"the points add up to {ours + theirs}, not {every}", counted=True)
    elif adds_up and theirs is not None:
        if is_made is False and every - theirs >= hand.bid and not rules.most_tricks_bonus:
            remarks.flag(
                row, f"the bidders were set at {hand.bid}, yet the others took only {theirs} of {every}", counted=True
            )
        else:
            ours = every - theirs
            is_made = every - theirs >= hand.bid if is_made is None else is_made
    elif adds_up and ours is not None:
        theirs = every - ours
    if is_made is None:
        raise InputError("it has no result")
    return Hand(row, hand.game, hand.sides, hand.bid, is_made, (ours, theirs))


def _moon(hand: Written, ours: int | None, theirs: int | None, rules: Rook) -> Hand:
    every = rules.points_in_play
    if rules.moon == "none":
        raise InputError("it is a moon, which these rules do not have. Set moon to its points, or to game")
    if not 0 <= (theirs or 0) <= every:
        raise InputError(f"a side cannot take {theirs} of {every} points")
    is_made = hand.is_made
    if ours is not None and (ours != every or rules.moon_takes == "points" or is_made is None):
        is_made = _agreed(ours in (every, moon_points(rules)) and not theirs, is_made)
    elif theirs:
        is_made = _agreed(False, is_made)
    if is_made is None:
        raise InputError("it has no result")
    took = (every, 0) if is_made else (None if theirs is None or rules.nest_to == "nobody" else every - theirs, theirs)
    return Hand(hand.line.row, hand.game, hand.sides, every, is_made, took, is_moon=True)


def _agreed(by_points: bool, marked: bool | None) -> bool:
    if marked not in (None, by_points):
        raise InputError(f"it is marked as {'made' if marked else 'set'}, but its points say otherwise")
    return by_points
