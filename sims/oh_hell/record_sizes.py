"""How many cards were dealt in a recorded hand of Oh Hell. Its plays alone may not tell, if it stops early."""

import re
from collections.abc import Sequence

from ..core.record import RecordedHand, Section
from ..errors import plural
from .rules import OhHell, deck_of


def size_of(
    rules: OhHell, section: Section, holdings: Sequence[list[str] | None], plays: int, before: RecordedHand | None
) -> int:
    """Nothing for a last hand that is plainly unfinished, but does not tell its size."""
    if given := next((len(held) for held in holdings if held), 0):
        return given
    tricks = -(-plays // rules.players)
    if not section.is_last:
        return tricks
    due = _scheduled(rules, section.number)
    if tricks == due or (tricks < due and _keeps_to_schedule(rules, section, before)):
        return due
    bids = [int(bid) for bid in re.findall(r"\b[0-9][0-9]?\b", section.get("bids").text)]
    has_more_tricks = any(tricks < bid <= most_cards(rules) for bid in bids)
    return 0 if has_more_tricks or plays % rules.players else tricks


def most_cards(rules: OhHell) -> int:
    return len(deck_of(rules)) // rules.players


def doubt_about(rules: OhHell, section: Section, cards: int, before: RecordedHand | None) -> str:
    """For a hand whose size was told from its plays alone."""
    due = _scheduled(rules, section.number)
    may_be_short = section.is_last or cards == due - 1 or _keeps_to_schedule(rules, section, before)
    if cards >= due or not may_be_short:
        return ""
    mend = "If it stopped early, give any player's cards" if section.is_last else "If a trick is missing, add it"
    return f"It is read as a whole hand of {plural(cards, 'card')}, though the schedule has {due} there. {mend}."


def _scheduled(rules: OhHell, number: int) -> int:
    """Nothing past the end of a schedule that does not repeat."""
    rounds = rules.rounds
    return rounds[(number - 1) % len(rounds)].cards if number <= len(rounds) or rules.target != "none" else 0


def _keeps_to_schedule(rules: OhHell, section: Section, before: RecordedHand | None) -> bool:
    return before is not None and before.round.cards == _scheduled(rules, section.number - 1)
