"""A bidder's own idea for the exchange, which may leave part of it open."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ..errors import InputError, plural
from ..inputs.cards import Cards
from .cards import read_cards
from .nest import can_put_back, discard_choices
from .rules import Rook, in_order, read_trump, trump_choices


class Idea(NamedTuple):
    trump: str | None = None
    discards: Sequence[str] = ()
    keep: Sequence[str] = ()

    def allows(self, trump: str, discards: Sequence[str]) -> bool:
        return self.trump in (None, trump) and set(self.discards) <= set(discards) and not {*self.keep} & {*discards}

    def choices(self, rules: Rook, hand: Sequence[str]) -> Iterator[tuple[str, list[str], list[str]]]:
        """Each colour that is open to it, with the cards that must go and those from which the rest are chosen."""
        for trump in [self.trump] if self.trump else trump_choices(rules):
            forced, free = discard_choices(rules, hand, trump)
            going = forced + [card for card in free if card in self.discards]
            left = [card for card in free if card not in (*going, *self.keep)]
            if self.allows(trump, going) and can_put_back(rules, hand, going, left, trump):
                yield trump, going, left


ANYTHING = Idea()


def read_idea(
    rules: Rook, hand: Sequence[str], trump: object, discards: Cards | None, keep: Cards | None
) -> Idea | None:
    going = read_cards(discards, "the discards")
    staying = read_cards(keep, "the cards to keep")
    if strays := [card for card in going + staying if card not in hand]:
        raise InputError(f"{strays[0]} is not in the hand.")
    if both := [card for card in going if card in staying]:
        raise InputError(f"{both[0]} cannot be both put back and kept.")
    if len(going) > rules.nest_size:
        raise InputError(f"Put back {plural(rules.nest_size, 'card')} at most, not {len(going)}.")
    if len(staying) > rules.hand_size:
        raise InputError(f"Keep {plural(rules.hand_size, 'card')} at most, not {len(staying)}.")
    if trump is None and not going and not staying:
        return None
    idea = Idea(None if trump is None else read_trump(rules, trump), in_order(rules, going), in_order(rules, staying))
    if not any(idea.choices(rules, hand)):
        limit = (
            "bury no counter while another card could go" if not rules.bury_counters else "limit the counters buried"
        )
        raise InputError(f"No legal exchange fits that: these rules {limit}.")
    return idea
