"""A game's standings, as they travel between the page and the server."""

from typing import Any

from ...sims.core.rules import Rules
from ...sims.core.scorecard import Scorecard
from ...sims.errors import InputError
from ...sims.games import game_of
from ...sims.inputs import typed
from .requests import Request

STANDINGS = "scores", "hands_left", "cards"
_MOST_POINTS = 10**9
_MOST_HANDS = 500


def joined(rules: Rules, given: Request) -> Scorecard[Any]:
    """From a request's standings, with person 0 in seat 0."""
    game = game_of(rules)
    card = game.scorecard(rules, game.dealer(rules) % rules.players)
    listed = typed.items(given.get("scores"), "the totals")
    if len(listed) not in (0, len(card.totals), rules.players):
        whose = "side" if game.has_partners(rules) else "player"
        raise InputError(f"Give {len(card.totals)} totals, one for each {whose} in bidding order, not {len(listed)}.")
    scores = [typed.real_number(each, "a total", -_MOST_POINTS, _MOST_POINTS) for each in listed]
    left = _count(given.get("hands_left"), "the hands left")
    cards = _count(given.get("cards"), "the number of cards") if card.round else None
    card.join([round(score) for score in scores] if game.unit == 1 else scores, left, cards)
    return card


def _count(given: object, what: str) -> int | None:
    return None if given is None else typed.whole_number(given, what, 0, _MOST_HANDS)


def standings_of(card: Scorecard[Any]) -> Request:
    """Before the card's next hand, as `joined` takes them. And for each person, which of those totals is theirs."""
    sides = card.sides_by_seat
    standings = None if card.winners else {"cards": card.round and card.round.cards, **card.standings()}
    return {"standings": standings, "sides": [sides.index(person % len(sides)) for person in range(card.rules.players)]}
