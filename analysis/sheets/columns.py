"""Make sense of a sheet's rows: its headers, by the usual names of their columns, and the lines under them."""

import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple

from ...sims import typed
from ...sims.errors import InputError, quote
from .cells import Row

Column = tuple[str, str]  # its role, and whose it is: nobody's, or a name as written


def spellings(**roles: str) -> dict[str, str]:
    return {each.strip(): role for role, names in roles.items() for each in (role, *names.split(","))}


COMMON = spellings(
    game="games, match, rubber",
    hand="hands, round, rounds, rnd, rd, deal, deals, #, no, nr, number, runda, ronde, runde",
    made="make, made it, made bid, bid made, made missed, made or missed, made set, made or set, result, outcome, "
    "success, hit, exact, ok",
    missed="miss, set, failed, bust, plump, went set",
    other="date, day, time, note, notes, comment, comments, trump, trumps, suit, colour, color, venue, table, winner",
)
_NUMBERING = re.compile(r" (no|nr|num|number|id|#)$|^(no|nr|num|number|#) (of )?")
_SUMMARY = re.compile(
    r"((grand|sub|game|final|running) ?)?(totals?|sums?|summa|totaal|averages?|avg|mean|winners?|final)( .*)?"
)
_GAME_TITLE = re.compile(r"(game|match) ?#?\d+\b.*")
_MADE = {"made", "make", "yes", "y", "true", "ok", "hit", "exact", "won", "✓", "✔", "✅", "ja", "1"}
_MISSED = {
    "missed",
    "miss",
    "no",
    "n",
    "false",
    "set",
    "fail",
    "failed",
    "bust",
    "lost",
    "plump",
    "✗",
    "✘",
    "❌",
    "nej",
    "0",
}
_NOTHING = {"", "-", "n/a", "na", "nan", "none", "null", "?"}


@lru_cache(maxsize=4096)
def words(cell: str) -> str:
    return " ".join(re.findall(r"[^\W_]+|#", typed.folded(cell)))


class Header(NamedTuple):
    row: Row
    columns: dict[Column, int]

    def has(self, *roles: str) -> bool:
        return any((role, "") in self.columns for role in roles)

    @property
    def owners(self) -> list[str]:
        return list(dict.fromkeys(owner for _, owner in self.columns if owner))


class Line(NamedTuple):
    row: Row
    header: Header
    part: int  # goes up at each worksheet, each title such as `Game 2`, and each new header

    def cell(self, role: str, owner: str = "") -> str:
        place = self.header.columns.get((role, owner), len(self.row.cells))
        text = self.row.cells[place] if place < len(self.row.cells) else ""
        return "" if typed.folded(text) in _NOTHING else text

    def number(self, role: str, owner: str = "") -> float | None:
        if not (cell := self.cell(role, owner)):
            return None
        if (value := number_in(cell)) is None:
            raise InputError(f"the {role}{f' of {owner}' * bool(owner)} is {quote(cell)}, which is no number")
        return value

    def whole(self, role: str, owner: str = "") -> int | None:
        if (value := self.number(role, owner)) is not None and not value.is_integer():
            raise InputError(f"the {role}{f' of {owner}' * bool(owner)} is {value:g}, which is no whole number")
        return None if value is None else int(value)

    def is_made(self, owner: str = "") -> bool | None:
        for role in ("made", "missed"):
            if cell := self.cell(role, owner):
                if (word := _truth(cell)) is None:
                    raise InputError(f"{quote(cell)} says neither made nor missed")
                return word if role == "made" or typed.folded(cell) in _VERDICTS else not word
        return None


_VERDICTS = {"made", "make", "hit", "exact", "missed", "miss", "set", "fail", "failed", "bust", "plump"}


def _truth(cell: str) -> bool | None:
    word = typed.folded(cell) if (number := number_in(cell)) is None else f"{number:g}"
    return True if word in _MADE else False if word in _MISSED else None


def is_verdict(cell: str) -> bool:
    return number_in(cell) is None and _truth(cell) is not None


@lru_cache(maxsize=4096)
def number_in(cell: str) -> float | None:
    text = re.sub(r"^\((.*)\)$", r"-\1", typed.folded(cell).lstrip("'").replace(" ", ""))
    text = re.sub(r"^(.*\d)-$", r"-\1", text)
    if re.fullmatch(r"[+-]?[0-9]{1,9}([.,]([0-9]{1,2}|0+))?|[+-]?[0-9]{1,9}\.[0-9]{4,20}", text):
        return float(text.replace(",", "."))
    return None


