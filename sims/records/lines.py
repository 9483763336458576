"""A record's text, sorted into its heading and its hands. Nothing here knows a game's rules."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import NamedTuple

from .. import typed
from ..errors import InputError, quote, suggestion

FORMAT = 1
MOST_BYTES = 2 << 20
MOST_HANDS = 2000

_SPELLINGS = {
    "format": "version",
    "game": "",
    "rules": "preset",
    "set": "house-rule",
    "scoring": "",
    "players": "names people",
    "dealer": "dealt-by",
    "turn-up": "turnup turned turned-up",
    "trump": "trumps",
    "bids": "bid bidding auction calls",
    "nest": "kitty widow",
    "discards": "discard put-back buried",
    "plays": "play played trick",
    "note": "notes date title score scores total totals result",
}
_KEYS = {spelling: key for key, others in _SPELLINGS.items() for spelling in (key, *others.split())}
_HEADING = "format", "game", "rules", "set", "scoring", "players"
_REPEATED = "set", "plays"
_NEW_HAND, _NEW_GAME = re.compile(r"(new-|next-)?(hand|deal|round)-?\d*"), re.compile(r"(new|next)-game|game-?\d+")


class Line(NamedTuple):
    number: int
    text: str


@dataclass
class Section:
    """The heading, or one hand."""

    line: int
    game: int = 0
    keys: dict[str, list[Line]] = field(default_factory=dict)
    holdings: list[tuple[str, Line]] = field(default_factory=list)  # lines that begin with anything else, as a name

    def get(self, key: str) -> Line:
        """With no text if it is absent."""
        return self.keys.get(key, [Line(self.line, "")])[0]

    def need(self, key: str, example: str) -> Line:
        if not (line := self.get(key)).text:
            raise InputError(f"Line {line.number}: a line such as `{key}: {example}` is missing.")
        return line


def is_reserved(name: str) -> bool:
    """Whether a line that began with this name would be read as something else."""
    word = _key_of(name)
    return word in _KEYS or bool(_NEW_HAND.fullmatch(word) or _NEW_GAME.fullmatch(word))


def sections(text: str) -> tuple[Section, list[Section]]:
    heading, hands, game = Section(1), list[Section](), 1
    last = ""
    for number, label, value in _labelled(text):
        word, section = _key_of(label or value), hands[-1] if hands else heading
        if _NEW_GAME.fullmatch(word) or (word == "game" and value.isdecimal()):
            game, last = (hands[-1].game + 1 if hands else 1), ""
        elif _NEW_HAND.fullmatch(word) and (not label or not value or value.isdecimal()):
            hands.append(Section(number, game))
            last = ""
        elif (key := _KEYS.get(word, "") if label else "") == "note":
            last = key
        elif key in _HEADING:
            _add(heading, last := key, Line(number, value), is_late=bool(hands))
        elif label and (key or "game" in heading.keys):
            if not hands or section.game != game:
                hands.append(section := Section(number, game))
            if last := key:
                _add(section, key, Line(number, value))
            else:
                section.holdings.append((label, Line(number, value)))
        elif last == "plays":
            section.keys[last].append(Line(number, value))
        elif heading.keys:  # whatever stands above the heading is a title
            shown = quote(f"{label}: {value}" if label else value)
            raise InputError(
                f"Line {number}: cannot read {shown}.{suggestion(word, _KEYS)} Write KEY: VALUE, or # and a note."
            )
        if len(hands) > MOST_HANDS:
            raise InputError(f"There are too many hands: the limit is {MOST_HANDS:,}.")
    return heading, hands


def _labelled(text: str) -> Iterator[tuple[int, str, str]]:
    for number, line in enumerate(text.split("\n"), 1):
        with at(number):
            content = typed.plain_text(re.split(r"(?:^|\s)#", line, maxsplit=1)[0], "a line").strip(' \t,;"')
        if re.search(r"\w", content):
            label, value = found.groups() if (found := re.fullmatch(r"([^:=]+)[:=](.*)", content)) else ("", content)
            yield number, label.strip(), value.strip(" \t,;")


def _key_of(label: str) -> str:
    return re.sub(r"^trick-?\d+$", "trick", typed.slug(label).strip("-."))


def _add(section: Section, key: str, line: Line, *, is_late: bool = False) -> None:
    if is_late:
        raise InputError(f"Line {line.number}: `{key}` belongs in the heading, above the first hand.")
    if key in section.keys and key not in _REPEATED:
        again = "" if key in _HEADING else " Begin each hand with a line that says `hand`."
        raise InputError(f"Line {line.number}: `{key}` was given already, on line {section.get(key).number}.{again}")
    section.keys.setdefault(key, []).append(line)


@contextmanager
def at(line: int) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        raise type(error)(str(error) if str(error).startswith("Line ") else f"Line {line}: {error}") from None
