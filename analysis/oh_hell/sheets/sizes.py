"""The size of each hand where a sheet does not give it, and the games that a repeated schedule shows."""

from itertools import groupby, pairwise

from ....sims.oh_hell.rules import MOST_HANDS, OhHell
from ...sheets.remarks import Remarks
from ...sheets.values import hand_number
from .checks import MOST_CARDS
from .entries import Group

_SHORTEST_GAME = 3
_SLIPS = 10  # hands, to one that may be mistyped
_USUAL_GAP = 2  # between a hand's size and the sum of its bids; large hands may be further off


def with_sizes(groups: list[Group], rules: OhHell, remarks: Remarks) -> list[Group]:
    """They are the schedule's, the hands' names, or the tricks taken, if what is written bears that out."""
    if not groups or any(group.cards is not None for group in groups):
        return groups
    rounds = [each.cards for each in rules.rounds]
    lengths = [len(list(game)) for _, game in groupby(groups, lambda group: group.game)]
    labels = [int(hand_number(group.label) or 0) for group in groups]
    rises = [number for length in lengths for number in range(1, length + 1)]
    scheduled = [rounds[(number - 1) % len(rounds)] for number in rises]
    for sizes, is_likely, source in (
        (scheduled, not any(length % len(rounds) for length in lengths), "the rules' schedule"),
        (labels, all(labels) and _goes_down(labels), "the hands' numbers"),
        ([*map(_taken, groups)], False, "the tricks taken, so a wrong count of tricks cannot show"),
    ):
        verdicts = [verdict for verdict in map(_suits, groups, sizes) if verdict is not None]
        overbid = sum(map(_is_overbid, groups, sizes))
        if 3 * sum(verdicts) >= 2 * len(verdicts) and (verdicts or is_likely) and overbid <= len(groups) // _SLIPS:
            remarks.notes.append(f"The sheet has no column of cards. The hand sizes are from {source}.")
            return [group._replace(cards=size) for group, size in zip(groups, sizes, strict=True)]
    return groups


def _goes_down(labels: list[int]) -> bool:
    return any(after == before - 1 and after > 1 for before, after in pairwise(labels))


def _taken(group: Group) -> int | None:
    tricks = [entry.tricks for entry in group.entries if entry.tricks is not None]
    return sum(tricks) if len(tricks) == len(group.entries) else None


def _is_overbid(group: Group, size: int | None) -> bool:
    """Where the tricks bear the size out, a bid above it is only a slip."""
    return _taken(group) is None and any((entry.bid or 0) > (size or MOST_CARDS) for entry in group.entries)


def _suits(group: Group, size: int | None) -> bool | None:
    """Whether the hand could be of this size. None where it does not tell."""
    if (taken := _taken(group)) is not None:
        return taken == size
    if not (bids := [entry.bid for entry in group.entries if entry.bid is not None]):
        return None
    return size is not None and max(bids) <= size and abs(sum(bids) - size) <= max(_USUAL_GAP, size // 4)


def split_where_repeated(groups: list[Group], remarks: Remarks) -> list[Group]:
    """Where nothing else divides the games, a schedule that is played again begins one."""
    sizes = [(group.cards, group.label) for group in groups]
    for length in range(_SHORTEST_GAME, min(len(sizes) // 2, MOST_HANDS) + 1):
        if len(set(sizes[:length])) > 1 and not len(sizes) % length and sizes[length:] == sizes[:-length]:
            remarks.notes.append(f"The hand sizes repeat, so every {length} hands were taken for a game.")
            return [group._replace(game=str(place // length + 1)) for place, group in enumerate(groups)]
    return groups
