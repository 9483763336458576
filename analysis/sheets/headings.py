"""What a column's heading means: by its usual names, or as the user says."""

import re
from collections.abc import Mapping
from functools import lru_cache
from typing import Self

from ...sims.errors import InputError, quote, unknown
from ...sims.inputs import typed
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
        longest_first = sorted(owned, key=len, reverse=True)
        role = "(?P<role>(?i:{}))".format("|".join(r"[\W_]+".join(each.split()) for each in longest_first))
        gap = r"(?:[\s_:(\[/-]+|\.|(?<=[a-z])(?=[A-Z0-9]))"
        self._patterns = [
            re.compile(rf"(?P<owner>.+?)(?:['’][sS])?{gap}{role}[)\]?.:]*"),
            re.compile(rf"{role}{gap}(?P<owner>.+?)[)\]]?"),
        ]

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
            if not words(heading):
                raise InputError(f"A heading needs a letter or a digit, and {quote(heading)} has none.")
            given[heading.title() if heading == ANY_NAME else heading] = role
            plain[words(heading)] = self._plain.get(words(word), "other")
            if words(word) in self._owned or role == "other":
                owned[words(heading)] = role
                owned[" ".join(re.findall(r"[^\W_]+|#", heading.lower()))] = role  # in which ß is still ß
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
        for pattern in self._patterns:
            if (found := pattern.fullmatch(cell)) and (role := self._owned.get(words(found["role"]))):
                return column_of(role, found["owner"].strip())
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
