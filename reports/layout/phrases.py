"""How tables, seats and scores are named, in the terminal and on a page alike."""

from collections.abc import Sequence

from ...analysis.results import Advice, Simulated
from ...analysis.reviews.results import Review
from ...sims.core.rules import Rules
from ...sims.games import game_of
from ...sims.players.player import Player


def table_of(players: Sequence[Player]) -> str:
    names = [player.name for player in players]
    return f"{names[0]} in every seat" if len(set(names)) == 1 else ", ".join(names)


def source(result: Simulated) -> str:
    names = [player.name for player in result.players]
    seated = table_of(result.players)
    if isinstance(result, Advice):
        own = names.pop(result.seat)
        if len(set(names)) == 1 and own not in names:
            seated = f"{own} in your seat, and {names[0]} in the {'others' if names[1:] else 'other'}"
    elif isinstance(result, Review) and result.follows_chooser:
        seated = f"{names[0]} for whoever is choosing, among {', '.join(dict.fromkeys(names[1:]))}"
    return f"Rules: {result.rules}. Players: {seated}. Seed {result.seed}."


def seat_name(seat: int, rules: Rules) -> str:
    """Such as "2nd to bid", or "4th (dealer)"."""
    is_dealer = seat == game_of(rules).dealer(rules) % rules.players
    return f"{ordinal(seat)} {'(dealer)' if is_dealer else 'to bid'}"


def seat_in_words(seat: int, rules: Rules, players: int | None = None) -> str:
    """At the rules' own table, or at one of so many players."""
    is_dealer = seat == game_of(rules).dealer(rules) % (players or rules.players)
    return "Dealer" if is_dealer else ordinal(seat)


def ordinal(place: int) -> str:
    """For a seat or a person, counted from 0."""
    return f"{place + 1}{('st', 'nd', 'rd', 'th')[min(place, 3)]}"


def has_partners(rules: Rules) -> bool:
    return game_of(rules).has_partners(rules)


def low_wins(rules: Rules) -> bool:
    return game_of(rules).sign(rules) < 0


def score_heading(rules: Rules) -> str:
    if has_partners(rules):
        return "Margin"
    return "Score (low wins)" if low_wins(rules) else "Score"
