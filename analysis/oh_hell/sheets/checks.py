"""What cannot be right in a hand of Oh Hell. A row with a score of its own keeps that, whatever else is wrong."""

from dataclasses import replace
from typing import NamedTuple

from ....sims.errors import listing, plural
from ....sims.oh_hell.rules import OhHell
from ....sims.oh_hell.seats import is_barred, is_hooked
from ...sheets.outcomes import MOST_PLAYERS
from ...sheets.remarks import Remarks, some_of
from .entries import Entry, Group

MOST_CARDS = 52
_MOST_HOOKS_FLAGGED = 2


class Hand(NamedTuple):
    game: str
    cards: int | None
    players: int
    entries: list[Entry]  # those that can be counted, each with its seat
    multiples: tuple[int, ...]  # of the score table: more than one where the sheet does not say which


def possible(group: Group, remarks: Remarks) -> Group:
    """Without what no table could have played."""
    players = len(group.names)
    is_scored = any(entry.is_scored for entry in group.entries)
    if players > MOST_PLAYERS or (players < 2 and not is_scored):
        problem = f"its hand has {plural(players, 'player')}, {some_of(group.names)}"
        limit = f", and the limit is {MOST_PLAYERS}" if players > 1 else ""
        remarks.flag(group.row, f"{problem}{limit}. Is a row repeated or misnumbered?", counted=False)
        return group._replace(entries=[])
    if group.cards is not None and not 1 <= group.cards <= MOST_CARDS:
        remarks.flag(group.row, f"a hand has 1 to {MOST_CARDS} cards, not {group.cards}", counted=True)
        group = group._replace(cards=None)
    elif group.cards is None and group.entries and group.entries[0].line.header.has("cards"):
        remarks.flag(group.row, "its number of cards is missing, or is no whole number", counted=True)
    entries = []
    for entry in group.entries:
        counts = ("bid", entry.bid), ("take", entry.tricks)
        if wrong := [f"{verb} {n}" for verb, n in counts if not 0 <= (n or 0) <= (group.cards or MOST_CARDS)]:
            size = f" with {plural(group.cards, 'card')}" if group.cards else ""
            remarks.flag(entry.row, f"{entry.name} cannot {wrong[0]}{size}", counted=entry.is_scored)
            entry = entry.without_result()
        if not wrong or entry.is_scored:
            entries.append(entry)
    return group._replace(entries=entries)


def added_up(hand: Hand, remarks: Remarks) -> Hand:
    """The tricks must come to the cards, so one player's can be told from the others'."""
    entries = []
    for entry in hand.entries:
        if entry.is_made is None and entry.score is None:
            remarks.flag(entry.row, f"{entry.name} has no {'result' if entry.tricks is None else 'bid'}", counted=False)
        else:
            entries.append(entry)
    hand = hand._replace(entries=entries)
    if hand.cards is None or not entries:
        return hand
    taken = sum(entry.tricks or 0 for entry in entries)
    unknown = [entry for entry in entries if entry.tricks is None]
    is_whole = len(entries) == hand.players > 1
    if taken > hand.cards or (is_whole and not unknown and taken != hand.cards):
        rows = sorted({entry.row.number for entry in entries})
        where = f" in rows {listing(rows, 'and')}" if len(rows) > 1 else ""
        remarks.flag(entries[0].row, f"the tricks{where} add up to {taken}, not {hand.cards}", counted=True)
    elif is_whole and len(unknown) == 1:
        last = unknown[0]
        left = hand.cards - taken
        if last.bid == left and last.is_made is False:
            remarks.flag(last.row, f"the others' tricks leave {last.name} exactly the bid, not a miss", counted=True)
        else:
            is_made = last.is_made if last.bid is None else last.bid == left
            found = replace(last, tricks=left, is_made=is_made)
            return hand._replace(entries=[found if entry is last else entry for entry in entries])
    return hand


def check_hook(hands: list[Hand], rules: OhHell, remarks: Remarks) -> None:
    even = [
        hand
        for hand in hands
        if hand.cards
        and is_hooked(rules, hand.cards)
        and len(bids := {entry.seat: entry.bid for entry in hand.entries if entry.bid is not None}) == hand.players > 1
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
            f"the bids add up to {reach}the {plural(hand.cards or 0, 'trick')}, which the {hook} bars",
            counted=True,
        )
