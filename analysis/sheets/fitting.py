"""Move `club` toward a sheet's group, as far as the sheet's hands bear out.

A few measures of each hand, such as how far the bids add up, are set beside those of simulated hands. Each trait's
ranges are shifted by the most probable amount, given that sums over hands are about normal and that groups differ from
`club` by a normal amount. Gauss-Newton steps find it, with the same deals for every candidate.
"""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ...sims.players.player import Player, Trait, groups_of, with_traits
from ...sims.running.runner import Runner
from ..results import Result
from ..stats.estimates import Estimate, Z, sampled
from ..stats.frames import to_frame

if TYPE_CHECKING:
    import pandas as pd

Measures = NDArray[np.float64]  # as [hand, measure], with NaN for what is not known

USUAL_HANDS = 20_000  # simulated for each candidate
_FEWEST_HANDS = 200  # of each kind
_STEPS = 5
_LONGEST_STEP = 3  # in the deviations by which groups differ
_SETTLED = 0.05  # likewise
_DOUBT = 2  # times the variance of a sum, since no population plays just as people do
_DECIMALS = 3


class Stratum(NamedTuple):
    """A sheet's hands of one kind, such as one size, and how to play more like them."""

    seen: Measures
    play: Callable[[Player, int, range], Measures]  # from who sits in every seat, the seed and the deals


class Evidence(NamedTuple):
    measures: Sequence[str]  # what each is, for a card player
    strata: Sequence[Stratum]
    deviations: Mapping[str, float]  # by trait, how much one group's mean differs from another's


class Fit(Result):
    """A population like a sheet's group. `population.save(path)` writes it for `opponents` and `table`."""

    population: Player
    hands: int  # of the sheet, that it was fitted to
    model_hands: int  # that each candidate played
    # trait, its mean in club, the estimate fitted, and told: the share of the doubt about it that the sheet removed
    traits: pd.DataFrame
    measures: pd.DataFrame  # measure, hands, and its estimates for the sheet, for club and for the fitted population


class _Played(NamedTuple):
    """What a population would put on the sheet: each measure's sum over the hands that tell it."""

    sums: Measures
    covariance: Measures  # of such sums, from one evening to another
    errors: Measures  # the covariance of `sums`, from the simulation's being finite


def fitted(evidence: Evidence, club: Player, count: int, runner: Runner) -> Fit:
    seen = np.concatenate([stratum.seen for stratum in evidence.strata])
    known = np.count_nonzero(~np.isnan(seen), axis=0)
    observed = np.nansum(seen, axis=0)
    sizes = [max(count * len(stratum.seen) // len(seen), _FEWEST_HANDS) for stratum in evidence.strata]
    traits = len(evidence.deviations)

    def play(shifts: Measures) -> _Played:
        return _played(evidence.strata, sizes, _shifted(club, evidence.deviations, shifts), runner)

    shifts = np.zeros(traits)  # in deviations
    here = start = play(shifts)
    for step in range(_STEPS):
        slopes = np.array([(play(shifts + nudge).sums - play(shifts - nudge).sums) / 2 for nudge in np.eye(traits)])
        # A measure that hardly varies, such as a bid that is always the least, would otherwise outweigh the rest.
        spread = _DOUBT * (here.covariance + start.covariance) / 2 + here.errors
        weights = np.linalg.pinv(spread, hermitian=True)
        doubt = np.linalg.inv(np.eye(traits) + slopes @ weights @ slopes.T)
        move = doubt @ (slopes @ weights @ (observed - here.sums) - shifts)
        shifts = shifts + move / max(np.abs(move).max() / _LONGEST_STEP, 1)
        here = play(shifts)
        if runner.report(step + 1, _STEPS) or np.abs(move).max() < _SETTLED:
            break
    return Fit(
        population=replace(_shifted(club, evidence.deviations, shifts), name="fitted"),
        hands=int(np.count_nonzero(~np.isnan(seen).all(axis=1))),
        model_hands=sum(sizes),
        traits=to_frame(_trait_rows(club, evidence.deviations, shifts, np.diag(doubt))),
        measures=to_frame(
            {"measure": measure, "hands": int(known[at]), "sheet": sampled(seen[~np.isnan(seen[:, at]), at].tolist())}
            | {"club": _mean(start, at, known[at]), "fitted": _mean(here, at, known[at])}
            for at, measure in enumerate(evidence.measures)
            if known[at]
        ),
    )


def _shifted(club: Player, deviations: Mapping[str, float], shifts: Measures) -> Player:
    by_trait = {name: deviation * shift for (name, deviation), shift in zip(deviations.items(), shifts, strict=True)}

    def moved(trait: Trait) -> Trait:
        limits = trait.parameter
        ends = np.clip(np.array(trait[1:]) + by_trait.get(limits.name, 0), limits.low, limits.high)
        return Trait(limits, *ends.round(_DECIMALS).tolist())

    return with_traits(club, moved)


def _played(strata: Sequence[Stratum], sizes: list[int], people: Player, runner: Runner) -> _Played:
    job = partial(_stratum_played, strata, sizes, people, runner.seed)
    parts = list(runner.each(job, range(len(strata)), 1))
    return _Played(*(np.sum(each, axis=0) for each in zip(*parts, strict=True)))


def _stratum_played(strata: Sequence[Stratum], sizes: list[int], people: Player, seed: int, one: range) -> _Played:
    stratum = strata[one.start]
    first = sum(sizes[: one.start])
    measures = stratum.play(people, seed, range(first, first + sizes[one.start]))
    played = np.maximum(_pairs_known(measures), 1)
    means = np.nansum(measures, axis=0) / np.diag(played)
    centred = np.nan_to_num(measures - means)
    covariance = centred.T @ centred / played
    on_sheet = _pairs_known(stratum.seen)
    hands = np.diag(on_sheet)
    errors = covariance * played * np.outer(hands / np.diag(played), hands / np.diag(played))
    return _Played(hands * means, on_sheet * covariance, errors)


def _pairs_known(measures: Measures) -> Measures:
    """For each two measures, in how many hands both are known."""
    is_known = (~np.isnan(measures)).astype(np.float64)
    return is_known.T @ is_known


def _mean(played: _Played, at: int, hands: int) -> Estimate:
    value = float(played.sums[at] / hands)
    reach = float(Z * np.sqrt(played.errors[at, at]) / hands)
    return Estimate(value, value - reach, value + reach)


def _trait_rows(
    club: Player, deviations: Mapping[str, float], shifts: Measures, doubts: Measures
) -> list[dict[str, Any]]:
    reach = Z * np.sqrt(doubts)
    ends = [_shifted(club, deviations, each) for each in (shifts, shifts - reach, shifts + reach)]
    return [
        {
            "trait": name,
            "club": _mean_trait(club, name),
            "fitted": Estimate(*(_mean_trait(each, name) for each in ends)),
            "told": float(1 - doubt),
        }
        for name, doubt in zip(deviations, doubts, strict=True)
    ]


def _mean_trait(population: Player, name: str) -> float:
    groups = groups_of(population)
    middles = [(each.least + each.most) / 2 for group in groups for each in group.traits if each.parameter.name == name]
    return float(np.average(middles, weights=[group.share for group in groups]))
