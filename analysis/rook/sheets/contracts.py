"""How a bid on a Rook sheet fared, and what each side took, worked out from the points as far as the rules allow."""

from collections.abc import Iterator
from typing import NamedTuple

from ....sims.errors import InputError
from ....sims.rook.play import MOON
from ....sims.rook.rules import Rook, moon_points
from .hands import Written


class Contract(NamedTuple):
    bid: int  # every point, for a moon
    is_made: bool
    took: tuple[int | None, int | None]  # the bidders, then the defenders
    is_moon: bool = False
    is_playable: bool = True  # whether the rules can score it


def sides_points(hand: Written) -> tuple[int | None, int | None]:
    """The bidders', and the defenders'."""
    defended = (points for name, points in hand.points.items() if name not in hand.bidders)
    return hand.points.get(hand.bidders[0]), next(defended, None)


def contract_of(hand: Written, rules: Rook, problems: list[str], *, are_scores: bool) -> Contract:
    """A side's points are what it took, or what it scored: for bidders who were set, minus the bid."""
    ours, theirs = sides_points(hand)
    every = rules.points_in_play
    if not isinstance(hand.bid, int):
        return _moon(hand, ours, theirs, rules, problems)
    if ours is not None and theirs is not None and min(ours, theirs) > every:
        raise InputError(f"the sides cannot both have more than the {every} points in play")
    is_made = hand.is_made if ours is None else _agreed(ours >= hand.bid, hand.is_made)
    if ours is not None and (ours < 0 or (are_scores and not is_made)):
        if ours != -hand.bid:
            problems.append(f"bidders who are set lose the bid, {hand.bid}, but have {ours}")
        ours = None
    if are_scores:
        problems += _sweeps(rules, ours, theirs)
    ours, theirs = (every if each == rules.all_points_score else each for each in (ours, theirs))
    if wrong := [each for each in (ours, theirs) if not 0 <= (each or 0) <= every]:
        problems.append(f"a side cannot take {wrong[0]} of {every} points")
        if is_made is None:
            raise InputError("it has no result")
        return Contract(hand.bid, is_made, (None, None), is_playable=False)
    return _added_up(hand.bid, is_made, ours, theirs, rules, problems)


def _sweeps(rules: Rook, ours: int | None, theirs: int | None) -> Iterator[str]:
    every = rules.points_in_play
    sweep = rules.all_points_score
    if sweep in ("none", every):
        return
    if ours == every or (theirs == every and rules.all_points_to == "either-side"):
        yield f"taking every point scores {sweep} under these rules, not {every}"
    elif theirs == sweep and rules.all_points_to == "bidders":
        yield f"the defenders score {sweep} for every point, which these rules give only to bidders"


def _added_up(
    bid: int, is_made: bool | None, ours: int | None, theirs: int | None, rules: Rook, problems: list[str]
) -> Contract:
    """What one side took tells the other's."""
    every = rules.points_in_play
    adds_up = rules.nest_to != "nobody"
    if ours is not None and theirs is not None:
        short = {0, rules.most_tricks_bonus}  # a tie in tricks earns no bonus
        if every - ours - theirs < 0 or (adds_up and every - ours - theirs not in short):
            problems.append(f"the points add up to {ours + theirs}, not {every}")
    elif adds_up and theirs is not None:
        if is_made is False and every - theirs >= bid and not rules.most_tricks_bonus:
            problems.append(f"the bidders were set at {bid}, yet the others took only {theirs} of {every}")
        else:
            ours = every - theirs
            is_made = ours >= bid if is_made is None else is_made
    elif adds_up and ours is not None:
        theirs = every - ours
    if is_made is None:
        raise InputError("it has no result")
    return Contract(bid, is_made, (ours, theirs))


def _moon(hand: Written, ours: int | None, theirs: int | None, rules: Rook, problems: list[str]) -> Contract:
    every = rules.points_in_play
    is_made = hand.is_made
    if ours is not None and (ours != every or rules.moon_takes == "points" or is_made is None):
        is_made = _agreed(ours >= every and (ours > every or not theirs), is_made)
    elif theirs:
        is_made = _agreed(False, is_made)
    if is_made is None:
        raise InputError("it has no result")
    if rules.moon == "none":
        cause = f"it is a {MOON}, which these rules do not have. Set moon to its points, or to game"
        if ours is None:
            raise InputError(cause)
        problems.append(cause)
        return Contract(every, is_made, (None, None), is_moon=True, is_playable=False)
    if ours is not None and not 0 <= ours <= every and abs(ours) != moon_points(rules):
        problems.append(f"a {MOON} is worth {moon_points(rules)} under these rules, not {abs(ours)}")
    if not 0 <= (theirs or 0) <= every:
        problems.append(f"a side cannot take {theirs} of {every} points")
        theirs = None
    took = (every, 0) if is_made else (None if theirs is None or rules.nest_to == "nobody" else every - theirs, theirs)
    return Contract(every, is_made, took, is_moon=True)


def _agreed(by_points: bool, marked: bool | None) -> bool:
    if marked not in (None, by_points):
        raise InputError(f"it is marked as {'made' if marked else 'set'}, but its points say otherwise")
    return by_points
