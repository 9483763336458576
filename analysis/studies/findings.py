"""A study's findings: sentences that are chosen by the data, and say no more than the intervals allow."""

from __future__ import annotations

import re
from collections import defaultdict
from math import copysign, isfinite, isnan
from typing import TYPE_CHECKING, NamedTuple

from ...sims.errors import listing
from ..stats.estimates import UNKNOWN, Estimate, scaled
from ..stats.frames import rows_of, to_frame
from ..stats.wording import lowered, percent, points

if TYPE_CHECKING:
    import pandas as pd

# The units of a finding.
SHARE = "difference of shares"
RATE = "share"
_WORTH_SAYING = 0.25  # the least change in an effect's size, as a share of the larger


class Finding(NamedTuple):
    topic: str  # names the figure that shows it
    headline: str
    detail: str
    effect: Estimate = UNKNOWN  # what the headline rests on
    unit: str = ""
    clear: bool = True  # False where the headline is that nothing shows
    higher: str = ""  # the two variants that it sets against each other, if any
    lower: str = ""


def judged(topic: str, effect: Estimate, unit: str, detail: str, *, up: str, down: str, level: str) -> Finding | None:
    """The headline for an effect that is clearly above zero, clearly below, or neither. None if nothing was seen.

    In a headline, `{}` stands for the effect's size, rounded.
    """
    if not isfinite(effect.high - effect.low):
        return None
    headline = up if effect.low > 0 else down if effect.high < 0 else level
    detail = re.sub(r"(?<= )-(?=[ .,])", "(no cases)", detail)  # a table's dash would be lost in a sentence
    size = float(f"{abs(effect.value) * (100 if unit == SHARE else 1):.2g}")
    return Finding(topic, headline.format(f"{size:,g}"), detail, effect, unit, headline != level)


def listed(*findings: Finding | None) -> pd.DataFrame:
    return to_frame([Finding("", "", "")._asdict(), *(each._asdict() for each in findings if each)])[1:].reset_index(
        drop=True
    )


def findings_in(frame: pd.DataFrame) -> list[Finding]:
    return [Finding(*(row[name] for name in Finding._fields)) for row in rows_of(frame)]


def among_others(finding: Finding, others: dict[str, list[Finding]]) -> tuple[bool, str]:
    """Whether a finding changes with the players, and how. `others` has the same study's findings for each table."""
    turned = defaultdict[str, list[str]](list)
    resized = list[str]()
    holds = list[str]()
    unclear = list[str]()
    for name, found in others.items():
        other = next((each for each in found if each.topic == finding.topic), None)
        if other is None or isnan(finding.effect.value):
            continue
        ours = finding.effect
        theirs = other.effect
        agrees = _direction(other) == _direction(finding)
        differs = ours.low > theirs.high or theirs.low > ours.high
        if differs and not agrees:
            turned[lowered(other.headline)].append(name)
        elif differs and abs(ours.value - theirs.value) > _WORTH_SAYING * max(abs(ours.value), abs(theirs.value)):
            resized.append(f"{_size(other)} with {name}")
        else:
            (holds if agrees else unclear).append(name)
    noun, unit = {SHARE: ("gap", " percentage points"), RATE: ("share", "")}.get(
        finding.unit, ("effect", f" {finding.unit}")
    )
    sentences = [f"With {listing(names)} players, {headline}." for headline, names in turned.items()]
    if resized:
        sentences.append(f"The {noun} is {_size(finding)}{unit} here, but {listing(resized, 'and')} players.")
    if holds:
        sentences.append(f"It holds with {listing(holds, 'and')} players.")
    if unclear:
        sentences.append(f"It shows no clear change with {listing(unclear)} players.")
    return bool(turned or resized), " ".join(sentences)


def _direction(finding: Finding) -> float:
    return copysign(finding.clear, finding.effect.value)


def _size(finding: Finding) -> str:
    size = scaled(finding.effect, copysign(1, finding.effect.value))
    return (
        percent(size)
        if finding.unit == RATE
        else points(scaled(size, 100), 1)
        if finding.unit == SHARE
        else points(size)
    )
