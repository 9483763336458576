"""The jackknife, against closed forms and known truths."""

from math import inf, isnan

import numpy as np
import pytest
from scipy import stats

from tricklab.analysis.stats.estimates import Estimate
from tricklab.analysis.stats.folds import FOLDS, Folds, counted, estimate, fitted, mean, over, share
from tricklab.analysis.studies.counts import whole_weights
from tricklab.analysis.studies.findings import SHARE, Finding, among_others, judged


def folded(**values):
    folds = Folds(range(len(next(iter(values.values())))))
    for name, each in values.items():
        folds.total(name, each)
    return folds


def test_with_a_trial_a_fold_a_mean_has_students_interval():
    values = np.random.default_rng(1).normal(size=FOLDS)
    folds = folded(sums=values, cases=np.ones(FOLDS))
    assert estimate(over(folds["sums"], folds["cases"]))[1:] == pytest.approx(
        stats.ttest_1samp(values, 0).confidence_interval()
    )


def test_intervals_cover_95_times_in_100_although_a_deals_seats_agree():
    random, covered = np.random.default_rng(2), []
    for _ in range(600):
        cases = random.integers(0, 5, 700)
        hits = cases * (random.random(700) < 0.3)
        folds = folded(hits=hits, cases=cases)
        found = share(folds["hits"], folds["cases"]), mean(folds["hits"], folds["cases"], (0, 1))
        covered.append([each.low <= 0.3 <= each.high for each in found])
    assert np.mean(covered, axis=0) == pytest.approx(0.95, abs=0.025)


def test_few_cases_are_marked_and_bound_little():
    folds = folded(one=np.arange(500) == 7, few=np.arange(500) < 5, none=np.zeros(500), many=np.ones(500))
    assert share(folds["one"], folds["one"]).low < 0.25
    assert share(folds["few"], folds["few"]).low < 0.6
    assert mean(folds["one"], folds["one"], (0, 10)) == (1, 0, 10)
    assert isnan(share(folds["none"], folds["none"]).value)
    assert [counted(folds[name])["thin"] for name in ("few", "many")] == [True, False]
    assert estimate(folded(same=np.ones(3))["same"]).high == inf


def test_blocks_add_up_to_the_whole():
    cells, whole, parts = np.random.default_rng(3).integers(0, 5, (2, 300)), Folds(range(300)), []
    whole.count("cells", (cells, 5))
    for block in (range(101), range(101, 300)):
        parts.append(Folds(block))
        parts[-1].count("cells", (cells[:, block], 5))
    assert ((parts[0] + parts[1])["cells"] == whole["cells"]).all()
    assert list(whole["cells"][:, 0]) == list(np.bincount(cells.ravel()))


def test_a_fit_finds_planted_weights_and_owns_up_to_those_it_cannot():
    random, folds = np.random.default_rng(4), Folds(range(20_000))
    first, second = random.integers(0, 4, (2, 20_000))
    folds.cross("fit", [first, second, second, 0 * first, 1 + 0.7 * first + random.normal(size=20_000)])
    constant, weight, *unknown = map(estimate, fitted(folds["fit"]))
    assert (constant.value, weight.value) == pytest.approx((1, 0.7), abs=0.05)
    assert weight.high - weight.value == pytest.approx(2 / (first.std() * 20_000**0.5), rel=0.25)
    assert all(isnan(each.value) for each in unknown)
    assert whole_weights(folds["fit"], 10) == [10, 7, 0, 0, 0]


def finding(value, reach=0.01):
    words = {"up": "It gains {}", "down": "It loses {}", "level": "It shows nothing"}
    return judged("topic", Estimate(value, value - reach, value + reach), SHARE, "", **words)


def test_a_headline_says_only_what_the_interval_allows():
    assert [finding(*each).headline for each in [(0.123,), (-0.2,), (0.2, 0.3)]] == [
        "It gains 12",
        "It loses 20",
        "It shows nothing",
    ]
    assert finding(0.2, inf) is None


@pytest.mark.parametrize(
    ("other", "changes", "said"),
    [
        (finding(0.21), False, "It holds with novice players."),
        (finding(0.5), True, "The gap is 20.0 ±1.0 percentage points here, but 50.0 ±1.0 with novice players."),
        (finding(-0.2), True, "With novice players, it loses 20."),
        (finding(0.1, 0.3), False, "It shows no clear change with novice players."),
        (Finding("another", "", ""), False, ""),
    ],
)
def test_a_finding_among_other_players(other, changes, said):
    assert among_others(finding(0.2), {"novice": [other]}) == (changes, said)
