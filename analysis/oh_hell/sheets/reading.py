"""The hands of an Oh Hell score sheet: read, seated, worked out and checked against the rules."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby

from ....sims.errors import listing, plural, quote
from ....sims.oh_hell.rules import TURN_UP, OhHell, multiple
from ...sheets.lines import Lines
from ...sheets.marks import Marks
from ...sheets.remarks import Remarks
from ...sheets.values import folded, words
from . import checks, pairs, scores, sizes
from .checks import Hand
from .entries import Group, groups_of
from .hands import hands_written


def hands_in(lines: Lines, rules: OhHell, remarks: Remarks) -> list[Hand]:
    play = pairs.spread(lines.play, remarks)
    groups = groups_of(hands_written(play, remarks), Marks(play, remarks), remarks)
    groups = sizes.with_sizes(groups, rules, remarks)
    if groups and groups[0].game == groups[-1].game and not play[0].header.has("game"):
        groups = sizes.split_where_repeated(groups, remarks)
    groups = [group for each in groups if (group := checks.possible(each, remarks)).entries]
    games = [scores.with_blanks(list(game)) for _, game in groupby(groups, lambda group: group.game)]
    hands = [hand for game in games for hand in _seated(game, rules, remarks)]
    hands = [checks.added_up(hand, remarks) for hand in scores.read(hands, lines, rules, remarks)]
    checks.check_hook(hands, rules, remarks)
    if unknown := sum(len(hand.multiples) > 1 for hand in hands):
        remarks.notes.append(
            f"Scores double when {rules.doubled_suit} are trumps, and the sheet does not give the trumps of "
            f"{plural(unknown, 'hand')}. Add a column headed Trumps."
        )
    return [hand for hand in hands if hand.entries]


def _seated(game: list[Group], rules: OhHell, remarks: Remarks) -> Iterator[Hand]:
    """Without a dealer or seats, rows that change their order are in bidding order. Otherwise the deal rotates."""
    is_in_order = len({tuple(group.names) for group in game}) > len({frozenset(group.names) for group in game})
    usual = Counter(frozenset(group.names) for group in game).most_common(1)
    for number, group in enumerate(game):
        names = group.names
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
        seated = [replace(each, seat=names.index(each.name)) for each in group.entries]
        yield Hand(group.game, group.cards, len(names), seated, _multiples(rules, group.trump, number))


def _multiples(rules: OhHell, trump: str | None, number: int) -> tuple[int, ...]:
    """Where the sheet names no trumps, the rules may fix those of the game's hand of this number."""
    if rules.doubled_suit == "none":
        return (1,)
    trump = trump or rules.rounds[number % len(rules.rounds)].trumps
    return (1, 2) if trump == TURN_UP else (multiple(rules, trump),)
