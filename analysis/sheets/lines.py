"""Sort the rows under a sheet's headers into play, totals, and totals that are carried in."""

import re
from typing import NamedTuple

from ...sims.errors import InputError, quote
from .headers import Header
from .headings import TOTAL, Column
from .remarks import Remarks, places
from .rows import Row
from .values import DASHES, folded, hand_number, is_figure, is_nothing, label_in, number_in, words

SCORES = "score", "name", "running"  # the roles that may hold a sheet's own scores
_NAMES = "player", "dealer", "bidder", "side", "partner"
_FEWEST_SUMMED = 3  # rows, whose sum the next one hardly equals by chance
_GAME_TITLE = re.compile(
    r"(new |next )?(game|match) ?(# ?)?(\d+|one|two|three|four|five|six|seven|eight|nine|ten)?\b.*"
)
_ENDING = re.compile(r"(winners?|final|mean|results?|standings?|rank(ing)?|place|position|scores?)( .*)?")
_SUM = re.compile(r"(?!.*(average|avg|mean|bid|trick|made|rank|place|position|winner|standing)).*")
_OPENING = re.compile(
    r"(start(ing)?|opening|initial|previous|carr(y|ied)|carryover|brought|handicap|b ?f|c ?f|begin(ning)?)( .*)?"
)


class Line(NamedTuple):
    row: Row
    header: Header
    part: int  # goes up wherever a game may have ended: at a header, a title such as `Game 2`, or a row of totals
    order: int  # among all the sheet's lines

    def cell(self, role: str, owner: str = "") -> str:
        place = self.header.columns.get((role, owner))
        text = "" if place is None else self.row.at(place)
        return "" if (folded(text) in DASHES if role in _NAMES else is_nothing(text)) else text

    def number(self, role: str, owner: str = "") -> float | None:
        if (cell := self.cell(role, owner)) and number_in(cell) is None:
            raise self._refusal((role, owner), "number")
        return number_in(cell)

    def whole(self, role: str, owner: str = "") -> int | None:
        if (value := self.number(role, owner)) is not None and not value.is_integer():
            raise self._refusal((role, owner), "whole number")
        return None if value is None else int(value)

    def scores(self) -> dict[Column, float]:
        """The numbers in its columns of scores."""
        cells = ((column, number_in(self.cell(*column))) for column in self.header.columns if column[0] in SCORES)
        return {column: number for column, number in cells if number is not None}

    def _refusal(self, column: Column, wanted: str) -> InputError:
        role, owner = column
        whose = f" of {owner}" if owner else ""
        name = f"column{whose}" if role == "name" else f"{role} column{whose}"
        return InputError(f"the {name} has {quote(self.cell(*column))}, which is no {wanted}")


class Lines(NamedTuple):
    play: list[Line]
    openings: list[Line]
    totals: list[Line]


class _Sums:
    """Of the scores in the game so far, by which a row of totals is known when no word says so."""

    def __init__(self) -> None:
        self.rows = 0
        self._sums = dict[Column, float]()
        self._last = dict[Column, float]()

    def add(self, line: Line) -> None:
        self.rows += 1
        self._last = line.scores()
        self._sums |= {column: self._sums.get(column, 0) + score for column, score in self._last.items()}

    def are_on(self, line: Line) -> bool:
        if _is_numbered(line) or line.header.has("player") or line.cell("bidder") or line.cell("bid"):
            return False
        if len(scores := line.scores()) < 2 or not any(scores.values()):
            return False
        if _has_bids(line) and not line.header.has("hand", "cards"):
            return False
        is_set_apart = self.rows > 0 and _would_be_named(line.header)
        is_sum = all(abs(score - self._sums.get(column, 0)) < 1e-6 for column, score in scores.items())
        is_repeat = scores.items() <= self._last.items() and not _has_bids(line)
        return is_sum or is_repeat if is_set_apart else is_sum and self.rows >= _FEWEST_SUMMED


