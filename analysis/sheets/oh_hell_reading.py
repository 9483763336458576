"""An Oh Hell score sheet as hands, in either layout: a row for each player and hand, or a row for each hand."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import groupby, pairwise
from typing import NamedTuple

from ...sims import typed
from ...sims.errors import InputError, listing, plural, quote
from ...sims.oh_hell.cards import DECK
from ...sims.oh_hell.rules import MOST_PLAYERS, OhHell, is_hooked
from .cells import Row
from .columns import COMMON, Flags, Header, Layout, Line, is_verdict, number_in, spellings, words

_RESULTS = spellings(
    bid="bids, call, called, calls, tricks bid, bid tricks, contract, prediction, predicted, guess, estimate, "
    "declared, bud, bod",
    tricks="trick, tricks won, tricks taken, tricks made, won, taken, took, got, actual, actual tricks, wins, "
    "stick, slagen",
    score="scores, points, pts, total, running total, total score, poäng",
) | {name: role for name, role in COMMON.items() if role in ("made", "missed")}
_PLAIN = (
    COMMON
    | _RESULTS
    | spellings(
        cards="card, cards dealt, dealt, hand size, size, cards each, cards in hand, cards per player, kort, kaarten",
        player="players, name, names, player name, who, person, spelare, speler, namn",
        dealer="dealt by, is dealer",
        seat="position, bid order, order",
    )
)


def _is_complete(header: Header) -> bool:
    owners = [""] if header.has("player") else [owner for role, owner in header.columns if role != "name" and owner]
    return any((role, owner) in header.columns for owner in owners for role in ("tricks", "made", "missed"))


LAYOUT = Layout(
    _PLAIN, _RESULTS, _is_complete, "hand, cards, player, bid, tricks; or hand, cards, NAME bid, NAME tricks"
)
_MOST_HOOKS_FLAGGED = 2


@dataclass(frozen=True)
class Entry:
    """One player's part in one hand."""

    row: Row
    name: str
    bid: int | None
    tricks: int | None
    is_made: bool | None
    score: float | None  # as the sheet has it
    seat: int | None


class Hand(NamedTuple):
    game: str
    cards: int
    players: int
    entries: list[Entry]  # those that can be counted, each with its seat


class _Group(NamedTuple):
    """A hand, before it is checked."""

    game: str
    label: str
    cards: int | None
    dealer: str
    names: list[str]
    entries: list[Entry]
    row: Row


def hands_in(lines: list[Line], rules: OhHell, flags: Flags, notes: list[str]) -> list[Hand]:
    groups = _with_sizes(_grouped(lines, flags), rules, notes)
    hands = [
        hand
        for _, game in groupby(groups, lambda group: group.game)
        for hand in _seated([each for each in game if _is_possible(each, flags)], flags, notes)
    ]
    _check_hook(hands, rules, flags, notes)
    return hands


def _grouped(lines: list[Line], flags: Flags) -> list[_Group]:
    names, seen, groups = dict[str, str](), Counter[tuple[object, ...]](), dict[tuple[object, ...], _Group]()
    counts_tricks, is_counter = _made_counts_tricks(lines), _hands_are_numbered(lines)
    game = label = size = ""
    for line in lines:
        is_long = line.header.has("player")
        owners = (
            [""]
            if is_long
            else [
                o
                for o in line.header.owners
                if any((r, o) in line.header.columns for r in ("bid", "tricks", "made", "missed"))
            ]
        )
        if not any(line.cell(role, owner) for owner in owners for role in ("bid", "tricks", "made", "missed")):
            continue  # ruled beforehand, and never played
        if line.header.has("hand", "cards") and not (line.cell("hand") or line.cell("cards") or line.cell("player")):
            flags.add(line.row, "it names no hand, so it was taken for a row of totals", counted=False)
            continue
        # A blank cell repeats the one above, as merged cells do.
        game, size = (
            _label(line.cell("game")) or game,
            line.cell("cards") or (size if is_long and not line.cell("hand") else ""),
        )
        label = _label(line.cell("hand")) or label * is_long
        for owner in owners:
            try:
                name = typed.name(owner or line.cell("player"))
            except InputError as error:
                flags.add(line.row, f"its player cannot be read. {error}".rstrip("."), counted=False)
                continue
            if owner and not any(line.cell(role, owner) for role in ("bid", "tricks", "made", "missed")):
                continue  # not at the table
            name = names.setdefault(typed.folded(name), name)
            place = (line.part * (not line.header.has("game")), game, label)
            seen[place, name] += 1
            again = seen[place, name] if is_long or is_counter else line.row.number
            title = game or f"{line.part}.{again if is_counter else 1}"
            group = groups.setdefault((place, again), _Group(title, label, None, "", [], [], line.row))
            groups[place, again] = _added(group, line, owner, name, size, counts_tricks, flags)
    games = list(dict.fromkeys(group.game for group in groups.values()))
    titles = {each: each if lines[0].header.has("game") else str(number) for number, each in enumerate(games, 1)}
    places = {each: number for number, each in enumerate(games)}
    ordered = sorted(
        groups.values(), key=lambda each: (places[each.game], number_in(each.label) or 0 if is_counter else 0)
    )
    return [group._replace(game=titles[group.game]) for group in ordered]


