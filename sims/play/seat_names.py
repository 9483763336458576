"""How advice speaks of the other people at the table."""

from ..core.rules import Rules
from ..games import game_of

_ORDINALS = "first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth"


def place_in_words(rules: Rules, seat: int) -> str:
    """Such as "the dealer", or "the second to bid"."""
    is_dealer = seat == game_of(rules).dealer(rules) % rules.players
    return "the dealer" if is_dealer else f"the {_ORDINALS[seat]} to bid"


def other_in_words(rules: Rules, own: int, seat: int) -> str:
    """As the player in seat `own` would say it."""
    sides = game_of(rules).sides(rules)
    if seat % sides == own % sides:
        return "your partner"
    if rules.players == 2:
        return "your opponent"
    places = {1: "on your left", rules.players - 1: "on your right", rules.players / 2: "opposite"}
    return f"the player {places.get((seat - own) % rules.players, f'who bids {_ORDINALS[seat]}')}"
