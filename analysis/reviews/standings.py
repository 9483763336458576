"""How each game of a record stood before each of its hands, and at the end."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import Any

from ...sims.core.record import RecordedHand
from ...sims.core.rules import Rules
from ...sims.core.scorecard import Scorecard
from ...sims.games import game_of
from ...sims.records.reading import Entry, GameRecord

Standings = dict[str, Any]  # `scores` and `hands_left`, as a position takes them; empty where they are not known
OVER, UNFINISHED, NO_GAME = "over", "unfinished", "no-game"


def standings_before(card: Scorecard[Any], hand: RecordedHand) -> Standings | None:
    """None if the card's game could not go on with this hand."""
    is_of_another_size = card.round is not None and hand.round.cards not in (0, card.round.cards)
    if card.winners or is_of_another_size:
        return None
    scores = [card.totals[person % len(card.totals)] for person in card.seating]
    return {"scores": scores} if card.hands_left is None else {"scores": scores, "hands_left": card.hands_left}


def standings_of(record: GameRecord) -> list[Standings]:
    """A lone hand has none, nor has any after a gap. Hands that no game could have in that order have none at all."""
    every: list[Standings] = []
    for entries in _games(record):
        found = _scored(record.rules, entries)[1] if len(entries) > 1 else []
        every += found + [{}] * (len(entries) - len(found))
    return every


def outcomes(record: GameRecord) -> Iterator[dict[str, Any]]:
    """A row for each side of each game. Where the hands make no game, a total is the sum of their scores."""
    game = game_of(record.rules)
    sides = game.sides(record.rules)
    for entries in _games(record):
        card, found = _scored(record.rules, entries)
        finished = [entry for entry in entries if not entry.hand.stop]
        is_game = len(found) == len(entries)
        totals = card.totals if is_game else [_sum(finished, side) for side in range(sides)]
        state = NO_GAME if not is_game else OVER if card.winners else UNFINISHED
        best = max(totals, key=lambda total: game.sign(record.rules) * total)
        leaders = card.winners if state == OVER else [side for side in range(sides) if totals[side] == best]
        for side, total in enumerate(totals):
            yield {
                **{"game": entries[0].game, "hands": len(finished), "state": state},
                **{"name": " and ".join(record.names[side::sides]), "total": total, "is_first": side in leaders},
            }


def _games(record: GameRecord) -> Iterator[list[Entry]]:
    return (list(entries) for _, entries in groupby(record.entries, lambda entry: entry.game))


def _scored(rules: Rules, entries: Sequence[Entry]) -> tuple[Scorecard[Any], list[Standings]]:
    """The card as far as the hands follow one another, and the standings before each of those."""
    game = game_of(rules)
    card = game.scorecard(rules, 0)
    found: list[Standings] = []
    for entry in entries:
        if entry.number != len(found) + 1:
            break
        card.dealer = entry.seating[game.dealer(rules)]
        standings = standings_before(card, entry.hand)
        if standings is None:
            return card, []
        found.append(standings)
        if not entry.hand.stop:
            card.add(entry.hand.result)
    return card, found


def _sum(entries: Sequence[Entry], person: int) -> float:
    return round(sum(entry.hand.scores[entry.seating.index(person)] for entry in entries), 3)
