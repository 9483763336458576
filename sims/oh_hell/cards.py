"""The 52 cards, and every way that people type them."""

import re
from collections.abc import Iterable, Iterator
from functools import cache
from itertools import groupby
from typing import NamedTuple

from ..errors import InputError, quote, suggestion, unknown
from ..inputs.cards import SMALL, Cards, read_many, read_one
from ..inputs.notes import NoteReader
from ..inputs.typed import slug

RANKS = "23456789TJQKA"
SMALL_RANKS = "23456789"
SUITS = {"spades": "S", "hearts": "H", "diamonds": "D", "clubs": "C"}
SUIT_NAMES = {letter: name for name, letter in SUITS.items()}
NO_TRUMPS = "none"
DECK = tuple(rank + suit for suit in SUIT_NAMES for rank in reversed(RANKS))

RANK_NAMES = ("two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "jack", "queen", "king", "ace")
_RANK_WORDS = dict(zip(RANK_NAMES, RANKS, strict=True)) | {"deuce": "2", "knave": "J", "10": "T"}
_RANK_WORDS |= {rank.lower(): rank for rank in RANKS + SMALL}
_SUIT_WORDS = SUITS | {name[:-1]: letter for name, letter in SUITS.items()}
_SUIT_WORDS |= dict(zip("shdc♠♥♦♣♤♡♢♧", "SHDC" * 3, strict=True))
_FILLERS = ("of", "and", "the")
_PIECE = re.compile("|".join(sorted([*_RANK_WORDS, *_SUIT_WORDS, *_FILLERS], key=len, reverse=True)))
_SUIT_SIGN = re.compile("[♠♥♦♣♤♡♢♧]")
_VOID = re.compile(rf"{_SUIT_SIGN.pattern}:? ?-+(?=[\s,;]*(?:$|{_SUIT_SIGN.pattern}))")  # as in ♠AK ♥- ♦7
_EXAMPLE = "Write cards like AS KH 10d, ♠AK ♥7 or ace of spades."
_NOTE_FORM = 'In a note, give each suit a line, such as "Spades: A K 5" or "Hearts: none".'


class _Run(NamedTuple):
    """Ranks or suits that stand side by side within one word."""

    is_suit: bool
    letters: str


def suit_of(card: str) -> str:
    return SUIT_NAMES[card[1]]


@cache
def highest_cards(count: int) -> tuple[str, ...]:
    return tuple(card for card in DECK if len(SUITS) * (len(RANKS) - RANKS.index(card[0])) <= count)


def in_order(cards: Iterable[str]) -> list[str]:
    return sorted(cards, key=DECK.index)


def read_cards(cards: Cards | None, what: str = "the hand", *, small: bool = False) -> list[str]:
    return read_many(cards, _read_text, what, small)


def read_card(card: object, what: str = "the card") -> str:
    return read_one(card, _read_text, what)


def trump_name(value: object) -> str | None:
    """The suit's name or `none`, from any usual spelling; None if it is neither."""
    word = slug(value) if isinstance(value, str) else value
    if word in ("none", "nt", "no-trump", "no-trumps", "notrump", "notrumps") or word is False:
        return NO_TRUMPS
    return SUIT_NAMES[_SUIT_WORDS[word]] if isinstance(word, str) and word in _SUIT_WORDS else None


def read_trump(value: object) -> str:
    if name := trump_name(value):
        return name
    error = unknown("trump suit", value, [*SUITS, NO_TRUMPS])
    raise InputError(f"{error} A card that was turned goes in `turn_up`.")


def _read_text(text: str) -> list[str]:
    return _NOTES.read(_NOTES.untitled(text))


def _read_row(text: str) -> list[str]:
    if _SUIT_SIGN.match(text):
        text = _VOID.sub(" ", text)
    if "." in text and not any(run.is_suit for word in _words(text) for run in word):
        return _read_dotted(text)
    return list(_pair_up(_words(text), text))


def _read_dotted(text: str) -> list[str]:
    holdings = text.split(".")
    if len(holdings) != len(SUITS):
        raise InputError(
            f"Cannot read {quote(text.upper())}. A dotted hand needs exactly three dots, between spades, hearts, "
            "diamonds and clubs: AK.7..42."
        )
    return [
        rank + suit
        for suit, holding in zip(SUIT_NAMES, holdings, strict=True)
        for word in _words(holding)
        for rank in word[0].letters
    ]


def _words(text: str) -> list[list[_Run]]:
    words = []
    for word in re.findall(r"[^\s,;:./|+&()\[\]{}'\"“”‘’_-]+", text):
        pieces = _PIECE.findall(word)
        if "".join(pieces) != word:
            names = [*SUITS, *RANK_NAMES]
            raise InputError(f"Cannot read {quote(word.upper())} as cards.{suggestion(word, names)} {_EXAMPLE}")
        runs = [
            _Run(is_suit, "".join((_SUIT_WORDS if is_suit else _RANK_WORDS)[piece] for piece in run))
            for is_suit, run in groupby((p for p in pieces if p not in _FILLERS), _SUIT_WORDS.__contains__)
        ]
        if runs:
            words.append(runs)
    return words


def _pair_up(words: list[list[_Run]], text: str) -> Iterator[str]:
    """Give every rank its suit. A suit stands before its ranks or after them, and each word may choose afresh."""
    named = {suit for word in words for run in word if run.is_suit for suit in run.letters}
    lists_voids = len(named) == len(SUITS) and words[0][0].is_suit  # as in ♠AK ♥7 ♦- ♣42
    waiting = ""  # ranks whose suit is still to come
    heading = ""  # the suit that the ranks now being read stand under
    bare = False  # whether that suit has no rank yet

    def unpaired() -> InputError:
        problem = f"{waiting[: len(RANKS)]} has no suit" if waiting else f"{SUIT_NAMES[heading]} has no rank"
        return InputError(f"Cannot read {quote(text.upper())}: {problem}. {_EXAMPLE}")

    for word in words:
        if len(word) > 1 and not word[0].is_suit and not (heading and len(word) % 2):
            if waiting or bare:
                raise unpaired()
            heading = ""
        for is_suit, letters in word:
            if not is_suit:
                yield from (rank + heading for rank in letters if heading)
                waiting = "" if heading else waiting + letters
                bare = False
                continue
            for suit in letters:
                if waiting:
                    yield from (rank + suit for rank in waiting)
                    waiting = ""
                elif bare and not lists_voids:
                    raise unpaired()
                else:
                    heading = suit
                    bare = True
    if waiting or (bare and not lists_voids):
        raise unpaired()


_NOTES = NoteReader(_read_row, _SUIT_WORDS, "oh hell", _NOTE_FORM)
