"""A whole record: its rules, its people, and its hands in order."""

import re
from collections.abc import Callable, Mapping
from functools import partial
from typing import Any, NamedTuple, TypeVar

from ..core.record import Line, RecordedHand, Section, at
from ..core.rules import Rules, naming_unplayed
from ..core.scorecard import seating_at
from ..errors import InputError, listing, quote
from ..games import GAMES, Game, game_named, game_of
from ..inputs import typed
from ..storage.files import FilePath, looks_like_file
from ..storage.text import read_text
from .lines import FORMAT, MOST_BYTES, Vocabulary, is_reserved, sections

Parsed = TypeVar("Parsed")
Changes = Mapping[str, object] | None


class Entry(NamedTuple):
    game: int
    number: int  # within its game, from 1
    seating: list[int]  # the person in each seat
    hand: RecordedHand


class GameRecord(NamedTuple):
    rules: Rules
    names: list[str]
    entries: list[Entry]


def read_record(path: FilePath, rules: Rules | FilePath | None = None, changes: Changes = None) -> GameRecord:
    """`rules` takes the place of the record's own `rules` line, and `changes` overrule both."""
    if changes is not None and not isinstance(changes, Mapping):
        raise InputError(f'Give the changes as a dictionary, such as {{"scoring": "basic"}}, not {quote(changes)}.')
    return _from_file(path, partial(parse_record, given=rules, changes=changes))


def game_in(path: FilePath) -> Game[Any]:
    return _from_file(path, lambda text: _game(sections(text, _vocabulary())[0]))


def _from_file(path: FilePath, parse: Callable[[str], Parsed]) -> Parsed:
    text = read_text(path, MOST_BYTES)
    try:
        return parse(text)
    except InputError as error:
        raise type(error)(f"In {path}: {error}") from None


def _vocabulary() -> Vocabulary:
    known = Vocabulary({}, {})
    for game in GAMES.values():
        known.keys.update({typed.slug(key): key for key in game.rules.model_fields})
        known.keys.update({typed.slug(part): f"scoring.{part}" for part in game.scoring_parts})
        known.names.update(dict.fromkeys(game.rules.presets, "rules") | dict.fromkeys(game.scorings, "scoring"))
    return known


def _game(heading: Section) -> Game[Any]:
    if (line := heading.get("format")).text not in ("", str(FORMAT)):
        raise InputError(f"Line {line.number}: this release reads format {FORMAT}, not {quote(line.text)}.")
    with at((line := heading.need("game", next(iter(GAMES)))).number):
        return game_named(line.text)


def parse_record(text: str, given: Rules | FilePath | None = None, changes: Changes = None) -> GameRecord:
    heading, hands = sections(text, _vocabulary())
    game = _game(heading)
    names = _names(heading.need("players", "North, East, South, West"))
    rules = _rules(game, heading, len(names), given)
    rules = rules.replace(**changes) if changes else rules
    if rules.players != len(names):
        raise InputError(f"The record has {len(names)} players, not {rules.players}.")
    if not hands:
        raise InputError("The record has no hands.")
    hands[-1].is_last = True
    entries = list[Entry]()
    dealer = len(names) - 2
    for section in hands:
        line = section.get("dealer")
        passes = section.number - entries[-1].number if entries and entries[-1].game == section.game else 1
        dealer = _person(names, line.text, line.number) if line.text else (dealer + passes) % len(names)
        seating = seating_at(len(names), dealer, game.dealer(rules))
        follows = entries and (entries[-1].game, entries[-1].number) == (section.game, section.number - 1)
        hand = _hand(rules, section, names, seating, entries[-1].hand if follows else None)
        entries.append(Entry(section.game, section.number, seating, hand))
    return GameRecord(rules, names, entries)


def _names(line: Line) -> list[str]:
    with at(line.number):
        names = [
            typed.name(each) for each in re.split(r"[,;\t]" if re.search(r"[,;\t]", line.text) else r"\s+", line.text)
        ]
        for place, name in enumerate(names):
            if is_reserved(name) or re.search("[:=]", name):
                raise InputError(f"{quote(name)} cannot be a player's name in a record. Choose another.")
            if typed.folded(name) in map(typed.folded, names[:place]):
                raise InputError(f"Two players are named {quote(name)}.")
    return names


def _rules(game: Game[Rules], heading: Section, people: int, given: Rules | FilePath | None) -> Rules:
    line = heading.get("rules")
    changes = dict[str, object]()
    if looks_like_file(line.text) and given is None:
        raise InputError(f"Line {line.number}: name a preset here. A rules file goes in `rules`.")
    for number, text in heading.keys.get("set", ()):
        with at(number):
            changes.update([typed.assignment(text)])
    changes = ({"scoring": scoring} if (scoring := heading.get("scoring").text) else {}) | changes
    with at(heading.get("players").number):
        changes |= game.table_size(people)
    if isinstance(given, Rules) and not isinstance(given, game.rules):
        raise InputError(f"The record is of {game.rules.game}, but the rules are for {given.game}.")
    try:
        if isinstance(given, Rules):
            return given.replace(**changes)
        return game.rules.load(line.text or None if given is None else given, **changes)
    except InputError as error:
        raise InputError(f"The heading's rules cannot be used. {error}") from None


def _person(names: list[str], name: str, line: int) -> int:
    if (folded := typed.folded(name)) not in (known := [*map(typed.folded, names)]):
        raise InputError(f"Line {line}: {quote(name)} is no key of a record, and not {listing(names)}.")
    return known.index(folded)


def _hand(
    rules: Rules, section: Section, names: list[str], seating: list[int], before: RecordedHand | None
) -> RecordedHand:
    lines: list[Line | None] = [None] * len(names)
    for name, line in section.holdings:
        with at(line.number), naming_unplayed(type(rules), {name: line.text}):
            seat = seating.index(_person(names, name, line.number))
        if lines[seat]:
            raise InputError(f'Line {line.number}: {name} has cards already. Begin each hand with a line "hand".')
        lines[seat] = line
    for key in section.keys:
        if key not in game_of(rules).record_keys:
            raise InputError(f"Line {section.get(key).number}: `{key}:` has no place in a hand of {rules.game}.")
    try:
        return game_of(rules).read_hand(rules, section, lines, before)
    except InputError as error:
        named = re.sub(r"\b[Ss]eat ([0-7])\b", lambda seat: names[seating[int(seat[1]) % len(names)]], str(error))
        raise type(error)(named) from None
