"""Scoring schemes: four formulas that fill a table of points by bid and tricks taken."""

import logging
from collections.abc import Mapping
from dataclasses import asdict, dataclass, field
from functools import cached_property, lru_cache
from typing import Any

from ..core.rules import tidy
from ..errors import InputError, quote
from ..inputs import typed
from . import formula

THOUSANDTHS = 1000  # scores are kept as whole thousandths of a point
MOST_POINTS = 1_000_000

OUTCOMES = {
    "made": "Points for making a bid of one or more.",
    "made_zero": "Points for making a bid of zero.",
    "took_more": "Points for taking more tricks than were bid.",
    "took_fewer": "Points for taking fewer tricks than were bid.",
}

ScoreTable = tuple[tuple[int, ...], ...]


@dataclass(frozen=True)
class Scoring:
    name: str = field(compare=False)
    made: str
    made_zero: str
    took_more: str
    took_fewer: str
    lowest_wins: bool = False

    @cached_property
    def needs_schedule(self) -> bool:
        return any(formula.mentions(getattr(self, outcome), "H") for outcome in OUTCOMES)

    @property
    def sign(self) -> int:
        """What to multiply points by so that more is better."""
        return -1 if self.lowest_wins else 1

    def as_data(self) -> str | dict[str, Any]:
        """The name of a built-in scheme, or else every formula."""
        return self.name if SCHEMES.get(self.name) == self else asdict(self)

    def __str__(self) -> str:
        return self.name


SCHEMES = {
    scheme.name: scheme
    for scheme in (
        Scoring("exact", "10 + b", "10", "0", "0"),
        Scoring("basic", "10 + t", "10", "t", "t"),
        Scoring("penalty", "10 + 5t", "10", "5 - 15d", "5 - 15d"),
        Scoring("five-a-trick", "10 + 5t", "10", "0", "0"),
        Scoring("variable-bonus", "t + H + 1 - h", "H + 1 - h", "t", "t"),
        Scoring("plump", "100 + b if b >= 10 else 10 + b", "5", "0", "0"),
        Scoring("reduced-zero", "10 + b", "5", "0", "0"),
        Scoring("adjusted-zero", "10 + t", "5 + h", "t", "t"),
        Scoring("progressive", "10 + b^2", "10", "t", "t"),
        Scoring("squares", "10 + b^2", "10", "-d^2", "-d^2"),
        Scoring("minus-difference", "10 + b", "10", "-d", "-d"),
        Scoring("doubles", "10 + 2b", "10", "-2d", "-2d"),
        Scoring("triples", "10 + 3b", "10", "-3d", "-3d"),
        Scoring("set-penalty", "10 + b", "10", "t", "-10"),
        Scoring("ten-times", "10b", "5", "0", "0"),
        Scoring("binary", "10", "10", "0", "0"),
        Scoring("trick", "b", "0.5", "-d", "-d"),
        Scoring("romanian", "5 + b", "5", "-d", "-d"),
        Scoring("pocha", "10 + 5b", "10", "-5d", "-5d"),
        Scoring("negative", "0", "0", "d(d + 1)/2", "d(d + 1)/2", lowest_wins=True),
    )
}
KEYS = ("name", *OUTCOMES, "lowest_wins")


def read_scoring(value: object) -> Scoring:
    """The scheme that a name or a table of formulas describes."""
    if isinstance(value, Scoring):
        return value
    if not isinstance(value, Mapping):
        return SCHEMES[typed.one_of(value, SCHEMES, "scoring scheme")]
    try:
        given = typed.keyed(value, KEYS, "key under [scoring]")
    except InputError as error:
        raise InputError(f"{error} Other rules go above the line [scoring].") from None
    if list(given) == ["name"]:
        return read_scoring(str(given["name"]))
    if "made" in given:
        given.setdefault("made_zero", given["made"])
    if missing := [outcome for outcome in OUTCOMES if outcome not in given]:
        raise InputError(f"The scoring needs a formula for {missing[0]}. {OUTCOMES[missing[0]]}")
    lowest_wins = tidy(given.get("lowest_wins", False))
    if not isinstance(lowest_wins, bool):
        raise InputError(f"lowest_wins must be true or false, not {quote(given['lowest_wins'])}.")
    name = typed.plain_text(given.get("name", "custom"), "the scoring's name")
    if not (name.isprintable() and 0 < len(name) <= 60):
        raise InputError(f"The scoring's name must be 1 to 60 printable characters, not {quote(name)}.")
    made, made_zero, took_more, took_fewer = (_read_formula(outcome, given[outcome]) for outcome in OUTCOMES)
    # A built-in's name is kept for its own formulas, so that a result is never labelled with the wrong scheme.
    scoring = Scoring(
        "custom" if typed.slug(name) in SCHEMES else name, made, made_zero, took_more, took_fewer, lowest_wins
    )
    return next((scheme for scheme in SCHEMES.values() if scheme == scoring and scoring.name == "custom"), scoring)


def with_formulas(scoring: Scoring, changes: Mapping[str, Any]) -> dict[str, Any]:
    """A made zero follows a new formula for `made`, unless the scheme has a rule of its own for it."""
    given = typed.keyed(changes, KEYS, "key under [scoring]")
    if "made" in given and "made_zero" not in given:
        if _zero_is_ordinary(scoring):
            given["made_zero"] = given["made"]
        else:
            logging.getLogger("tricklab").warning(
                "A made zero still scores %s, by a rule of its own. Set scoring.made_zero to change it.",
                scoring.made_zero,
            )
    return asdict(scoring) | given


def _zero_is_ordinary(scoring: Scoring) -> bool:
    zeros = [{"b": 0, "t": 0, "d": 0, "h": h, "n": n, "H": most} for h, n, most in ((1, 3, 7), (5, 4, 10), (9, 5, 9))]
    try:
        return all(formula.parse(scoring.made)(zero) == formula.parse(scoring.made_zero)(zero) for zero in zeros)
    except ArithmeticError:
        return False


def _read_formula(outcome: str, value: object) -> str:
    if isinstance(value, bool) or not isinstance(value, str | int | float):
        raise InputError(f'scoring.{outcome} must be a number or a formula such as "10 + b", not {quote(value)}.')
    text = " ".join(value.split()) if isinstance(value, str) else quote(value)
    try:
        formula.parse(text)
    except InputError as error:
        raise InputError(f"scoring.{outcome}: {error}") from None
    return text


@lru_cache(maxsize=512)
def score_table(scoring: Scoring, cards: int, players: int, largest: int) -> ScoreTable:
    """`table[bid][tricks]`, in thousandths of a point."""

    def points(bid: int, tricks: int) -> int:
        made = scoring.made if bid else scoring.made_zero
        text = made if tricks == bid else scoring.took_more if tricks > bid else scoring.took_fewer
        values = {"b": bid, "t": tricks, "d": abs(bid - tricks), "h": cards, "n": players, "H": largest}
        try:
            value = formula.parse(text)(values)
            if abs(value) > MOST_POINTS:
                raise ArithmeticError(f"is too large, past the limit of {MOST_POINTS:,} points a hand,")
        except ArithmeticError as error:
            problem = "divides by zero" if isinstance(error, ZeroDivisionError) else error
            raise InputError(f"The formula {quote(text)} {problem} when b={bid}, t={tricks} and h={cards}.") from None
        return round(value * THOUSANDTHS)

    return tuple(tuple(points(bid, tricks) for tricks in range(cards + 1)) for bid in range(cards + 1))
