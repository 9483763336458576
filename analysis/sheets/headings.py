"""What a column's heading means: by its usual names, or as the user says."""

import re
from collections.abc import Mapping
from functools import lru_cache
from typing import Self

from ...sims.errors import InputError, quote, unknown
from ...sims.inputs import typed
from .rows import MOST_CHARACTERS
from .values import words

Column = tuple[str, str]  # its role, and whose it is: nobody's, or a name as written

IGNORED = "other", ""
ANY_NAME = "NAME"  # as a heading that the user gives, it stands for those that are only a name
MOST_GIVEN = 50
TOTAL = re.compile(
    r"((grand|sub|game|final|running|end) ?)?"
    r"(total[set]?|sums?|summ?[ae]|totaal|gesamt|somme|σ|averages?|avg)( .*)?"
)
_NUMBERING = re.compile(r" (no|nr|num|number|id|#)$|^(no|nr|num|number|#) (of )?")
_CAMEL = re.compile(r"(?<=[a-z])(?=[A-Z])")
_GAP = re.compile(r"[\s_:(\[/-]+|\.(?!\s)|(?<=[a-z])(?=[A-Z0-9])")  # between a name and a role
_POSSESSIVE = re.compile(r"(?<=.)['’][sS]$")
_MOST_WORDS = 8  # of a role that goes with a name
_INITIALS = {"b": "bid", "t": "tricks", "w": "tricks", "s": "score", "p": "score"}


def spellings(**roles: str) -> dict[str, str]:
    return {each.strip(): role for role, names in roles.items() for each in (role, *names.split(","))}


VERDICTS = spellings(
    made="make, made it, made bid, bid made, made missed, made or missed, made set, made or set, result, outcome, "
    "success, hit, exact, ok",
    missed="miss, set, failed, bust, plump, went set, got set, was set",
)
RUNNING = spellings(
    running="total, totals, running total, running score, total score, total points, cumulative, cumulative score, "
    "cumulative total, cum, sum, subtotal, tot, so far"
)
COMMON = VERDICTS | spellings(
    game="games, match, rubber",
    hand="hands, round, rounds, rnd, rd, deal, deals, #, no, nr, number, runda, ronde, runde",
    trumps="trump, suit, trump suit, colour, color",
    other="ignore, date, day, time, note, notes, comment, comments, venue, location, place, table, winner, leader, "
    "rank, check, over under, difference, diff",
)


class Headings:
    """How one game's sheets name their columns. `owned` has the roles that may go with a name, as in `Ann bid`."""

    def __init__(self, plain: Mapping[str, str], owned: Mapping[str, str], given: Mapping[str, str] = {}) -> None:
        self._plain = plain
        self._owned = owned
        self.given = given  # the user's headings, each with its role
        self.column = lru_cache(maxsize=4096)(self._read_column)

    def told(self, columns: object) -> Self:
        """With the user's own headings: a mapping from role to heading, or `bid=Ansage,tricks=Stiche`."""
        plain = dict(self._plain)
        owned = dict(self._owned)
        given = dict[str, str]()
        for word, heading in _pairs(columns):
            if not self._knows(word) and self._knows(heading):
                word, heading = heading, word
            if not self._knows(word):
                raise unknown("kind of column", word, dict.fromkeys([*self._plain.values(), *self._owned.values()]))
            role = self._owned.get(words(word)) or self._plain[words(word)]
            if any(words(other) == words(heading) and given[other] != role for other in given):
                raise InputError(f"The heading {quote(heading)} is given two meanings. Keep one.")
            if heading == ANY_NAME and role in ("score", "running"):
                given[ANY_NAME] = role
                continue
            if not words(heading) or len(heading) > MOST_CHARACTERS:
                raise InputError(f"A heading has 1 to {MOST_CHARACTERS} letters or digits, unlike {quote(heading)}.")
            given[heading.title() if heading == ANY_NAME else heading] = role
            plain[words(heading)] = self._plain.get(words(word), "other")
            if words(word) in self._owned or role == "other":
                owned[words(heading)] = role
            else:
                owned.pop(words(heading), None)
        return type(self)(plain, owned, given)

    def repeatable(self, cell: str) -> str | None:
        """The role of a heading that may come once for each name, or of its initial."""
        return self._owned.get(words(cell)) or _INITIALS.get(words(cell))

    def is_known(self, cell: str) -> bool:
        return self.column(cell)[0] not in ("other", "name", "trumps") or words(cell) in _INITIALS

    def _knows(self, word: str) -> bool:
        return words(word) in self._plain or words(word) in self._owned

    def _read_column(self, cell: str) -> Column:
        if not words(cell):
            return IGNORED
        for text in (words(cell), words(_CAMEL.sub(" ", cell))):
            if role := self._plain.get(text) or self._plain.get(_NUMBERING.sub("", text)):
                return role, ""
        gaps = [gap for gap in _GAP.finditer(cell) if gap.start() > 0 and gap.end() < len(cell)]
        for gap in gaps[-_MOST_WORDS:]:
            if role := self._owned.get(words(cell[gap.end() :])):
                return column_of(role, _POSSESSIVE.sub("", cell[: gap.start()]).strip())
        for gap in reversed(gaps[:_MOST_WORDS]):
            if role := self._owned.get(words(cell[: gap.start()])):
                return column_of(role, re.sub(r"[)\]]$", "", cell[gap.end() :]).strip())
        return column_of("name", cell)


def column_of(role: str, owner: str) -> Column:
    """A column of everyone's total is nobody's own."""
    is_total = (found := TOTAL.fullmatch(words(owner))) and not found[4]
    return IGNORED if role == "other" or is_total or words(owner).startswith("total ") else (role, owner)


def _pairs(columns: object) -> list[tuple[str, str]]:
    if isinstance(columns, Mapping):
        pairs = [
            (typed.plain_text(role, "a kind of column"), typed.plain_text(heading, "a heading"))
            for role, headings in columns.items()
            for heading in (headings if isinstance(headings, list | tuple) else [headings])
        ]
    else:
        text = typed.plain_text(columns, "the columns").rstrip(",; ")
        pairs = [typed.assignment(each) for each in re.split(r"[,;](?=[^,;=]*=)", text)]
    if len(pairs) > MOST_GIVEN:
        raise InputError(f"Too many columns are named: the limit is {MOST_GIVEN}.")
    return [(role, heading.strip("\"'")) for role, heading in pairs]
