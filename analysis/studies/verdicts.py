"""What a comparison of variants shows, in plain words.

A difference is *clear* only after allowing for how many are looked at (Bonferroni). Half of a 5% risk of any false
claim goes to the pairs of variants on skill, and half to those pairs on every other measure.
"""

from collections.abc import Mapping
from math import comb, isfinite, isnan
from typing import Any

import numpy as np
import pandas as pd
from scipy.special import stdtrit

from ...sims.errors import listing, plural
from ...sims.players.player import Player
from ..stats.estimates import Estimate
from ..stats.folds import FOLDS, Sample, error, estimate
from ..stats.wording import percent, points
from .findings import SHARE, Finding, listed
from .measures import MEASURES, SAID, worded

_RISK = 0.025
_ONLY_IF_CLEAR = "length", "thrown_in", "at_minimum"
_IN_VERDICT = "underdog", "comebacks", "from_last", "never_bidding", "dealer_edge", "at_minimum", "thrown_in"


def said(measure: str, found: Estimate) -> str:
    return percent(found) if MEASURES[measure].is_share else points(found, 3 if measure.endswith("edge") else 2)


class Judge:
    def __init__(
        self,
        samples: Mapping[str, Mapping[str, Sample]],
        rows: Mapping[str, Mapping[str, Any]],
        stronger: Player,
        weaker: Player,
        dispute: str = "",
    ) -> None:
        """`dispute` says how other pairs of players disagree on skill."""
        self._dispute = dispute
        self._samples = samples
        self._rows = rows
        self._stronger = stronger
        self._weaker = weaker
        self.measures = list(next(iter(samples.values())))
        order = self._ranked("lift")
        self.near_best = [name for name in order if not self.is_clear("lift", order[0], name)]
        self._beaten = [name for name in order if name not in self.near_best]

    def _ranked(self, measure: str) -> list[str]:
        known = [name for name, each in self._samples.items() if not isnan(each[measure][0])]
        return sorted(known, key=lambda name: -round(self._samples[name][measure][0], 10))

    def gap(self, measure: str, one: str, other: str) -> Sample:
        return np.round(self._samples[one][measure] - self._samples[other][measure], 10) + 0.0  # never minus zero

    def is_clear(self, measure: str, one: str, other: str) -> bool:
        """Nothing is, from fewer games than there are folds."""
        gap = self.gap(measure, one, other)
        looks = comb(len(self._samples), 2) * (1 if measure in ("skill", "lift") else len(self.measures) - 2)
        return len(gap) > FOLDS and bool(abs(gap[0]) > stdtrit(FOLDS - 1, 1 - _RISK / looks / 2) * error(gap))

    def findings(self) -> pd.DataFrame:
        return listed(self._on_skill(), *map(self._on, SAID))

    def verdict(self) -> str:
        skill = self._on_skill()
        clear = [each for each in self.measures if self._extremes(each)[2]]
        if len(next(iter(self._samples.values()))["skill"]) <= FOLDS:
            return f"There is no clear difference, but so few games cannot show one. Play at least {FOLDS}."
        if not clear and not self._beaten:
            return f"There is no clear difference between these variants, on skill or any other measure. {skill.detail}"
        others = [self._on(each) for each in _IN_VERDICT if each in clear]
        sentences = [f"{skill.headline}.", skill.detail, *(f"{each.headline}." for each in others if each)]
        if not others and (rest := [each for each in clear if each not in ("skill", "lift")]):
            names = (worded(MEASURES[each].name, self._stronger.game) for each in rest)
            sentences.append(f"They do differ in {listing(names, 'and')}.")
        return " ".join(sentences)

    def _extremes(self, measure: str) -> tuple[str, str, bool]:
        order = self._ranked(measure) or list(self._samples)
        return order[0], order[-1], self.is_clear(measure, order[0], order[-1])

    def _on_skill(self) -> Finding:
        top, *tied = self.near_best
        low = self._ranked("lift")[-1]
        if is_backwards := self._rows[low]["skill"].high < self._rows[low]["par"]:
            headline = f"Under {low}, {self._stronger} is not the stronger player, so swap the two to measure skill"
        elif not self._beaten:
            headline = "There is no clear difference in how much skill counts"
        elif tied:
            headline = f"Skill counts for more under {top} than under {low}"
        else:
            headline = f"Skill counts most under {top}"

        pars = {self._rows[name]["par"] for name in (top, low)}

        def wins(name: str) -> str:
            par = f" (chance: {self._rows[name]['par']:.1%})" if len(pars) > 1 else ""
            return f"{percent(self._rows[name]['skill'])} under {name}{par}"

        chance = f", where chance would give {min(pars):.1%}" if len(pars) == 1 else ""
        detail = f"Against {self._weaker}, {self._stronger} wins {wins(top)} and {wins(low)}{chance}."
        if isfinite((games := self._rows[top]["games_to_tell"]).high):
            detail += f" Under {top}, its skill would show in about {plural(round(games.value), 'game')}."
        for measure, more in (("length", "more deals a game, which favours skill"), ("thrown_in", "more thrown in")):
            if measure in self.measures and self.is_clear(measure, top, low) and self.gap(measure, top, low)[0] > 0:
                ours, theirs = (said(measure, self._rows[name][measure]) for name in (top, low))
                if self._beaten:
                    detail += f" It also has {more}: {ours} against {theirs}."
        if tied and self._beaten and not is_backwards:
            detail += f" There is no clear difference between {top} and {listing(tied)}."
        if self._dispute:
            detail += f" {self._dispute}"
        return Finding(
            "skill", headline, detail, estimate(self.gap("lift", top, low)), SHARE, bool(self._beaten), top, low
        )

    def _on(self, measure: str) -> Finding | None:
        """The baseline against the variant furthest from it; or, if that is not clear, the two ends."""
        if measure not in self.measures or not (order := self._ranked(measure)):
            return None
        if measure in _ONLY_IF_CLEAR and not self._extremes(measure)[2]:
            return None
        first = next(iter(self._samples))
        apart = [name for name in order if self.is_clear(measure, name, first)]
        furthest = max(apart, key=lambda name: abs(self.gap(measure, name, first)[0]), default=None)
        high, low = sorted((first, furthest), key=order.index) if furthest else (order[0], order[-1])
        is_clear = self.is_clear(measure, high, low)
        name, label, is_share = MEASURES[measure]
        name, label, higher = (worded(each, self._stronger.game) for each in (name, label, SAID[measure]))
        named = [each for each in order if each in (high, low, *apart)]
        sizes = listing((f"{said(measure, self._rows[each][measure])} under {each}" for each in named), "and")
        return Finding(
            measure.replace("_", "-"),
            f"{higher} under {high} than under {low}" if is_clear else f"There is no clear difference in {name}",
            f"{label}: {sizes}.",
            estimate(self.gap(measure, high, low)),
            SHARE if is_share else "",
            is_clear,
            high,
            low,
        )
