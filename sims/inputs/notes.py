"""A hand as people keep it in a note: a title, and then one suit to a line. The line breaks may have been lost."""

import re
from collections.abc import Callable, Iterator, Mapping
from typing import NamedTuple

from ..errors import InputError, plural, quote

_BULLETS = re.compile("[•◦▪▫‣⁃·*>●○■◆►→]")
_PUNCTUATION = r"[\s,;:=./|&()\[\]'\"“”‘’_-]"
_BLANK = re.compile(f"{_PUNCTUATION}*")
_NO_CARDS = r"(?:no cards|none|void|nothing|empty|nil|n/a|no|0)"
_NOT_IN_A_WORD = "(?<!no card)(?<!voi)(?<!nothin)(?<!empt)"  # those of them that end as a suit's letter might
_VOID = re.compile(f"{_PUNCTUATION}*{_NO_CARDS}{_PUNCTUATION}*")
_DENIAL = re.compile(r"(?:no|void in) +\Z")
_MARK = r"(?: *\(\d+\))?(?: *[:=]| +-\s)"
_RANK = r"\d\d?|[a-z]"
_COUNT = re.compile(r" *\((\d\d?)(?: cards?)?\)(?= *[:=-]|\s*\d| *[a-z])")
_OWNER = r"(?:my|our|your|his|her|the|this|is|here|i|first|next|last|new|\w{1,20}['’](?:s|ve))"
_NUMBERED = r" ?#\d{1,3}(?![\d.)])| \d{1,3}(?= *[:\n])|(?! *#?\d+(?![\d.)]))"  # or "hand 3" would begin with a card
_HAND = rf"(?:hand|deal|round)(?:{_NUMBERED})|cards|holding|hold|have|(?:was )?dealt|got"


class _Entry(NamedTuple):
    suit: str  # its letter, or nothing for a card that has no suit and for what stands before the first heading
    heading: str
    body: str

    @property
    def is_letter(self) -> bool:
        return len(self.heading) == 1 and self.heading.isalpha()


