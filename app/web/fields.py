"""A hand on the score pad: the few answers that its score follows from. Seats are in bidding order."""

import re
from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from ...sims.core.rules import Round, Rules
from ...sims.errors import InputError, listing, quote
from ...sims.inputs import typed

Answers = dict[str, str]  # by the fields' keys

_MOST_LISTED = 6


class Field(NamedTuple):
    key: str
    label: str
    prompt: str
    choices: Mapping[str, str]  # each answer that there could be, with its label
    open: Sequence[str]  # those that the earlier answers leave
    reason: str = ""  # why the others are not
    seat: int | None = None  # whom it is about

    def first_answer(self, words: list[str]) -> tuple[str, list[str]]:
        """The one whose label the words begin with, and the words that are left."""
        labels = {answer: words_in(label) for answer, label in self.choices.items()}
        found = [answer for answer, label in labels.items() if words[: len(label)] == label]
        if not found:
            named = [*self.choices.values()]
            choices = listing(named) if len(named) <= _MOST_LISTED else f"from {named[0]}, {named[1]} to {named[-1]}"
            raise InputError(f"{self.label} cannot be {quote(words[0])}. Choose {choices}.")
        answer = max(found, key=lambda each: len(labels[each]))
        if answer not in self.open:
            raise InputError(self.reason)
        return answer, words[len(labels[answer]) :]


class Filled(NamedTuple):
    """A hand's fields, as far as its answers go."""

    answers: Answers
    fields: list[Field]
    wanted: Field | None  # the first without an answer
    problem: str  # the first rule that an answer breaks


class SheetHand(NamedTuple):
    round: Any
    seating: list[int]  # the person in each seat
    answers: Answers
    scores: list[float]  # by side


class Pad(ABC):
    """How one game's hands are entered."""

    @abstractmethod
    def fields(self, rules: Any, round_: Any, names: Sequence[str], answers: Answers) -> Iterator[Field]:
        """In order. Each has its answer by the time that the next is asked for."""

    @abstractmethod
    def result(self, rules: Any, round_: Any, answers: Answers) -> Any:
        """For the game's scorecard."""

    @abstractmethod
    def said(self, rules: Any, answers: Answers) -> dict[int, str]:
        """In short, by seat."""

    @abstractmethod
    def sheet_rows(self, rules: Any, names: Sequence[str], hand: SheetHand) -> list[dict[str, Any]]:
        """The names are by person."""

    @abstractmethod
    def most_choices(self, rules: Any) -> int:
        """The keys that the page keeps room for."""

    def facts(self, rules: Any, round_: Any, answers: Answers) -> list[str]:
        """What the table should know of the hand in progress."""
        return []

    def bids(self, rules: Any, answers: Answers) -> list[str] | None:
        """For advice to take over, where the pad has every one."""
        return None

    def filled(self, rules: Rules, round_: Round | None, names: Sequence[str], given: Answers) -> Filled:
        """A field with one choice left is still asked: people give its answer anyway, and it would spill over."""
        answers = dict(given)
        fields = []
        problem = ""
        for field in self.fields(rules, round_, names, answers):
            fields.append(field)
            if answers.get(field.key) not in field.choices:
                return Filled(answers, fields, field, problem)
            if answers[field.key] not in field.open:
                problem = problem or field.reason
        return Filled(answers, fields, None, problem)


def words_in(text: str) -> list[str]:
    return re.findall(r"[^\s,;]+", typed.folded(text)) or [text]


def as_choices(values: Sequence[object]) -> dict[str, str]:
    return {str(value): str(value) for value in values}
