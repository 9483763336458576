import re
from decimal import Decimal

import numpy as np
import pytest
from scipy import stats

from tricklab.analysis.stats.estimates import Ratios, chance, mean, student
from tricklab.analysis.stats.wording import percent
from tricklab.sims.engine.tally import Moments


@pytest.mark.parametrize(("successes", "trials"), [(0, 10), (3, 40), (500, 1000), (7, 7)])
def test_a_chance_has_wilsons_interval(successes, trials):
    expected = stats.binomtest(successes, trials).proportion_ci(method="wilson")
    assert chance(successes / trials, trials)[1:] == pytest.approx(tuple(expected))


@pytest.mark.parametrize("trials", [900, 50_000])
def test_a_mean_has_students_interval(trials):
    values = np.random.default_rng(1).integers(0, 20, trials)
    expected = values.mean(), *stats.ttest_1samp(values, 0).confidence_interval()
    assert mean(np.bincount(values), range(20)) == pytest.approx(expected, abs=0.002)
    # Without bounds nothing widens it, so it can be told from the normal interval.
    assert Ratios(Moments.of(values[None])).mean(0, None) == pytest.approx(expected, abs=1e-8)
    assert Ratios(Moments.of(values[None])).mean(0, (0, 19)) == mean(np.bincount(values), range(20))


@pytest.mark.parametrize("expected_wins", [0.3, 1, 3, 10, 30])
def test_a_rare_prize_is_covered_even_when_it_never_came_up(expected_wins):
    trials, exact = 1000, expected_wins / 10
    intervals = [mean([trials - wins, wins], [0, 100]) for wins in range(100)]
    covered = [each.low <= exact <= each.high for each in intervals]
    assert stats.binom(trials, expected_wins / trials).pmf(range(100)) @ covered > 0.935


def test_paired_differences_are_tighter_than_their_parts():
    luck = np.random.default_rng(2).integers(0, 100, 5000)
    ratios = Ratios(Moments.of(np.array([luck + luck % 2, luck])))
    expected = (luck % 2).mean(), *stats.ttest_rel(luck + luck % 2, luck).confidence_interval()
    assert ratios.mean(0, (0, 1), less=1) == pytest.approx(expected, abs=1e-4)


def test_weights_of_zero_and_one_give_the_mean_of_the_chosen():
    values, chosen = np.random.default_rng(3).integers(0, [[50], [2]], (2, 5000))
    weighted = Ratios(Moments.of(np.array([values * chosen, chosen])), weight=1)
    assert weighted.effective == chosen.sum()
    assert weighted.mean(0, (0, 49)) == pytest.approx(mean(np.bincount(values[chosen == 1]), range(50)))


@pytest.mark.parametrize("trials", [1, 3, 30, 1000])
@pytest.mark.parametrize("decimals", [0, 1, 2])
def test_no_share_is_written_as_reaching_past_0_or_100(trials, decimals):
    for hits in range(trials + 1):
        estimate = chance(hits / trials, trials)
        value, *rest = map(Decimal, re.findall(r"[\d.]+", percent(estimate, decimals)))
        low, high = rest if len(rest) == 2 else (value - rest[0], value + rest[0])
        assert 0 <= low <= value <= high <= 100


@pytest.mark.parametrize("freedom", [3, 100, 100.5, 250, 1000, 1001, 10**6])
def test_students_point_is_scipys(freedom):
    assert student(freedom) == pytest.approx(stats.t.ppf(0.975, freedom), abs=3e-6 if freedom > 1000 else 1e-9)
