import numpy as np
import pytest

from tricklab.analysis.advice.choosing import choose
from tricklab.analysis.advice.comparison import Comparison, Measure
from tricklab.analysis.advice.raced import Raced
from tricklab.analysis.advice.spread import Spread
from tricklab.analysis.rook.limit import best_plan, firm


def noisy(worths, random, deals):
    return np.rint(np.array(worths)[:, None] + random.normal(0, 100, (len(worths), deals))).astype(np.int64)


def in_one_round(comparison):
    return Raced([comparison], [0] * len(comparison.rows["score"]))


def chosen(worths, seed, tie=1e9, deals=400):
    random = np.random.default_rng(seed)
    valued = Comparison.of(np.ones(deals, np.int64), {"score": Measure(noisy(worths, random, deals), (-999, 999))})

    def fresh(choices, block):
        return {"score": noisy(np.array(worths)[choices], random, len(block)) * 1.0}, np.ones(len(block))

    return choose(in_one_round(valued), range(len(worths)), {"score": tie}, fresh), valued.spread("score").means


def test_the_best_of_twenty_equal_choices_is_not_flattered():
    runs = [chosen([0] * 20, seed, tie=0) for seed in range(150)]
    assert np.mean([means.max() for _, means in runs]) > 8
    assert np.mean([means[choice.best] for choice, means in runs]) < 3


def test_a_tie_goes_to_the_plainest_and_a_clear_gap_does_not():
    assert sum(chosen([0, 1, 1], seed)[0].best == 0 for seed in range(40)) >= 34
    assert {chosen([0, 60, 0], seed)[0].best for seed in range(20)} == {1}


def test_a_gap_that_matters_is_no_tie_however_few_the_deals():
    assert sum(chosen([0, 10], seed, tie=1)[0].best for seed in range(60)) >= 48


def test_exact_equals_are_parted_by_the_next_measure_without_more_deals():
    same = np.tile(np.arange(500) % 7, (3, 1))
    measures = {"score": Measure(same, (0, 6)), "others": Measure(same + np.array([[5], [1], [1]]), unit=-1)}
    valued = Comparison.of(np.arange(500) % 3 + 1, measures)
    assert choose(in_one_round(valued), [0, 2, 1], {"score": 1, "others": 1}, None) == (2, [1])


def test_a_tallys_spread_is_that_of_its_deals():
    random = np.random.default_rng(1)
    values, weights = noisy([5, 9, 0], random, 300), random.integers(1, 9, 300)
    tallied = Comparison.of(weights, {"score": Measure(values, (-999, 999), -10)}).spread("score")
    direct = Spread.of(values / -10, weights * 1.0)
    assert tallied.means == pytest.approx(direct.means)
    assert tallied.covariance == pytest.approx(direct.covariance)


@pytest.mark.parametrize(
    ("worths", "plan"), [([0, -9, 20, 60, 20, -20], 3), ([0, -9, -2, -40], 0), ([0, 1, 2, -40], 0), ([0], 0)]
)
def test_the_best_plan_must_beat_a_pass_by_more_than_a_tie(worths, plan):
    assert planned(worths, buys=True) == plan


def test_a_push_must_gain_more_than_a_contract():
    assert planned([0, -9, 7, -40], buys=True) == 2
    assert planned([0, -9, 7, -40], buys=False) == 0
    assert planned([0, -9, 20, -40], buys=False) == 2


def planned(worths, buys):
    random = np.random.default_rng(0)

    def measures(plans, deals):
        score = Measure(noisy(np.array(worths)[plans], random, deals), (-999, 999))
        return {"score": score, "firm score": firm(score, np.full(score.values.shape, buys))}

    def fresh(plans, block):
        found = measures(plans, len(block))
        return {name: each.values / each.unit for name, each in found.items()}, np.ones(len(block))

    valued = Comparison.of(np.ones(2000, np.int64), measures(list(range(len(worths))), 2000))
    return best_plan(in_one_round(valued), "score", 5, fresh)
