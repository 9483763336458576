"""Why each of those who lost a game did so: the gap to the winner, split by its causes."""

from collections.abc import Iterator, Sequence
from typing import Any

from ...sims.core.rules import Rules
from ...sims.games import game_of
from ..stats.estimates import Estimate

Row = dict[str, Any]


def losses(rules: Rules, people: Sequence[Row]) -> Iterator[Row]:
    """From each person's account of one game. The causes add up to `behind`, and luck includes the seats."""
    game = game_of(rules)
    gaps = _of_sides(people) if game.has_partners(rules) else _of_people(game.sign(rules), people)
    for name, winner, behind, causes in gaps:
        first, *rest = sorted(causes, key=lambda cause: -causes[cause].value)
        cause = first if all(causes[first].low > causes[other].high for other in rest) else None
        yield {"name": name, "winner": winner, "behind": round(behind, 3), **causes, "cause": cause}


def _of_people(sign: int, people: Sequence[Row]) -> Iterator[tuple[str, str, float, dict[str, Estimate]]]:
    best = max(people, key=lambda each: sign * each["result"])
    for one in people:
        if behind := sign * (best["result"] - one["result"]):
            causes = {
                "luck": _sum((1, best["luck"]), (-1, one["luck"]), (sign, best["par"]), (-sign, one["par"])),
                "error": one["error"],
                "others": _sum((1, best["others"]), (-1, best["error"]), (-1, one["others"])),
            }
            yield one["name"], _names([each for each in people if each["result"] == best["result"]]), behind, causes


def _of_sides(people: Sequence[Row]) -> Iterator[tuple[str, str, float, dict[str, Estimate]]]:
    """A margin is a gap already, and what one side's errors cost, the other gains."""
    for ours, theirs in ((people[0::2], people[1::2]), (people[1::2], people[0::2])):
        if (one := ours[0])["result"] < 0:
            causes = {
                "luck": _sum((-1, one["luck"]), (-1, one["par"])),
                "error": _sum(*((1, each["error"]) for each in ours)),
                "others": _sum(*((-1, each["error"]) for each in theirs)),
            }
            yield _names(ours), _names(theirs), -one["result"], causes


def _names(people: Sequence[Row]) -> str:
    return " and ".join(each["name"] for each in people)


def _sum(*terms: tuple[int, Estimate]) -> Estimate:
    """The parts may have been measured on the same deals, so their errors are taken to add up in full."""
    value = sum(times * each.value for times, each in terms)
    reach = sum(each.high - each.value for _, each in terms)
    return Estimate(value, value - reach, value + reach)
