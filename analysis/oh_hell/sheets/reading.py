"""The hands of an Oh Hell score sheet, checked against the rules."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import groupby
from typing import NamedTuple

from ....sims.errors import InputError, listing, plural, quote
from ....sims.oh_hell.cards import trump_name
from ....sims.oh_hell.rules import MOST_HANDS, MOST_PLAYERS, TURN_UP, OhHell, deck_of, multiple
from ....sims.oh_hell.seats import is_barred, is_hooked
from ...sheets.cells import Row
from ...sheets.lines import Line
from ...sheets.marks import Marks
from ...sheets.remarks import Remarks
from ...sheets.values import CROSSES, folded, is_verdict, number_in, truth_in, words
from .layout import Part, Written, hands_written

_SHORTEST_GAME = 3
_MOST_HOOKS_FLAGGED = 2


@dataclass(frozen=True)
class Entry:
    """One player's part in one hand."""

    row: Row
    name: str
    bid: int | None
    tricks: int | None
    is_made: bool
    score: float | None  # as the sheet has it
    seat: int | None


class Hand(NamedTuple):
    game: str
    cards: int
    players: int
    entries: list[Entry]  # those that can be counted, each with its seat
    multiples: tuple[int, ...]  # of the score table: more than one where the sheet does not say which


class _Group(NamedTuple):
    """A hand, before it is checked."""

    game: str
    label: str
    cards: int | None
    dealer: str
    names: list[str]
    entries: list[Entry]
    row: Row
    trump: str | None


def hands_in(lines: list[Line], rules: OhHell, remarks: Remarks) -> list[Hand]:
    written = hands_written(lines, remarks)
    marks = Marks(lines, remarks)
    counts_tricks = _made_counts_tricks(written, remarks)
    groups = _with_sizes([_group(each, marks, counts_tricks, remarks) for each in written], rules, remarks)
    if groups and groups[0].game == groups[-1].game and not lines[0].header.has("game"):
        groups = _split_where_repeated(groups, remarks)
    hands = [
        hand
        for _, game in groupby(groups, lambda group: group.game)
        for hand in _seated([each for each in game if _is_possible(each, rules, remarks)], rules, remarks)
    ]
    _check_hook(hands, rules, remarks)
    if unknown := sum(len(hand.multiples) > 1 for hand in hands):
        remarks.notes.append(
            f"Scores double when {rules.doubled_suit} are trumps, and the sheet does not give the trumps of "
            f"{plural(unknown, 'hand')}. Add a column headed Trumps."
        )
    return [hand for hand in hands if hand.entries]


def _group(hand: Written, marks: Marks, counts_tricks: bool, remarks: Remarks) -> _Group:
    entries = []
    dealer = ""
    first = hand.parts[0].line.row
    cards = None
    for part in hand.parts:
        mark = part.line.cell("dealer")
        if not part.owner and folded(mark) in (*CROSSES, "d", "dealer", "1", "y", "yes", "true", "✓"):
            dealer = part.name
        elif mark and not is_verdict(mark) and number_in(mark) != 0:
            dealer = mark
        try:
            size = part.line.whole("cards")
            if None not in (size, cards) and size != cards:
                raise InputError(f"it has {size} cards, but row {first.number} of the same hand has {cards}")
            cards = cards if size is None else size
            entries.append(_entry(part, marks, counts_tricks))
        except InputError as error:
            remarks.flag(part.line.row, str(error), counted=False)
    trump = next(filter(None, (_trump_in(part.line) for part in hand.parts)), None)
    return _Group(hand.game, hand.label, cards, dealer, [part.name for part in hand.parts], entries, first, trump)


def _trump_in(line: Line) -> str | None:
    for heading, cell in zip(line.header.row.cells, line.row.cells, strict=False):
        if words(heading) in ("trump", "trumps", "suit") and (name := trump_name(cell)):
            return name
    return None


