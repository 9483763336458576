"""Why each of those who lost did so: the gap to the winner, split by its causes."""

from collections.abc import Iterator, Sequence
from typing import Any

from ...sims.oh_hell.rules import OhHell
from ...sims.rook.rules import Rook
from ..estimates import Estimate

Person = dict[str, Any]


def losses(rules: OhHell | Rook, people: Sequence[Person]) -> Iterator[dict[str, Any]]:
    """The causes add up to `behind`. Luck includes the seats, and `others` the winner's own errors.

    A margin in Rook is a gap already, so nothing of the winner's is taken from it.
    """
    sign = rules.scoring.sign if isinstance(rules, OhHell) else 1
    best = max(people, key=lambda each: sign * each["result"])
    winner, theirs = _name_of(best, people), int(isinstance(rules, OhHell))
    for person in people:
        if (behind := sign * (theirs * best["result"] - person["result"])) <= 0:
            continue
        causes = {
            "luck": _sum(
                (theirs, best["luck"]), (-1, person["luck"]), (theirs * sign, best["par"]), (-sign, person["par"])
            ),
            "error": person["error"],
            "others": _sum((theirs, best["others"]), (-theirs, best["error"]), (-1, person["others"])),
        }
        first, *rest = sorted(causes, key=lambda name: -causes[name].value)
        cause = first if all(causes[first].low > causes[other].high for other in rest) else None
        yield {"name": person["name"], "winner": winner, "behind": round(behind, 3), **causes, "cause": cause}


def _name_of(best: Person, people: Sequence[Person]) -> str:
    return " and ".join(each["name"] for each in people if each["result"] == best["result"])


def _sum(*terms: tuple[int, Estimate]) -> Estimate:
    """The parts were measured on the same deals, so their errors are taken to add up in full."""
    value = sum(times * each.value for times, each in terms)
    reach = sum(abs(times) * (each.high - each.value) for times, each in terms)
    return Estimate(value, value - reach, value + reach)
