"""Know a header by the usual names of its columns."""

import re
from collections.abc import Callable, Iterator, Mapping
from functools import lru_cache
from typing import NamedTuple

from ...sims.errors import InputError, quote
from .cells import Row
from .values import folded, is_verdict, number_in, words

Column = tuple[str, str]  # its role, and whose it is: nobody's, or a name as written

TOTAL = re.compile(r"((grand|sub|game|final|running) ?)?(totals?|sums?|summa|totaal|averages?|avg)( .*)?")
_NUMBERING = re.compile(r" (no|nr|num|number|id|#)$|^(no|nr|num|number|#) (of )?")
_INITIALS = {"b": "bid", "t": "tricks", "w": "tricks", "s": "score", "p": "score"}
_IGNORED = "other", ""


def spellings(**roles: str) -> dict[str, str]:
    return {each.strip(): role for role, names in roles.items() for each in (role, *names.split(","))}


VERDICTS = spellings(
    made="make, made it, made bid, bid made, made missed, made or missed, made set, made or set, result, outcome, "
    "success, hit, exact, ok",
    missed="miss, set, failed, bust, plump, went set",
)
COMMON = VERDICTS | spellings(
    game="games, match, rubber",
    hand="hands, round, rounds, rnd, rd, deal, deals, #, no, nr, number, runda, ronde, runde",
    other="date, day, time, note, notes, comment, comments, trump, trumps, suit, colour, color, venue, table, winner",
)


class Header(NamedTuple):
    row: Row
    columns: dict[Column, int]

    def has(self, *roles: str) -> bool:
        return any((role, "") in self.columns for role in roles)

    def owners(self, *roles: str) -> list[str]:
        """Those who have a column of any of these roles."""
        return list(dict.fromkeys(owner for role, owner in self.columns if owner and role in roles))


class Layout:
    """How one game's sheets name their columns. `owned` has the roles that may go with a name, as in `Ann bid`."""

    def __init__(
        self, plain: Mapping[str, str], owned: Mapping[str, str], is_complete: Callable[[Header], bool], needs: str
    ) -> None:
        self._plain = plain
        self._owned = owned
        self._is_complete = is_complete
        self.needs = needs
        self._column = lru_cache(maxsize=4096)(self._read_column)
        longest_first = sorted(owned, key=len, reverse=True)
        role = "(?P<role>(?i:{}))".format("|".join(r"[\W_]+".join(each.split()) for each in longest_first))
        gap = r"(?:[\s_.:(\[/-]+|(?<=[a-z])(?=[A-Z0-9]))"
        self._patterns = [
            re.compile(rf"(?P<owner>.+?)(?:['’][sS])?{gap}{role}[)\]?]?"),
            re.compile(rf"{role}{gap}(?P<owner>.+?)[)\]]?"),
        ]

    def might_be_header(self, row: Row) -> bool:
        if any(number_in(cell) is not None for cell in row.cells):
            return False
        known = [
            cell for cell in row.cells if self._column(cell)[0] not in ("other", "name") or folded(cell) in _INITIALS
        ]
        return len(known) > 1 and not all(map(is_verdict, known))

    def header(self, row: Row, above: Row | None) -> Header | None:
        """Where a role comes again and again, the names stand in the row above."""
        if not self.might_be_header(row):
            return None
        roles = [self._owned.get(words(cell)) or _INITIALS.get(words(cell)) for cell in row.cells]
        repeats = any(role and roles.count(role) > 1 for role in roles)
        spelled = dict[str, str]()
        found = list[Column]()
        for role, owner in self._under(above, row, roles) if above and repeats else map(self._column, row.cells):
            found.append((role, spelled.setdefault(folded(owner), owner)))
        columns = {column: place for place, column in enumerate(found) if column != _IGNORED}
        if not self._is_complete(header := Header(row, columns)):
            return None
        for place, column in enumerate(found):
            if column[0] != "name" and columns.get(column, place) != place:
                one = quote(row.cells[place])
                other = quote(row.cells[columns[column]])
                raise InputError(f"{row}: the columns {one} and {other} mean the same. Keep one.")
        return header

    def _read_column(self, cell: str) -> Column:
        text = words(cell) if words(cell) in self._plain else _NUMBERING.sub("", words(cell))
        if not words(cell) or text in self._plain:
            return self._plain.get(text, "other"), ""
        for pattern in self._patterns:
            if (found := pattern.fullmatch(cell)) and (role := self._owned.get(words(found["role"]))):
                return _IGNORED if TOTAL.fullmatch(words(found["owner"])) else (role, found["owner"].strip())
        return "name", cell

    def _under(self, above: Row, row: Row, roles: list[str | None]) -> Iterator[Column]:
        """Each run of roles belongs to the name that stands over any part of it."""
        over = above.cells + [""] * len(row.cells)
        runs: list[list[int]] = []
        for place, role in enumerate(roles):
            if role and roles.count(role) > 1:
                if not runs or runs[-1][-1] != place - 1 or role in (roles[each] for each in runs[-1]):
                    runs.append([])
                runs[-1].append(place)
        owners = {place: next(filter(None, (over[each] for each in run)), "") for run in runs for place in run}
        for place, role in enumerate(roles):
            if role and owners.get(place):
                yield _IGNORED if TOTAL.fullmatch(words(owners[place])) else (role, owners[place])
            else:
                yield self._column(row.cells[place] or over[place])
