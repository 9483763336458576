"""Follow a hand as it is tapped out: what must be entered next, and which advice fits the moment.

A position here is what one seat has entered so far. Its lists are filled in a fixed order, so the last tap is known.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from ...reports.layout.phrases import seat_in_words
from ...sims.core.rules import Rules
from ...sims.core.tricks import Tricks
from ...sims.errors import InputError, plural
from ...sims.games import game_of
from ...sims.inputs import typed

Entered = dict[str, list[str]]


class Step(NamedTuple):
    wanted: str | None  # the list that the next tap goes to
    prompt: str
    choices: list[str]
    held: list[str]
    state: Sequence[str] = ()  # how the hand stands, in a few lines
    advice: dict[str, Any] | None = None  # its route, and the position as that takes it


class GamePage(ABC):
    """What the page needs of a game."""

    lists: Sequence[str]  # in the order that they are filled
    rare_lists: Sequence[str] = ()  # those of them that only some rules have

    @abstractmethod
    def step(self, rules: Any, seat: int, cards: object, entered: Entered) -> Step: ...

    @abstractmethod
    def read(self, wanted: str, text: str) -> list[str]:
        """The cards, or the trumps, that were typed."""

    @abstractmethod
    def warm_up(self) -> None:
        """Ask a small question, so that the engine is loaded or compiled."""

    def in_order(self, rules: Any) -> Sequence[str]:
        """The lists, where the rules have them filled in another order."""
        return self.lists

    def follow(self, rules: Rules, seat: object, cards: object, entered: Entered) -> Step:
        lists = self.in_order(rules)
        step = self.step(rules, typed.seat(seat, rules.players, game_of(rules).dealer(rules)) or 0, cards, entered)
        later = lists[lists.index(step.wanted) + 1 :] if step.wanted else ()
        if early := [name for name in later if entered[name]]:
            raise InputError(f"The {early[0]} cannot come yet. {step.prompt}")
        return step

    def with_typed(self, rules: Rules, seat: object, cards: object, entered: Entered, given: object) -> Entered:
        """With a tap, or a line of several, each going to the list that is then wanted."""
        if (wanted := self.follow(rules, seat, cards, entered).wanted) is None:
            raise InputError("The hand is over.")
        text = typed.plain_text(given, "an entry")
        found = [*map(typed.slug, typed.items(text, "the bids"))] if wanted == "bids" else self.read(wanted, text)
        return entered | {wanted: [*entered[wanted], *found]}

    def without_last(self, rules: Rules, entered: Entered) -> Entered:
        last = next((name for name in reversed(self.in_order(rules)) if entered[name]), "hand")
        return entered | {last: entered[last][:-1]}


PAGES: dict[str, GamePage] = {}


def at_most(entries: list[str], most: int, name: str) -> list[str]:
    if len(entries) > most:
        raise InputError(f"That is too many for the {name}, which takes {most}.")
    return entries


def namer(seat: int, rules: Rules) -> Callable[[int], str]:
    game = game_of(rules)

    def name(who: int) -> str:
        if who == seat:
            return "you"
        if (who - seat) % game.sides(rules) == 0:
            return "partner"
        return "the dealer" if who == game.dealer(rules) % rules.players else f"the {seat_in_words(who, rules)} player"

    return name


def replayed(tricks: Tricks, plays: list[str], seat: int, hand: list[str], aside: list[str], size: int) -> list[str]:
    """The cards still held."""
    held = list(hand)
    for card in at_most(plays, size * tricks.seats, "plays"):
        if tricks.turn == seat:
            tricks.checked(card, held)
            held.remove(card)
        elif card in held or card in aside:
            raise InputError(f"Nobody else can play {card}: {'you hold it' if card in held else 'it is out of play'}.")
        tricks.replay([card])
    return held


def playing(
    tricks: Tricks,
    seat: int,
    held: list[str],
    aside: list[str],
    size: int,
    name: Callable[[int], str],
    state: list[str],
    advice: dict[str, Any],
) -> Step:
    if len(tricks.winners) == size:
        return Step(None, f"The hand is over, after {plural(size, 'trick')}.", [], held, state)
    if trick := tricks.plays[len(tricks.winners) * tricks.seats :]:
        state = [*state, f"On the table: {', '.join(f'{name(who)} {card}' for who, card in trick)}."]
    verb = "play" if trick else "lead"
    if tricks.turn == seat:
        return Step("plays", f"Your {verb}.", tricks.legal(held), held, state, advice)
    known = {*held, *aside, *(card for _, card in tricks.plays), *tricks.ruled_out[tricks.turn]}
    return Step(
        "plays", f"What did {name(tricks.turn)} {verb}?", [c for c in tricks.deck if c not in known], held, state
    )