def _label(cell: str) -> str:
    return cell if (number := number_in(cell)) is None else f"{number:.10g}"


def _added(group: _Group, line: Line, owner: str, name: str, size: str, counts_tricks: bool, flags: Flags) -> _Group:
    group.names.append(name)
    dealer = line.cell("dealer")
    if dealer and not owner and typed.folded(dealer) in ("x", "*", "d", "dealer", "1", "y", "yes", "true"):
        group = group._replace(dealer=name)
    elif dealer and not is_verdict(dealer) and number_in(dealer) != 0:
        group = group._replace(dealer=dealer)
    try:
        if size and ((cards := number_in(size)) is None or not cards.is_integer()):
            raise InputError(f"the number of cards is {quote(size)}, which is no whole number")
        if size and group.cards not in (None, cards):
            raise InputError(f"it has {size} cards, but row {group.row.number} of the same hand has {group.cards}")
        group = group._replace(cards=int(cards or 0)) if size else group
        group.entries.append(_entry(line, owner, name, counts_tricks))
    except InputError as error:
        flags.add(line.row, str(error), counted=False)
    return group


def _entry(line: Line, owner: str, name: str, counts_tricks: bool) -> Entry:
    columns = dict(line.header.columns)
    if is_verdict(line.cell("tricks", owner)):
        columns["made", owner] = columns.pop(("tricks", owner))
    elif counts_tricks and ("made", owner) in columns and ("tricks", owner) not in columns:
        columns["tricks", owner] = columns.pop(("made", owner))
    line = line._replace(header=line.header._replace(columns=columns))
    bid, tricks, is_made = line.whole("bid", owner), line.whole("tricks", owner), line.is_made(owner)
    if is_made is None and tricks is None and ("missed", owner) in columns and ("made", owner) not in columns:
        is_made = True  # such a column marks only the misses
    if bid is not None and tricks is not None:
        if is_made not in (None, bid == tricks):
            raise InputError(f"{name} bid {bid} and took {tricks}, but is marked as {'made' if is_made else 'missed'}")
        is_made = bid == tricks
    if is_made is None:
        raise InputError(f"{name} has no {'bid' if tricks is not None else 'result'}")
    if is_made:
        bid = tricks = bid if tricks is None else tricks
    return Entry(line.row, name, bid, tricks, is_made, number_in(line.cell("score", owner)), line.whole("seat"))


