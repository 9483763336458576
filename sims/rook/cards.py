"""The 57 cards of the Rook deck, and every way that people type them."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from ..errors import InputError, quote, suggestion, unknown
from ..inputs.cards import SMALL, Cards, read_many, read_one
from ..inputs.notes import NoteReader
from ..inputs.typed import slug
from .bird import BIRD_WORDS, BirdReader

ROOK = "Rook"
NO_TRUMPS = "none"
NUMBERS = range(1, 15)
COLOURS = {"red": "R", "yellow": "Y", "green": "G", "black": "B"}
COLOUR_NAMES = {letter: name for name, letter in COLOURS.items()}

_COLOUR_WORDS = COLOURS | {name + "s": letter for name, letter in COLOURS.items()}
_COLOUR_WORDS |= {"r": "R", "y": "Y", "g": "G", "b": "B", "k": "B", "blk": "B", "grn": "G", "yel": "Y"}
_NUMBER_NAMES = "one two three four five six seven eight nine ten eleven twelve thirteen fourteen"
NUMBER_WORDS = {word: str(number) for number, word in enumerate(_NUMBER_NAMES.split(), 1)}
_WORDS = [*_COLOUR_WORDS, *NUMBER_WORDS, *BIRD_WORDS, "of", "and", "the", "blue", SMALL]
_PIECE = re.compile("|".join([*sorted(_WORDS, key=len, reverse=True), "[0-9]+"]))
_HEADING = "|".join(_COLOUR_WORDS)
_VOID = re.compile(
    rf"\b(?:{_HEADING})\s*(?::\s*-*|-+|[:-]?\s*(?:none|void))(?=[\s,;]*(?:$|(?:{_HEADING}|rook|bird)(?![a-z])))"
)
_BLUE = '"Blue" is ambiguous: the colours are red, yellow, green and black. Name the one that it stands for.'
_ONE_STYLE = "Put every colour before its numbers, as in red 14 13 green 10, or every colour after them."
_EXAMPLE = "Write cards like R14 13 G10 Rook, 14R or red 14."
_NOTE_FORM = 'In a note, give each colour a line, such as "Red: 14 13" or "Green: none", and then "Rook: yes".'


class _Token(NamedTuple):
    """A colour, a number, the two written together, or the Rook as a colour without a number."""

    colour: str = ""
    number: str = ""
    trailing: bool = False  # whether the colour was written after the number
    doubtful: bool = False  # whether it is a lone R, which could also mean the Rook


def colour_of(card: str) -> str | None:
    return None if card == ROOK else COLOUR_NAMES[card[0]]


def read_cards(cards: Cards | None, what: str = "the hand", *, small: bool = False) -> list[str]:
    return read_many(cards, _read_text, what, small)


def read_card(card: object, what: str = "the card") -> str:
    return read_one(card, _read_text, what)


def read_colour(value: object) -> str:
    word = slug(value) if isinstance(value, str) else None
    if word == "blue":
        raise InputError(_BLUE)
    if word not in _COLOUR_WORDS:
        raise unknown("colour", value, COLOURS)
    return COLOUR_NAMES[_COLOUR_WORDS[word]]


def _read_text(text: str) -> list[str]:
    return _NOTES.read(_BIRD.answered(_NOTES.untitled(text)))


def _read_row(text: str) -> list[str]:
    return [card for line in _joined_lines(text) for card in _pair_up(list(_tokens(line)), text)]


def _joined_lines(text: str) -> list[str]:
    """The lines, with one that names no colour joined to the line before."""
    lines: list[str] = []
    for line in text.splitlines():
        if lines and not any(token.colour in COLOUR_NAMES for token in _tokens(line)):
            lines[-1] += " " + line
        else:
            lines.append(line)
    return lines


def _tokens(line: str) -> Iterator[_Token]:
    line = re.sub(r"\s+of\s+(the\s+)?", "of", _VOID.sub(" ", line))
    for word, mark in re.findall(r"([^\s,;:./|+&=()\[\]{}'\"“”‘’_*•-]+)(\s*[:=-])?", line):
        pieces = _PIECE.findall(word)
        if "".join(pieces) != word:
            raise InputError(f"Cannot read {quote(word)} as cards.{suggestion(word, [*COLOURS, 'rook'])} {_EXAMPLE}")
        if "blue" in pieces:
            raise InputError(_BLUE)
        parts = [_part(piece) for piece in pieces if piece not in ("of", "and", "the")]
        while parts:
            first = parts.pop(0)
            if parts and ROOK not in (first.colour, parts[0].colour) and bool(first.number) != bool(parts[0].number):
                second = parts.pop(0)
                yield _Token(first.colour + second.colour, first.number + second.number, bool(first.number))
            else:
                yield first._replace(doubtful=first.doubtful and not (mark and word == "r"))


def _part(piece: str) -> _Token:
    if piece in _COLOUR_WORDS or piece in BIRD_WORDS:
        return _Token(_COLOUR_WORDS.get(piece, ROOK), doubtful=piece == "r")
    number = NUMBER_WORDS.get(piece, piece).lstrip("0")
    if number not in (*map(str, NUMBERS), SMALL):
        raise InputError(f"No card is numbered {quote(piece)}: they run from 1 to 14. {_EXAMPLE}")
    return _Token(number=number)


def _pair_up(tokens: list[_Token], text: str) -> Iterator[str]:
    """Give every number its colour: the one before it or, where colours are written last, the one after."""
    colour = ""  # the last that was named
    waiting: list[str] = []  # numbers that may yet be claimed by a colour after them
    colours_last = grouped = False  # whether colours follow their numbers, and whether several at a time
    has_rook = any(token.colour == ROOK for token in tokens)
    spaced = sum(token.colour in COLOUR_NAMES and not token.number for token in tokens) > 1

    for place, token in enumerate(tokens):
        if token.colour == ROOK:
            yield from (colour + number for number in waiting if colour)
            waiting = [] if colour else waiting
            yield ROOK
        elif not token.colour:
            if colour and not colours_last:
                yield colour + token.number
            else:
                waiting.append(token.number)
        elif waiting and (token.trailing or not token.number):
            numbers = [*waiting, token.number] if token.number else waiting
            if colour and len(numbers) > 1 and not grouped:
                raise InputError(f"Cannot read {quote(text)}: {numbers[0]} could belong to either colour. {_EXAMPLE}")
            yield from (token.colour + number for number in numbers)
            colour = token.colour
            waiting = []
            colours_last = True
            grouped = grouped or len(numbers) > 1
        else:
            heads_numbers = place + 1 < len(tokens) and not tokens[place + 1].colour
            if token.doubtful and not (heads_numbers and (not colour or has_rook or spaced)):
                raise InputError("A bare R is ambiguous: write Rook for the bird, or R14 or red 14 for a red card.")
            if not token.number and not heads_numbers and len(tokens) > 1:
                raise InputError(f"Cannot read {quote(text)}: {COLOUR_NAMES[token.colour]} has no number. {_ONE_STYLE}")
            yield from _carried_over(colour, waiting, text)
            colour = token.colour
            waiting = []
            colours_last = False
            if token.number:
                yield colour + token.number
    yield from _carried_over(colour, waiting, text)


def _carried_over(colour: str, numbers: list[str], text: str) -> list[str]:
    if numbers and not colour:
        raise InputError(f"Cannot read {quote(text)}: {numbers[0]} has no colour. {_EXAMPLE}")
    return [colour + number for number in numbers]


_BIRD = BirdReader(_COLOUR_WORDS)
_NOTES = NoteReader(_read_row, _COLOUR_WORDS | dict.fromkeys(BIRD_WORDS, ""), "rook", _NOTE_FORM)
