"""A study's findings: sentences that are chosen by the data, and say no more than the intervals allow."""

from math import isfinite, isnan
from typing import NamedTuple

import pandas as pd

from ..estimates import UNKNOWN, Estimate
from ..results import frame, rows_of
from ..wording import percent, points

SHARE = "%"
_WORTH_SAYING = 0.25  # the least change in an effect's size, as a share of the larger


class Finding(NamedTuple):
    topic: str  # names the figure that shows it
    headline: str
    detail: str
    effect: Estimate = UNKNOWN  # what the headline rests on
    unit: str = ""
    clear: bool = True  # False where the headline is that nothing shows


def judged(topic: str, effect: Estimate, unit: str, detail: str, *, up: str, down: str, level: str) -> Finding | None:
    """The headline for an effect that is clearly above zero, clearly below, or neither. None if nothing was seen."""
    if not isfinite(effect.high - effect.low):
        return None
    headline = up if effect.low > 0 else down if effect.high < 0 else level
    return Finding(topic, headline, detail, effect, unit, headline != level)


def listed(*findings: Finding | None) -> pd.DataFrame:
    return frame([Finding("", "", "")._asdict(), *(each._asdict() for each in findings if each)])[1:].reset_index(
        drop=True
    )


def findings_in(table: pd.DataFrame) -> list[Finding]:
    return [Finding(*(row[name] for name in Finding._fields)) for row in rows_of(table)]


def among_others(finding: Finding, others: dict[str, list[Finding]]) -> tuple[bool, str]:
    """Whether a finding changes with the players, and how. `others` has the same study's findings for each table."""
    changes, holds, unclear = [], [], []
    for name, found in others.items():
        other = next((each for each in found if each.topic == finding.topic), None)
        if other is None or isnan(finding.effect.value):
            continue
        ours, theirs = finding.effect, other.effect
        differs = ours.low > theirs.high or theirs.low > ours.high
        sizes = f"{_size(other)}, against {_size(finding)} here"
        if differs and other.headline != finding.headline:
            changes.append(f"With {name}: {other.headline[0].lower()}{other.headline[1:]} ({sizes}).")
        elif differs and abs(ours.value - theirs.value) > _WORTH_SAYING * max(abs(ours.value), abs(theirs.value)):
            larger = "larger" if abs(theirs.value) > abs(ours.value) else "smaller"
            changes.append(f"With {name} the effect is {larger}: {sizes}.")
        else:
            (holds if other.headline == finding.headline else unclear).append(name)
    same = [f"It holds with {' and with '.join(holds)}."] * bool(holds)
    same += [f"It shows no clear change with {' or with '.join(unclear)}."] * bool(unclear)
    return bool(changes), " ".join(changes + same)


def _size(finding: Finding) -> str:
    return percent(finding.effect) if finding.unit == SHARE else f"{points(finding.effect)} {finding.unit}"