def lines_in(tables: list[Header | Row], remarks: Remarks) -> Lines:
    lines = Lines([], [], [])
    unnamed = list[Row]()
    sums = _Sums()
    part = since = 0
    label = ""
    for order, row in enumerate(tables):
        if isinstance(row, Header):
            header = row
            since = order
            part += 1
            sums = _Sums()
            continue
        line = Line(row, header, part, order)
        if line.cell("game") and label != label_in(line.cell("game")) and not _total_label(line):
            label = label_in(line.cell("game"))
            sums = _Sums()
        if _is_opening(line, is_first=not sums.rows):
            part += not header.has("player") or not lines.openings or lines.openings[-1].order != order - 1
            lines.openings.append(line)
            sums = _Sums()
            sums.add(line)
        elif total := _total_label(line):
            lines.totals.extend([line] if _SUM.fullmatch(total) else [])
            part += not header.has("player")  # with a row for each player, totals may follow every hand
            sums = _Sums()
        elif sums.are_on(line):
            lines.totals.append(line)
            unnamed.append(row)
            is_ending = order - since > _FEWEST_SUMMED  # as opposed to a total after every hand
            part += is_ending
            sums = _Sums() if is_ending and not header.has("hand") else sums
            since = order
        elif _is_title(line):
            part += 1
            sums = _Sums()
        elif len(row.filled) > 1 or is_figure(row.filled[0]):
            sums = _Sums() if _begins_again(line, lines.play) else sums
            lines.play.append(line)
            if len(row.cells) > len(header.row.cells) and "000" in row.cells:
                remarks.flag(row, "a comma seems to have split a number in two. Write 1000 for 1,000", counted=True)
            sums.add(line)
    if unnamed:
        remarks.notes.append(f"The numbers in {places(unnamed)} are the totals so far, and were not counted as a hand.")
    return lines._replace(play=_without_summaries(lines.play, remarks))


def _begins_again(line: Line, earlier: list[Line]) -> bool:
    """Whether the hands' numbers start afresh, as opposed to sizes that come down to 1."""
    before = hand_number(earlier[-1].cell("hand")) if earlier else None
    return hand_number(line.cell("hand")) == 1 and (before or 0) > 2


def _is_numbered(line: Line) -> bool:
    return any(hand_number(line.cell(role)) is not None for role in ("hand", "cards"))


def _would_be_named(header: Header) -> bool:
    """Whether a hand has more than scores under this header, so that a row of nothing else stands out."""
    return header.has("hand", "cards", "bid") or bool(header.owners("bid"))


def _has_bids(line: Line) -> bool:
    return any(line.cell(role, owner) for role, owner in line.header.columns if role in ("bid", "tricks", "made"))


def _is_title(line: Line) -> bool:
    filled = line.row.filled
    is_named = bool(_GAME_TITLE.fullmatch(words(filled[0])))
    is_play = sum(map(is_figure, filled)) > 1 or any(map(line.cell, ("player", "bidder"))) or _is_played(line)
    return is_named and not is_play


def _is_played(line: Line) -> bool:
    """Whether it is a hand whose game is written out, as `Game 2`."""
    return line.row.filled[0] == line.cell("game") and bool(line.scores())


def _is_opening(line: Line, *, is_first: bool) -> bool:
    """A word such as `start` says so, or else it comes before the game's first hand and names none."""
    if _has_bids(line) or not line.scores():
        return False
    labels = [cell for cell in line.row.filled if cell not in (line.cell("player"), line.cell("dealer"))]
    if any(_OPENING.fullmatch(words(cell)) for cell in labels) and not hand_number(line.cell("hand")):
        return True
    is_unnamed = line.cell("hand") in ("", "0") and not any(map(line.cell, ("cards", "player", "bidder")))
    is_first |= line.cell("hand") == "0"
    return is_first and _would_be_named(line.header) and is_unnamed and not _total_label(line)


def _total_label(line: Line) -> str:
    """The words that show it to be no hand. A person or a team may have any name, and a hand may be the final."""
    for role in _NAMES:
        if words(line.cell(role)) in ("total", "totals", "sum"):
            return "total"
    for role in ("game", "hand", "cards"):
        if TOTAL.fullmatch(words(line.cell(role))):
            return words(line.cell(role))
    first = line.row.filled[0]
    if first in map(line.cell, _NAMES) or _is_numbered(line):
        return ""
    is_ending = _ENDING.fullmatch(words(first)) and number_in(line.cell("bid")) is None
    return words(first) if is_ending or TOTAL.fullmatch(words(first)) else ""


def _without_summaries(lines: list[Line], remarks: Remarks) -> list[Line]:
    """Beside tables that name their hands, one that does not is a table of totals."""
    if not any(line.header.has("hand", "cards") for line in lines):
        return lines
    for line in lines:
        if not line.header.has("hand", "cards"):
            remarks.flag(
                line.header.row, "the table under it names no hands, so it was taken for a summary", counted=False
            )
    return [line for line in lines if line.header.has("hand", "cards")]