def _entry(part: Part, marks: Marks, counts_tricks: bool) -> Entry:
    line, owner, name = part
    bid = line.whole("bid", owner)
    tricks = None
    if is_verdict(cell := line.cell("tricks", owner)):
        is_made = truth_in(cell)
    elif counts_tricks and ("tricks", owner) not in line.header.columns:
        is_made = None
        tricks = line.whole("made", owner)
    else:
        tricks = line.whole("tricks", owner)
        is_made = marks.is_made(line, owner, blank_counts=tricks is None)
    if bid is not None and tricks is not None:
        if is_made not in (None, bid == tricks):
            raise InputError(f"{name} bid {bid} and took {tricks}, but is marked as {'made' if is_made else 'missed'}")
        is_made = bid == tricks
    if is_made is None:
        raise InputError(f"{name} has no {'bid' if tricks is not None else 'result'}")
    if is_made:
        bid = tricks = bid if tricks is None else tricks
    score = number_in(line.cell("score", owner) or line.cell("running", owner))
    return Entry(line.row, name, bid, tricks, is_made, score, line.whole("seat"))


def _made_counts_tricks(hands: list[Written], remarks: Remarks) -> bool:
    """`Bid` and `Made` often head two numbers. With nothing but 0 and 1 under `Made`, the sums must tell."""
    cells = [[part.line.cell("made", part.owner) for part in hand.parts] for hand in hands]
    numbers = [number_in(cell) for hand in cells for cell in hand if cell]
    if 2 * numbers.count(None) >= len(numbers):
        return False
    if 20 * sum((number or 0) > 1 for number in numbers) > len(numbers):
        return True
    adds_up = all(
        sum(number_in(cell) or 0 for cell in made) == number_in(hand.parts[0].line.cell("cards") or hand.label)
        for hand, made in zip(hands, cells, strict=True)
    )
    remarks.notes.append(
        "The numbers under Made add up to the cards, so they were read as tricks."
        if adds_up
        else "Under Made, 1 was read as made and 0 as missed. If they are tricks, head the column Tricks."
    )
    return adds_up


