"""The standings before each hand of a record, where its hands make up a game."""

from collections.abc import Callable, Sequence
from itertools import groupby
from typing import Any

from ...sims.core.record import RecordedHand
from ...sims.core.rules import Rules
from ...sims.records.reading import Entry, GameRecord

Standings = dict[str, Any]  # `scores` and `hands_left`, as a position takes them; empty where they are not known
Before = Callable[[Any, RecordedHand, Sequence[RecordedHand], list[float]], Standings | None]  # the game's own part


def standings_of(record: GameRecord, before: Before) -> list[Standings]:
    games = (list(entries) for _, entries in groupby(record.entries, lambda entry: entry.game))
    return [each for entries in games for each in _through(record.rules, entries, before)]


def _through(rules: Rules, entries: Sequence[Entry], before: Before) -> list[Standings]:
    """A lone hand has none, nor has any after a gap. Hands that no game could have in that order have none at all."""
    totals = dict.fromkeys(entries[0].seating, 0.0)
    found: list[Standings] = []
    for entry in entries if len(entries) > 1 else ():
        if entry.number != len(found) + 1:
            break
        earlier = [each.hand for each in entries[: len(found)]]
        scores = [totals[person] for person in entry.seating]
        standings = before(rules, entry.hand, earlier, scores)
        if standings is None:
            found = []
            break
        found.append(standings)
        for person, total, score in zip(entry.seating, standings["scores"], entry.hand.scores, strict=True):
            totals[person] = round(total + score, 3)
    return found + [{}] * (len(entries) - len(found))
