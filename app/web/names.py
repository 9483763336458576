"""What the page calls the people at the table."""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from ...analysis.stats.wording import opening
from ...reports.layout.phrases import seat_in_words
from ...sims.core.rules import Rules
from ...sims.errors import InputError, listing, quote
from ...sims.games import game_of
from ...sims.inputs import typed

YOU = "You"
_SEAT = re.compile(r"\b([Ss])eat ([0-7])\b")
_NEARNESS = "", "2nd ", "3rd "


def around_you(rules: Rules) -> list[str]:
    """Clockwise, from the player."""
    if rules.players == 2:
        return [YOU, "Opponent"]
    lefts, rights = (
        [f"{near}{side}".capitalize() for near in _NEARNESS[: (rules.players - 1) // 2]] for side in ("left", "right")
    )
    opposite = ["Partner" if game_of(rules).has_partners(rules) else "Opposite"]
    return [YOU, *lefts, *(opposite if rules.players % 2 == 0 else ()), *reversed(rights)]


def by_place(rules: Rules, seat: int) -> list[str]:
    """By seat, within a sentence, for people who have no names."""
    game = game_of(rules)

    def name(who: int) -> str:
        if who == seat:
            return "you"
        if (who - seat) % game.sides(rules) == 0:
            return "partner"
        return "the dealer" if who == game.dealer(rules) % rules.players else f"the {seat_in_words(who, rules)} player"

    return [*map(name, range(rules.players))]


def read_names(rules: Rules, given: object) -> list[str]:
    listed = typed.items(given, "the names") if isinstance(given, list) else []
    if len(listed) != rules.players:
        raise InputError(f"Give a list of {rules.players} names, one for each player.")
    names = [typed.name(typed.plain_text(each, "a name")) for each in listed]
    folded = [*map(typed.folded, names)]
    if twice := [name for name, each in zip(names, folded, strict=True) if folded.count(each) > 1]:
        raise InputError(f"Two players are named {quote(twice[0])}. Add an initial to tell them apart.")
    return names


def of_sides(rules: Rules, names: Sequence[str]) -> list[str]:
    sides = game_of(rules).sides(rules)
    return [" & ".join(names[side::sides]) for side in range(sides)]


def verdict(rules: Rules, names: Sequence[str], totals: Sequence[float], winners: Sequence[int]) -> str:
    """Who won a game that is over. The names are by person."""
    sides = of_sides(rules, names)
    won = "won the game" if len(winners) == 1 else "shared the game"
    return f"{listing((sides[side] for side in winners), 'and')} {won}, with {totals[winners[0]]:.10g}."


@contextmanager
def naming(names: Sequence[str]) -> Iterator[None]:
    """Refusals count the seats from 0. These are their names, by seat."""

    def name(found: re.Match[str]) -> str:
        text = names[int(found[2]) % len(names)]
        return opening(text) if found[1] == "S" else text

    try:
        yield
    except InputError as error:
        raise InputError(_SEAT.sub(name, str(error))) from None