def _split_where_repeated(groups: list[_Group], remarks: Remarks) -> list[_Group]:
    """Where nothing else divides the games, a schedule that is played again begins one."""
    sizes = [(group.cards, group.label) for group in groups]
    for length in range(_SHORTEST_GAME, min(len(sizes) // 2, MOST_HANDS) + 1):
        if len(set(sizes[:length])) > 1 and not len(sizes) % length and sizes[length:] == sizes[:-length]:
            remarks.notes.append(f"The hand sizes repeat, so every {length} hands were taken for a game.")
            return [group._replace(game=str(place // length + 1)) for place, group in enumerate(groups)]
    return groups


def _with_sizes(groups: list[_Group], rules: OhHell, remarks: Remarks) -> list[_Group]:
    """Where the sheet has no hand sizes, they are the schedule's, the hands' names, or the tricks taken."""
    if not groups or any(group.cards is not None for group in groups):
        return groups
    taken = [
        sum(entry.tricks or 0 for entry in group.entries) if all(e.tricks is not None for e in group.entries) else None
        for group in groups
    ]
    rounds = [each.cards for each in rules.rounds]
    scheduled = [rounds[n % len(rounds)] for _, game in groupby(groups, lambda g: g.game) for n, _ in enumerate(game)]
    known = [place for place, tricks in enumerate(taken) if tricks is not None]
    for sizes, source in (
        (scheduled, "the rules' schedule"),
        ([int(number_in(group.label) or 0) for group in groups], "the hands' numbers"),
        (taken, "the tricks taken, so a wrong count of tricks cannot show"),
    ):
        if 3 * sum(sizes[place] == taken[place] for place in known) >= 2 * len(known):
            remarks.notes.append(f"The sheet has no column of cards. The hand sizes are from {source}.")
            break
    return [group._replace(cards=size) for group, size in zip(groups, sizes, strict=True)]


def _is_possible(group: _Group, rules: OhHell, remarks: Remarks) -> bool:
    players = len(group.names)
    cards = group.cards
    if not 2 <= players <= MOST_PLAYERS:
        problem = (
            f"its hand has {plural(players, 'player')}, {listing(group.names[:9], 'and')}. Is a row repeated "
            "or misnumbered?"
        )
    elif cards is None:
        problem = "its number of cards is missing"
    elif not 1 <= cards <= len(deck_of(rules, players)) // players:
        problem = f"{players} players cannot each be dealt {plural(cards, 'card')}"
    else:
        return True
    remarks.flag(group.row, problem, counted=False)
    return False


def _seated(game: list[_Group], rules: OhHell, remarks: Remarks) -> Iterator[Hand]:
    """Without a dealer or seats, rows that change their order are in bidding order. Otherwise the deal rotates."""
    is_in_order = len({tuple(group.names) for group in game}) > len({frozenset(group.names) for group in game})
    usual = Counter(frozenset(group.names) for group in game).most_common(1)
    for number, group in enumerate(game):
        names = group.names
        cards = group.cards or 0
        known = [*map(folded, group.names)]
        if usual[0][1] > 1 and (absent := usual[0][0] - set(names)):
            remarks.flag(group.row, f"its hand lacks {listing(sorted(absent), 'and')}", counted=True)
        stated = sorted(group.entries, key=lambda entry: entry.seat or 0)
        if len({entry.seat for entry in stated} - {None}) == len(names):
            names = [entry.name for entry in stated]
        elif folded(group.dealer) in known:
            first = known.index(folded(group.dealer)) + (rules.first_bid == "dealers-left")
            names = names[first:] + names[:first]
        elif not is_in_order:
            names = names[number % len(names) :] + names[: number % len(names)]
            remarks.notes.append(
                "Where no dealer is named, the first player is taken to bid first, and the deal to rotate."
            )
        if group.dealer and folded(group.dealer) not in known and words(group.dealer):
            remarks.flag(group.row, f"the dealer, {quote(group.dealer)}, is not among its players", counted=True)
        entries = _checked(group, cards, remarks)
        seated = [replace(each, seat=names.index(each.name)) for each in entries]
        yield Hand(group.game, cards, len(names), seated, _multiples(rules, group.trump, number))


def _multiples(rules: OhHell, trump: str | None, number: int) -> tuple[int, ...]:
    """Where the sheet names no trumps, the rules may fix those of the game's hand of this number."""
    if rules.doubled_suit == "none":
        return (1,)
    trump = trump or rules.rounds[number % len(rules.rounds)].trumps
    return (1, 2) if trump == TURN_UP else (multiple(rules, trump),)


def _checked(group: _Group, cards: int, remarks: Remarks) -> list[Entry]:
    entries = []
    for entry in group.entries:
        wrong = [(verb, n) for verb, n in (("bid", entry.bid), ("take", entry.tricks)) if not 0 <= (n or 0) <= cards]
        if wrong:
            problem = f"{entry.name} cannot {wrong[0][0]} {wrong[0][1]} with {plural(cards, 'card')}"
            remarks.flag(entry.row, problem, counted=False)
        else:
            entries.append(entry)
    taken = sum(entry.tricks or 0 for entry in entries)
    unknown = [e for e in entries if e.tricks is None]
    is_whole = len(entries) == len(group.names)
    rows = sorted({entry.row.number for entry in group.entries})
    where = f" in rows {listing(rows, 'and')}" if len(rows) > 1 else ""
    if taken > cards or (is_whole and not unknown and taken != cards):
        remarks.flag(group.row, f"the tricks{where} add up to {taken}, not {cards}", counted=True)
    elif is_whole and len(unknown) == 1 and unknown[0].bid == cards - taken:
        remarks.flag(
            unknown[0].row, f"the others' tricks leave {unknown[0].name} exactly the bid, not a miss", counted=True
        )
    elif is_whole and len(unknown) == 1:
        return [replace(entry, tricks=cards - taken) if entry is unknown[0] else entry for entry in entries]
    return entries


def _check_hook(hands: list[Hand], rules: OhHell, remarks: Remarks) -> None:
    even = [
        hand
        for hand in hands
        if is_hooked(rules, hand.cards)
        and len(bids := {entry.seat: entry.bid for entry in hand.entries if entry.bid is not None}) == hand.players
        and is_barred(rules, hand.cards, sum(bids.values()) - bids[hand.players - 1], bids[hand.players - 1])
    ]
    hook, key, reach = ("over-hook", "over_hook", "no more than ") if rules.over_hook else ("hook", "hook", "")
    if len(even) > max(_MOST_HOOKS_FLAGGED, len(hands) // 20):
        remarks.notes.append(
            f"The bids add up to {reach}the tricks in {len(even)} hands. If you play without the {hook}, set {key}=off."
        )
        return
    for hand in even:
        last = max(hand.entries, key=lambda entry: entry.seat or 0)
        remarks.flag(
            last.row,
            f"the bids add up to {reach}the {plural(hand.cards, 'trick')}, which the {hook} bars",
            counted=True,
        )
