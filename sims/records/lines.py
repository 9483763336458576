"""A record's text, sorted into its heading and its hands. Nothing here knows a game's rules."""

import re
from collections.abc import Iterator
from difflib import get_close_matches
from typing import NamedTuple

from ..core.record import Line, Section, at
from ..errors import InputError, quote, suggestion
from ..inputs import typed

FORMAT = 1
MOST_BYTES = 2 << 20
MOST_HANDS = 2000
MOST_HEADING = 200  # lines above the first hand, besides notes that begin with #

_SPELLINGS = {
    "format": "version",
    "game": "",
    "rules": "preset",
    "set": "house-rule",
    "scoring": "",
    "players": "names people",
    "dealer": "dealt-by",
    "turn-up": "turnup turned turned-up",
    "face-up": "faceup face-up-card",
    "trump": "trumps",
    "bids": "bid bidding auction calls",
    "nest": "kitty widow",
    "discards": "discard put-back buried",
    "plays": "play played trick",
    "note": "notes date title score scores total totals result",
}
_KEYS = {spelling: key for key, others in _SPELLINGS.items() for spelling in (key, *others.split())}
_HEADING = "format", "game", "rules", "set", "scoring", "players"
_RULES = "scoring", "rules", "preset"
_REPEATED = "set", "plays"
_NEW_HAND = re.compile(r"(?:new-|next-)?(?:hand|deal|round)(?:-?#?(\d{1,9})(?!\d).*)?")
_NEW_GAME = re.compile(r"(new|next)-game|game-?#?\d+(?!\d).*")
_NOTE = re.compile(r"(?:^|\s)#(?!\d)|^#")


class Vocabulary(NamedTuple):
    """Of every game, to tell a rule from a title."""

    keys: dict[str, str]  # each as `set` takes it, by its slug
    names: dict[str, str]  # of presets and scorings, each with the key that takes it


def is_reserved(name: str) -> bool:
    """Whether a line that began with this name would be read as something else."""
    word = _key_of(name)
    return word in _KEYS or bool(_NEW_HAND.fullmatch(word) or _NEW_GAME.fullmatch(word))


def sections(text: str, known: Vocabulary) -> tuple[Section, list[Section]]:
    heading = Section(1)
    hands = list[Section]()
    game = 1
    last = ""
    lines = text.split("\n")
    for count, (number, label, value, is_bare) in enumerate(_labelled(lines)):
        if not hands and count > MOST_HEADING:
            raise InputError(f"Line {number}: no hand has begun, and a heading may have {MOST_HEADING} lines at most.")
        if is_bare and not heading.keys and not _is_meant(_KEYS[_key_of(label)], value, text, known):
            continue
        word = _key_of(label or value)
        if word in ("game", "hand") and label and value.isdecimal():
            word = f"{word}-{value}"
        if (key := _KEYS.get(word, "") if label else "") in _HEADING:
            _add(heading, last := key, Line(number, value), is_late=bool(hands))
        elif key == "note" or not (key or heading.keys):  # whatever stands above the heading is a title
            if not hands and (not key or word.startswith("score")):
                _check_title(number, label, value, known, _NOTE.split(lines[number - 1])[0].strip())
            last = ""
        elif _NEW_GAME.fullmatch(word):
            game = hands[-1].game + 1 if hands else 1
            last = ""
        elif found := _NEW_HAND.fullmatch(word):
            game = _begin(hands, number, game, found[1])
            last = ""
        elif label:
            if not hands or hands[-1].game != game:
                _begin(hands, number, game, None)
            if (last := key) == "plays":
                hands[-1].tricks += [
                    (number, int(digits or 0)) for digits in re.findall(r"^trick\D*(\d{0,9})", typed.slug(label))
                ]
            if key:
                _add(hands[-1], key, Line(number, value))
            else:
                hands[-1].holdings.append((label, Line(number, value)))
        elif last == "plays":
            hands[-1].keys[last].append(Line(number, value))
        else:
            raise InputError(
                f"Line {number}: cannot read {quote(value)}.{suggestion(word, _KEYS)} Write KEY: VALUE, or # and a "
                "note."
            )
    return heading, hands


