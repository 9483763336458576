"""Move `club` toward a sheet's group, as far as the sheet's hands bear out.

A few measures of each hand, such as how far the bids add up, are set beside those of simulated hands. `club` is changed
in each of a few ways by the most probable amount, given that sums over hands are about normal and that groups differ
from it by a normal amount. Gauss-Newton steps find that, with the same deals for every candidate.
"""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ...sims.players.player import Player
from ...sims.running.runner import Runner
from ..results import Result
from ..stats.estimates import Estimate, Z, sampled
from ..stats.frames import to_frame
from .likeness import SHARED_DEVIATIONS, changed, measured

if TYPE_CHECKING:
    import pandas as pd

Measures = NDArray[np.float64]  # as [hand, measure], with NaN for what is not known

USUAL_HANDS = 8000  # simulated for each candidate
_FEWEST_HANDS = 100  # of each kind
_STEPS = 6
_HALVINGS = 3  # of a step that makes the fit worse
_LONGEST_STEP = 4  # in the deviations by which groups differ
_SETTLED = 0.3  # likewise
_DOUBT = 2  # times the variance of a sum, since no population plays just as people do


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
    deviations = {**evidence.deviations, **SHARED_DEVIATIONS}

    def play(shifts: Measures) -> _Played:
        return _played(evidence.strata, sizes, _shifted(club, deviations, shifts), runner)

    start = play(np.zeros(len(deviations)))
    shifts, here, doubts = _most_probable(observed, play, start, len(deviations), runner)
    return Fit(
        population=replace(_shifted(club, deviations, shifts), name="fitted"),
        hands=int(np.count_nonzero(~np.isnan(seen).all(axis=1))),
        model_hands=sum(sizes),
        traits=to_frame(_trait_rows(club, deviations, shifts, doubts)),
        measures=to_frame(
            {"measure": measure, "hands": int(known[at]), "sheet": sampled(seen[~np.isnan(seen[:, at]), at].tolist())}
            | {"club": _mean(start, at, known[at]), "fitted": _mean(here, at, known[at])}
            for at, measure in enumerate(evidence.measures)
            if known[at]
        ),
    )


def _most_probable(
    observed: Measures, play: Callable[[Measures], _Played], start: _Played, ways: int, runner: Runner
) -> tuple[Measures, _Played, Measures]:
    """The shifts, counted in deviations; what they play like; and each one's variance."""
    shifts: Measures = np.zeros(ways)
    here = start
    free = 1  # of the ways: boldness, which matters most, settles first on its own
    for step in range(_STEPS):
        nudges = np.where(shifts > 0, -1, 1)  # toward club, where no range is at its limit
        slopes = np.zeros((ways, len(observed)))
        for way, nudge in enumerate(np.diag(nudges)[:free]):
            slopes[way] = nudges[way] * (play(shifts + nudge).sums - here.sums)
        # With club's own, since a measure that has ceased to vary would otherwise outweigh the rest.
        spread = _DOUBT * (here.covariance + start.covariance) / 2 + here.errors
        weights = np.linalg.pinv(spread, hermitian=True).astype(np.float64)
        doubt = np.linalg.inv(np.eye(ways) + slopes @ weights @ slopes.T)
        move: Measures = doubt @ (slopes @ weights @ (observed - here.sums) - shifts)
        move /= max(np.abs(move).max() / _LONGEST_STEP, 1)
        is_settled = True
        for _ in range(_HALVINGS):
            there = play(shifts + move)
            if _misfit(observed - there.sums, weights, shifts + move) < _misfit(observed - here.sums, weights, shifts):
                is_settled = np.abs(move).max() < _SETTLED
                shifts = shifts + move
                here = there
                break
            move /= 2
        if runner.report(step + 1, _STEPS) or (is_settled and free == ways):
            break
        if is_settled or step + 1 >= _STEPS // 2:
            free = ways
    return shifts, here, np.diag(doubt)


def _misfit(gaps: Measures, weights: Measures, shifts: Measures) -> float:
    return float(gaps @ weights @ gaps + shifts @ shifts)


def _shifted(club: Player, deviations: Mapping[str, float], shifts: Measures) -> Player:
    return changed(club, {way: size * shift for (way, size), shift in zip(deviations.items(), shifts, strict=True)})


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
    rows = []
    for way, reach, doubt in zip(deviations, np.diag(Z * np.sqrt(doubts)), doubts, strict=True):
        ends = (measured(_shifted(club, deviations, each), way) for each in (shifts, shifts - reach, shifts + reach))
        rows.append({"trait": way, "club": measured(club, way), "fitted": Estimate(*ends), "told": float(1 - doubt)})
    return rows
