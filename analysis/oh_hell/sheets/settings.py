"""The table and the round at which the engine plays a sheet's hand, where it can seat them."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import groupby

from ....sims.core.rules import Round
from ....sims.errors import InputError
from ....sims.oh_hell.rules import MOST_HANDS, MOST_PLAYERS, OhHell, deck_of
from .checks import Hand

Setting = tuple[OhHell, Round]


def settings_of(hands: list[Hand], rules: OhHell) -> Iterator[Setting | None]:
    """Trumps follow the rules, through the sheet's own schedule."""
    for _, each in groupby(hands, lambda hand: hand.game):
        game = list(each)
        for start in range(0, len(game), MOST_HANDS):
            some = game[start : start + MOST_HANDS]
            sizes = tuple(hand.cards or 1 for hand in some)
            for place, hand in enumerate(some):
                can_seat = 2 <= hand.players <= MOST_PLAYERS and hand.cards
                rounds = _rounds(rules, hand.players, sizes) if can_seat else None
                yield rounds[place] if rounds else None


@lru_cache(maxsize=1024)
def _rounds(rules: OhHell, players: int, sizes: tuple[int, ...]) -> list[Setting | None] | None:
    largest = min(max(sizes), len(deck_of(rules, players)) // players)
    try:
        rounds = _at_table(rules, players, tuple(min(size, largest) for size in sizes)).rounds
        return [
            (_at_table(rules, players, tuple(sorted({size, largest}))), round_) if size <= largest else None
            for size, round_ in zip(sizes, rounds, strict=True)
        ]
    except InputError:  # these rules are for a smaller table
        return None


@lru_cache(maxsize=4096)
def _at_table(rules: OhHell, players: int, schedule: tuple[int, ...]) -> OhHell:
    return rules.replace(players=players, schedule=schedule)