def _made_counts_tricks(lines: list[Line]) -> bool:
    """`Bid` and `Made` often head two numbers. With nothing but 0 and 1 under `Made`, the hand sizes must tell."""
    cells = [(line, line.cell(*column)) for line in lines for column in line.header.columns if column[0] == "made"]
    numbers = [number_in(cell) for _, cell in cells if cell]
    if not numbers or None in numbers[: len(numbers) // 2 + 1]:
        return False
    if any(number and number > 1 for number in numbers):
        return True
    if all(number_in(line.cell("cards")) == 1 for line, _ in cells):
        raise InputError(
            "With one card a hand, 0 and 1 under Made could be tricks, or missed and made. Head it Tricks, or write "
            "yes and no."
        )
    return False


def _hands_are_numbered(lines: list[Line]) -> bool:
    """As opposed to being named by their size, which goes up and down."""
    numbers = [number for number, _ in groupby(number_in(line.cell("hand")) for line in lines if line.cell("hand"))]
    if not numbers or None in numbers:
        return False
    sizes = [(number_in(line.cell("hand")), number_in(line.cell("cards"))) for line in lines if line.cell("cards")]
    falls = sum(after == (before or 0) - 1 and after != 1 for before, after in pairwise(numbers))
    return any(hand != cards for hand, cards in sizes) or not falls


def _with_sizes(groups: list[_Group], rules: OhHell, notes: list[str]) -> list[_Group]:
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
            notes.append(f"The sheet has no column of cards. The hand sizes are from {source}.")
            break
    return [group._replace(cards=size) for group, size in zip(groups, sizes, strict=True)]


def _is_possible(group: _Group, flags: Flags) -> bool:
    players, cards = len(group.names), group.cards
    if not 2 <= players <= MOST_PLAYERS:
        problem = (
            f"its hand has {plural(players, 'player')}, {listing(group.names[:9], 'and')}. Is a row repeated "
            "or misnumbered?"
        )
    elif cards is None:
        problem = "its number of cards is missing"
    elif not 1 <= cards <= len(DECK) // players:
        problem = f"{players} players cannot each be dealt {plural(cards, 'card')}"
    else:
        return True
    flags.add(group.row, problem, counted=False)
    return False


def _seated(game: list[_Group], flags: Flags, notes: list[str]) -> Iterator[Hand]:
    """Without a dealer or seats, rows that change their order are in bidding order. Otherwise the deal rotates."""
    is_in_order = len({tuple(group.names) for group in game}) > len({frozenset(group.names) for group in game})
    usual = Counter(frozenset(group.names) for group in game).most_common(1)
    for number, group in enumerate(game):
        names, cards, folded = group.names, group.cards or 0, [*map(typed.folded, group.names)]
        if len(game) > 2 and usual[0][1] > 2 and (absent := usual[0][0] - set(names)):
            flags.add(group.row, f"its hand lacks {listing(sorted(absent), 'and')}", counted=True)
        stated = sorted(group.entries, key=lambda entry: entry.seat or 0)
        if len({entry.seat for entry in stated} - {None}) == len(names):
            names = [entry.name for entry in stated]
        elif typed.folded(group.dealer) in folded:
            first = folded.index(typed.folded(group.dealer)) + 1
            names = names[first:] + names[:first]
        elif not is_in_order:
            names = names[number % len(names) :] + names[: number % len(names)]
            notes.append("Where no dealer is named, the first player is taken to bid first, and the deal to rotate.")
        if group.dealer and typed.folded(group.dealer) not in folded and words(group.dealer):
            flags.add(group.row, f"the dealer, {quote(group.dealer)}, is not among its players", counted=True)
        entries = _checked(group, cards, flags)
        yield Hand(group.game, cards, len(names), [replace(each, seat=names.index(each.name)) for each in entries])


def _checked(group: _Group, cards: int, flags: Flags) -> list[Entry]:
    entries = []
    for entry in group.entries:
        wrong = [(verb, n) for verb, n in (("bid", entry.bid), ("take", entry.tricks)) if not 0 <= (n or 0) <= cards]
        if wrong:
            problem = f"{entry.name} cannot {wrong[0][0]} {wrong[0][1]} with {plural(cards, 'card')}"
            flags.add(entry.row, problem, counted=False)
        else:
            entries.append(entry)
    taken, unknown = sum(entry.tricks or 0 for entry in entries), [e for e in entries if e.tricks is None]
    is_whole, rows = len(entries) == len(group.names), sorted({entry.row.number for entry in group.entries})
    where = f" in rows {listing(rows, 'and')}" * (len(rows) > 1)
    if taken > cards or (is_whole and not unknown and taken != cards):
        flags.add(group.row, f"the tricks{where} add up to {taken}, not {cards}", counted=True)
    elif is_whole and len(unknown) == 1 and unknown[0].bid == cards - taken:
        flags.add(
            unknown[0].row, f"the others' tricks leave {unknown[0].name} exactly the bid, not a miss", counted=True
        )
    elif is_whole and len(unknown) == 1:
        return [replace(entry, tricks=cards - taken) if entry is unknown[0] else entry for entry in entries]
    return entries


def _check_hook(hands: list[Hand], rules: OhHell, flags: Flags, notes: list[str]) -> None:
    even = [
        hand
        for hand in hands
        if is_hooked(rules, hand.cards)
        and len(bids := [entry.bid for entry in hand.entries if entry.bid is not None]) == hand.players
        and sum(bids) == hand.cards
    ]
    if len(even) > max(_MOST_HOOKS_FLAGGED, len(hands) // 20):
        notes.append(
            f"The bids add up to the tricks in {len(even)} hands. If you play without the hook, --set hook=off."
        )
        return
    for hand in even:
        dealer = max(hand.entries, key=lambda entry: entry.seat or 0)
        flags.add(
            dealer.row, f"the bids add up to the {plural(hand.cards, 'trick')}, which the hook bars", counted=True
        )
