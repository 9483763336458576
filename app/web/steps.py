"""Follow a hand as it is tapped out: what must be entered next, and which advice fits the moment.

A position here is what one seat has entered so far. Its lists are filled in a fixed order, so the last tap is known.
"""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from ...sims.core.rules import Rules
from ...sims.core.tricks import Tricks
from ...sims.errors import InputError, plural
from ...sims.inputs import typed
from .fields import Answers
from .names import naming

Entered = dict[str, list[str]]


class Step(NamedTuple):
    wanted: str | None  # the list that the next tap goes to
    prompt: str
    choices: list[str]
    held: list[str]
    advice: dict[str, Any] | None = None  # its route, and the position as that takes it


@dataclass
class Scene:
    """One seat's view of a hand. It is filled in as the hand is followed."""

    rules: Any
    seat: int
    cards: object  # where hands differ in size
    names: Sequence[str]  # by seat, within a sentence
    state: list[str] = field(default_factory=list)  # how the hand stands, in a few lines
    facts: list[str] = field(default_factory=list)  # those of them that are about no one seat
    asides: list[str] = field(default_factory=list)  # what is seldom looked up
    said: dict[int, str] = field(default_factory=dict)  # by seat: its bid, and what it has toward that
    shown: dict[int, str] = field(default_factory=dict)  # by seat: a card that it holds up
    turn: int | None = None
    dealt: list[str] = field(default_factory=list)  # every card that the seat has held
    tricks: Tricks | None = None
    answers: Answers = field(default_factory=dict)  # for the score pad

    def note(self, fact: str) -> None:
        self.state.append(fact)
        self.facts.append(fact)

    def list_seats(self, heading: str, entries: Sequence[tuple[int, object]]) -> None:
        if entries:
            self.state.append(f"{heading}: {', '.join(f'{self.names[who]} {what}' for who, what in entries)}.")


class Steps(ABC):
    """How a hand of one game is tapped out."""

    lists: Sequence[str]  # in the order that they are filled
    rare_lists: Sequence[str] = ()  # those of them that only some rules have

    @abstractmethod
    def step(self, scene: Scene, entered: Entered) -> Step: ...

    @abstractmethod
    def read(self, wanted: str, text: str) -> list[str]:
        """The cards, or the trumps, that were typed."""

    @abstractmethod
    def entered_in(self, live: Any, seat: int) -> Entered:
        """What this seat would have tapped by now, of a hand that the server dealt."""

    @abstractmethod
    def most_held(self, rules: Any) -> int:
        """The most cards that a player ever holds."""

    @abstractmethod
    def warm_up(self) -> None:
        """Ask a small question, so that the engine is loaded or compiled."""

    def in_order(self, rules: Any) -> Sequence[str]:
        """The lists, where the rules have them filled in another order."""
        return self.lists

    def follow(self, scene: Scene, entered: Entered) -> Step:
        lists = self.in_order(scene.rules)
        with naming(scene.names):
            step = self.step(scene, entered)
        later = lists[lists.index(step.wanted) + 1 :] if step.wanted else ()
        if early := [name for name in later if entered[name]]:
            raise InputError(f"The {early[0]} cannot come yet. {step.prompt}")
        return step

    def with_typed(self, scene: Scene, entered: Entered, given: object) -> Entered:
        """With a tap, or a line of several, each going to the list that is then wanted."""
        if (wanted := self.follow(scene, entered).wanted) is None:
            raise InputError("The hand is over.")
        text = typed.plain_text(given, "an entry")
        found = [*map(typed.slug, typed.items(text, "the bids"))] if wanted == "bids" else self.read(wanted, text)
        return entered | {wanted: [*entered[wanted], *found]}

    def without_last(self, rules: Rules, entered: Entered) -> Entered:
        last = next((name for name in reversed(self.in_order(rules)) if entered[name]), "hand")
        return entered | {last: entered[last][:-1]}


def at_most(entries: list[str], most: int, name: str) -> list[str]:
    if len(entries) > most:
        raise InputError(f"That is too many for the {name}, which takes {most}.")
    return entries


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


def playing(scene: Scene, tricks: Tricks, held: list[str], aside: list[str], size: int, advice: dict[str, Any]) -> Step:
    scene.tricks = tricks
    if len(tricks.winners) == size:
        return Step(None, f"The hand is over, after {plural(size, 'trick')}.", [], held)
    scene.turn = tricks.turn
    scene.list_seats("On the table", tricks.plays[len(tricks.winners) * tricks.seats :])
    verb = "play" if tricks.trick else "lead"
    if tricks.turn == scene.seat:
        return Step("plays", f"Your {verb}.", tricks.legal(held), held, advice)
    known = {*held, *aside, *(card for _, card in tricks.plays), *tricks.ruled_out[tricks.turn]}
    unseen = [card for card in tricks.deck if card not in known]
    return Step("plays", f"What did {scene.names[tricks.turn]} {verb}?", unseen, held)