@dataclass
class Flags:
    """What cannot be right, by row."""

    found: list[tuple[Row, str, bool]] = field(default_factory=list)

    def add(self, row: Row, problem: str, *, counted: bool) -> None:
        self.found.append((row, problem, counted))

    def rows(self) -> list[dict[str, object]]:
        ordered = sorted(dict.fromkeys((row.page, row.number, text, counted) for row, text, counted in self.found))
        return [dict(zip(("sheet", "row", "problem", "counted"), each, strict=True)) for each in ordered]


class Layout(NamedTuple):
    """How one game's sheets name their columns."""

    plain: Mapping[str, str]
    owned: Mapping[str, str]  # the roles that may go with a name, as in `Ann bid`
    is_complete: Callable[[Header], bool]
    example: str

    def header(self, row: Row, above: Row | None = None) -> Header | None:
        """Where a role comes again and again, the names stand in the row above."""
        if not any(
            re.search(r"\b(bids?|bud|bod|calls?|called|contract|made|missed|result|tricks?)\b", words(each))
            for each in row.cells
        ):
            return None
        found = [self._column(cell) for cell in row.cells]
        if above and any(found.count((role, "")) > 1 for role in self.owned.values()):
            found = list(self._under(above, row))
        columns = {column: place for place, column in enumerate(found) if column[0] != "other"}
        if not self.is_complete(header := Header(row, columns)):
            return None
        if twice := [place for place, column in enumerate(found) if column in columns and columns[column] != place]:
            other = row.cells[columns[found[twice[0]]]]
            raise InputError(
                f"{row}: the columns {quote(row.cells[twice[0]])} and {quote(other)} mean the same. Keep one."
            )
        return header

    def might_be_header(self, row: Row) -> bool:
        return len(row.cells) > 1 and sum(self._column(cell)[0] not in ("other", "name") for cell in row.cells) > 1

    def lines(self, rows: list[Row], flags: Flags) -> list[Line]:
        """The rows of play. Titles and totals are passed over."""
        lines, header, part = list[Line](), None, 0
        for place, row in enumerate(rows):
            above, filled = rows[place - 1] if place else None, [cell for cell in row.cells if cell]
            if above and above.page != row.page:
                header, above = None, None
            if found := self.header(row, above):
                if lines and lines[-1].row is above and not any(map(number_in, above.cells)):
                    lines.pop()  # it held the names
                header, part = found, part + 1
            elif _GAME_TITLE.fullmatch(words(filled[0])) and len(filled) == 1:
                part += 1
            elif header and not any(_SUMMARY.fullmatch(words(cell)) for cell in _labels(row, header)):
                if len(filled) > 1:
                    lines.append(Line(row, header, part))
            elif not header and part + sum(number_in(cell) is not None for cell in filled) > 2 + part:
                flags.add(row, "it has numbers, but no header stands above it", counted=False)
        if not part or not any(map(self.might_be_header, rows)) or (header is None and not lines):
            raise InputError(f"No header was found. It needs columns such as: {self.example}.")
        return lines

    def _column(self, cell: str) -> Column:
        text = _NUMBERING.sub("", words(cell)) or words(cell)
        if not text or text in self.plain:
            return self.plain.get(text, "other"), ""
        for spelling in sorted(self.owned, key=len, reverse=True):
            role = r"[\W_]+".join(map(re.escape, spelling.split()))
            for pattern in (rf"(.+?)(?:['’]s)?[\s_.:(\[/-]+{role}[)\]?]?", rf"{role}[\s_.:(\[/-]+(.+?)[)\]]?"):
                if found := re.fullmatch(pattern, cell, re.IGNORECASE):
                    return (
                        ("other", "")
                        if _SUMMARY.fullmatch(words(found[1]))
                        else (self.owned[spelling], found[1].strip())
                    )
        return "name", cell

    def _under(self, above: Row, row: Row) -> Iterator[Column]:
        owner = ""
        for place, cell in enumerate(row.cells):
            over = above.cells[place] if place < len(above.cells) else ""
            owner = over or owner
            if words(cell) in self.owned and owner:
                yield ("other", "") if _SUMMARY.fullmatch(words(owner)) else (self.owned[words(cell)], owner)
            else:
                yield self._column(cell or over)


def _labels(row: Row, header: Header) -> list[str]:
    """Where a row of totals would say so: its first cell, or one that should have named a hand or a player."""
    places = [header.columns.get((role, ""), len(row.cells)) for role in ("game", "hand", "cards", "player", "bidder")]
    return [next(filter(None, row.cells)), *(row.cells[place] for place in places if place < len(row.cells))]