class NoteReader:
    """`read_plain` reads a row of cards. It gets each line of a note, or the whole of a text that is not one."""

    def __init__(self, read_plain: Callable[[str], list[str]], suits: Mapping[str, str], title: str, form: str) -> None:
        """`suits` has the letter for each way to write one, or nothing for the name of a card that has no suit."""
        self._read_plain = read_plain
        self._suits = suits
        self._form = form
        self._names = {letter: word for word, letter in reversed(list(suits.items())) if letter}
        letters = "".join(word for word in suits if len(word) == 1 and word.isalpha())
        words = "|".join(sorted((word for word in suits if word not in set(letters)), key=len, reverse=True))
        heading = rf"{words}|(?<![a-z0-9])[{letters}](?![a-z0-9])|{_NOT_IN_A_WORD}[{letters}](?={_MARK})"
        self._heading = re.compile(f"({heading})")
        self._worded_void = re.compile(f"(?:{heading}){_VOID.pattern}")
        self._marked = re.compile(rf"(?:{heading}) *[:=]|(?:{heading}) +-")
        self._title = re.compile(
            rf"[\s#=_-]*(?:{_OWNER} +){{0,4}}(?:(?:{title}) +)?(?:{_HAND})(?: is| are)?(?: ?\(\d\d? cards\))?[ :=_]*"
        )

    def untitled(self, text: str) -> str:
        """In lower case, and without its title, its bullets or the numbers of its lines."""
        text = _BULLETS.sub(" ", "\n".join(text.lower().replace("\t", " ").splitlines()))
        if title := self._title.match(text):
            text = text[title.end() :]
        return self._unnumbered(text).strip()

    def read(self, text: str) -> list[str]:
        """From a text that is `untitled`."""
        try:
            cards = self._read_note(text)
            return self._read_row(text) if cards is None else cards
        except InputError as error:
            is_note = "\n" in text or self._marked.search(text) or len(self._heading.findall(text)) > 2
            raise InputError(f"{error} {self._form}" if is_note else str(error)) from None

    def _unnumbered(self, text: str) -> str:
        line = rf"[.)] *(?=(?:no |the |without )?(?:{self._heading.pattern}))"
        number = 1
        found = re.match(rf"[\s-]*1{line}", text)
        while found:
            text = f"{text[: found.start()]}\n{text[found.end() :]}"
            number += 1
            found = re.search(f"{number}{line}", text)
        if re.search(rf"(?m)^ *\d+[.)] *(?:{self._heading.pattern})(?:{_MARK}| *\d)", text):
            raise InputError(f"Number the lines from 1 with no gap, or not at all. {self._form}")
        return text

    def _read_row(self, text: str) -> list[str]:
        if re.search(r"\(\d+\) *[:=]", text):
            raise InputError("Cannot tell a count in brackets from a card. Leave the counts out.")
        try:
            return self._read_plain(text)
        except InputError:
            self._read_plain(self._worded_void.sub("\n", text))  # a fault elsewhere is the likelier cause
            raise

    def _read_note(self, text: str) -> list[str] | None:
        """None unless every card stands under a heading."""
        before, *entries = self._entries(text)
        if not entries or not _BLANK.fullmatch(before.body):
            return None
        cards: list[str] = []
        has_cards: dict[str, bool] = {}  # by suit
        for place, entry in enumerate(entries):
            if self._is_trailing(entries, place):
                return None
            found = self._cards_under(entry)
            if found is None:
                return None
            if has_cards.setdefault(entry.suit, bool(found)) != bool(found):
                raise InputError(f"The note has {self._names[entry.suit]} both with cards and without.")
            cards += found
        return cards

    def _entries(self, text: str) -> Iterator[_Entry]:
        """A suit that is named twice, by its sign and its name, makes one. So does `no` and a suit."""
        first, *parts = self._heading.split(text)
        last = _Entry("", "", first)
        for heading, body in zip(parts[::2], parts[1::2], strict=True):
            entry = _Entry(self._suits[heading], heading, body)
            if entry.suit and entry.suit == last.suit and not last.body.strip(" ("):
                last = entry
                continue
            if entry.suit and _BLANK.fullmatch(body) and (denial := _DENIAL.search(last.body)):
                rest = last.body[: denial.start()]
                if last.suit and _BLANK.fullmatch(rest) and "\n" not in rest:
                    raise InputError(f'Cannot tell whether "no" goes with {last.heading} or with {heading}.')
                last = last._replace(body=rest)
                entry = entry._replace(body=f": none{body}")
            yield last
            last = entry
        yield last

    def _is_trailing(self, entries: list[_Entry], place: int) -> bool:
        """Whether a suit may belong to the ranks before it, so that it is no heading."""
        suit, heading, body = entries[place]
        before = entries[place - 1].body if place else "\n"
        if not suit or re.match(r" *(\(\d+\) *)?[:=]", body):
            return False
        suited = [entry for entry in entries if entry.suit]
        has_dashes = suited[0].is_letter or suited[0].body.startswith((" -", " ("))
        if entries[place].is_letter and before[-1:].isalnum() and not has_dashes:
            return True
        starts_line = "\n" in before and _BLANK.fullmatch(before.rpartition("\n")[2])
        if not _BLANK.fullmatch(body) or "-" in body:
            return "\n" in before and not starts_line
        names_each_once = sorted(entry.suit for entry in suited) == sorted(self._names)
        is_hemmed_in = before[-1:].isalnum() and (place == len(entries) - 1 or not body)
        if names_each_once and is_hemmed_in and not suited[0].body[:1].isalnum():
            raise InputError(f"Cannot tell whether {quote(heading)} is empty, or goes with the cards before it.")
        return len(entries) == 1 or entries[place].is_letter or not starts_line

    def _cards_under(self, entry: _Entry) -> list[str] | None:
        suit, heading, body = entry
        if not suit:
            return self._read_plain(heading) if _BLANK.fullmatch(body) else None
        count = _COUNT.match(body)
        cards = self._cards_of_suit(suit, body[count.end() :] if count else body)
        if count and cards is not None and len(cards) != int(count[1]):
            raise InputError(f"The note counts {count[1]} under {heading}, but lists {plural(len(cards), 'card')}.")
        return cards

    def _cards_of_suit(self, suit: str, body: str) -> list[str] | None:
        if _BLANK.fullmatch(body) or _VOID.fullmatch(body):
            return []
        ranks = " ".join(body.split())
        if ranks.startswith((":", "=", "- ")):  # then the cards may be named in full
            ranks = re.sub(rf"\b{suit.lower()}({_RANK})\b|\b({_RANK}){suit.lower()}\b", r"\1\2", ranks[1:])
        try:
            read = {letter: self._read_plain(f"{name} {ranks}") for letter, name in self._names.items()}
        except InputError:
            return None
        has_only_ranks = all(letter in card for letter, cards in read.items() for card in cards)
        return read[suit] if has_only_ranks else None