def _check_title(line: int, label: str, value: str, known: Vocabulary, text: str) -> None:
    """A rule that is mistyped must not pass for a title, since the review would then be under other rules."""
    first = re.sub(r"[\W\d_]", "", (label or value.split()[0]).lower())
    if first.startswith("score") and re.search(r"\d", value):
        return
    near = get_close_matches(first, _RULES, 1, 0.6 if label else 0.8) or [key for key in _RULES if key in first]
    if (name := typed.slug(value.strip(":= \t"))) in known.names:
        meant = f"{known.names[name]}: {name}"
    elif label and (rule := get_close_matches(typed.slug(label), known.keys, 1, 0.8)) and rule[0] not in _RULES:
        meant = f"set: {known.keys[rule[0]]}={value}"
    elif near and (label or first not in _RULES or _is_named(value.split()[-1], known)):
        meant = f"{near[0]}:"
    elif re.search(r"\w\s*=\s*\w", text) or label.lower().startswith("set "):
        meant = "set:"
    else:
        return
    raise InputError(f"Line {line}: cannot read {quote(text)}. Did you mean `{meant[:80]}`? A title may begin with #.")


def _is_meant(key: str, value: str, text: str, known: Vocabulary) -> bool:
    """Whether a first line with no colon is a key, as in `scoring basic`, and not a title such as `Trump night`."""
    if key in ("rules", "scoring"):
        return _is_named(value, known)
    if key == "players":
        return not re.search(r"(?im)^[^\w\n]*(players|names|people)[ \t]*[:=]", text)
    return "=" in value if key == "set" else key == "format" and value[:1].isdecimal()


def _is_named(value: str, known: Vocabulary) -> bool:
    return bool(get_close_matches(typed.slug(value), known.names, 1, 0.7))


def _begin(hands: list[Section], line: int, game: int, stated: str | None) -> int:
    """Add a hand, and return its game: a new one, if the hands' numbers begin again."""
    early = hands.pop().keys if hands and list(hands[-1].keys) == ["dealer"] and not hands[-1].holdings else {}
    before = hands[-1].number if hands and hands[-1].game == game else 0
    number = before + 1 if stated is None else int(stated)
    if 1 < number <= before:
        raise InputError(f"Line {line}: hand {number} comes after hand {before}.")
    if len(hands) == MOST_HANDS:
        raise InputError(f"There are too many hands: the limit is {MOST_HANDS:,}.")
    hands.append(Section(line, game + (0 < number <= before), number, early))
    return hands[-1].game


def _labelled(lines: list[str]) -> Iterator[tuple[int, str, str, bool]]:
    """A key may do without its colon, though not `game`, with which a title often begins."""
    for number, line in enumerate(lines, 1):
        with at(number):
            content = typed.plain_text(_NOTE.split(line, maxsplit=1)[0], "a line").strip(' \t,;"')
        if re.search(r"\w", content):
            first, *rest = content.split(maxsplit=1)
            if found := re.fullmatch(r"([^:=]+)[:=](.*)", content) if first.lower() != "set" else None:
                yield number, found[1].strip(), found[2].strip(" \t,;"), False
            elif rest and _KEYS.get(_key_of(first)) not in (None, "game", "note"):
                yield number, first, rest[0].lstrip(":= \t"), rest[0][0] not in ":="
            else:
                yield number, "", content, False


def _key_of(label: str) -> str:
    return re.sub(r"^trick-?#?\d+$", "trick", typed.slug(label).strip("-."))


def _add(section: Section, key: str, line: Line, *, is_late: bool = False) -> None:
    if is_late:
        raise InputError(f"Line {line.number}: `{key}:` belongs in the heading, above the first hand.")
    if key in section.keys and key not in _REPEATED:
        again = "" if key in _HEADING else ' Begin each hand with a line that says "hand".'
        raise InputError(f"Line {line.number}: `{key}:` was given already, on line {section.get(key).number}.{again}")
    section.keys.setdefault(key, []).append(line)
