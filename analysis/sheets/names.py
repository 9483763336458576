"""A header that gives each player only a name, as on paper. What stands under it must show that they are players."""

import re
from itertools import pairwise

from ...sims.errors import quote
from .headers import Header, IncompleteError
from .headings import Column
from .values import CROSSES, folded, hand_number, is_figure, is_verdict, number_in, parts_in, words

BESIDE = "second", "third"  # the roles of the columns without headings that follow a name
_SMALL_HAND = 8  # a column of hands' numbers or sizes comes down this far, and few columns of scores stay near it
_PARTS = "bid", "bids", "tricks", "won", "taken", "score", "points"
_MONTHS = "jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec"
_DATE = re.compile(rf"\d{{4}}-\d\d-\d\d.*|\d\d?[/.]\d\d?[/.]\d{{4}}|\d\d?[ -]({_MONTHS})\w*|({_MONTHS})\w*[ -]\d\d?")


def is_date(cell: str) -> bool:
    return bool(_DATE.fullmatch(folded(cell)))


def by_names(header: Header) -> Header:
    """With a column of the role `name` for each player. Columns without headings get their roles from their places."""
    names = {owner: place for (role, owner), place in header.columns.items() if role == "name"}
    players = {name: place for name, place in names.items() if header.holds(place, _is_entry)}
    if len(players) < 2 or not any(_is_entry(header.below[0].at(place)) for place in players.values()):
        raise IncompleteError("")
    wordy = [name for name, place in names.items() if name not in players and header.sample(place)]
    if wordy and not _has_a_row_a_hand(header) and not any(header.holds(at, parts_in) for at in players.values()):
        raise IncompleteError(f"The column {quote(wordy[0])} holds words, so these are not just players' names.")
    if any(header.holds(place, lambda cell: words(cell) in _PARTS) for place in range(min(players.values()))):
        raise IncompleteError("Each hand has several rows, such as one of bids and one of tricks. Give it one.")
    if all(map(hand_number, players)):
        raise IncompleteError("Where the hands run across, the players' names go to the left of them.")
    if _are_crossed(list(players)):
        raise IncompleteError("Each player has several columns, and it is not known which is which.")
    columns = {column: place for column, place in header.columns.items() if not column[1] or column[1] not in wordy}
    first = min(players, key=players.__getitem__)
    columns |= _before(header, players[first])
    if _counts(header, players[first]):
        raise IncompleteError(f"The column {quote(first)} looks like the hands' numbers or sizes, not like a player's.")
    return header._replace(columns=columns | _beside(header, players))


def _is_entry(cell: str) -> bool:
    """Dates are let in so as to be refused with their cause, where a spreadsheet made them of `2/1`."""
    return is_figure(cell) or folded(cell) in CROSSES or is_verdict(cell) or is_date(cell)


def _has_a_row_a_hand(header: Header) -> bool:
    """As opposed to one for each player, whose name would be among the words."""
    labels = header.sample(header.columns["hand", ""]) if header.has("hand") else []
    return 3 * len(labels) > 2 * len(header.below) > 2 and all(one != other for one, other in pairwise(labels))


def _are_crossed(names: list[str]) -> bool:
    """Whether they are every pairing of a few first words with a few last ones, as in `Ann Ansage`."""
    for split in (str.partition, str.rpartition):
        starts, ends = ({split(words(name), " ")[side] for name in names} for side in (0, 2))
        if min(len(starts), len(ends)) > 1 and len(starts) * len(ends) == len(names):
            return True
    return False


def _counts(header: Header, place: int) -> bool:
    """Whether a column goes by steps of one, as hands' numbers and sizes do. Before those, it may be the game's."""
    numbers = [number for number in map(number_in, header.sample(place)) if number is not None]
    steps = [abs(after - before) for before, after in pairwise(numbers)]
    known = [header.columns[role, ""] for role in ("hand", "cards") if header.has(role)]
    usual = (0, 1) if (known and place < max(known)) or not any(steps) else (1,)
    if len(steps) < 2 or (len(known) == 2 and place > max(known)):
        return False
    return 3 * sum(step in usual for step in steps) > 2 * len(steps) and 1 <= min(numbers) <= _SMALL_HAND


def _before(header: Header, first: int) -> dict[Column, int]:
    """Columns without headings to the left of the names have the hand, and then its cards."""
    taken = set(header.columns.values())
    places = [
        place
        for place in range(first)
        if not header.row.at(place) and place not in taken and header.holds(place, hand_number)
    ]
    roles = [role for role in ("hand", "cards") if not header.has(role)]
    return {(role, ""): place for role, place in zip(roles, places, strict=False)}


def _beside(header: Header, players: dict[str, int]) -> dict[Column, int]:
    """A name may stand over two or three columns. Where only one name seems to, the last column is a sum."""
    found = dict[Column, int]()
    for name, first in players.items():
        for place, role in enumerate(BESIDE, first + 1):
            if header.row.at(place) not in ("", name) or not header.holds(place, _is_entry):
                break
            found[role, name] = place
    repeated = [cell for place, cell in enumerate(header.row.cells) if players.get(cell, place) != place]
    if len(repeated) > len(found):
        raise IncompleteError(f"The heading {quote(repeated[0])} comes more than once.")
    widths = [sum((role, name) in found for role in BESIDE) for name in players]
    if len(set(widths[:-1])) > 1 or widths[-1] < widths[0]:
        raise IncompleteError("A column of numbers has no heading.")
    return {column: place for column, place in found.items() if column[0] in BESIDE[: widths[0]]}
