import copy
import json
import pickle
from dataclasses import replace
from types import SimpleNamespace

import numpy as np
import pandas as pd
import pytest
from command import data, run

from tricklab import analysis, sims
from tricklab.analysis.advice.comparison import Comparison, Measure
from tricklab.analysis.advice.raced import Raced
from tricklab.analysis.advice.racing import contenders, race, rounds
from tricklab.analysis.advice.spending import Spending, Task
from tricklab.sims.running.runner import Enough, Runner

OH_HELL = "bid", "oh-hell", "JS 8S AH 9H KD", "--turn-up", "5S", "--bids", "1,2"
ROOK = "bid", "rook", "R14 13 12 10 7 Y14 6 B9 Rook", "--rules", "tournament", "--auction", "75"
CARD = "play", "oh-hell", "AS 2S 9D 3H", "--turn-up", "5S", "--bids", "1,0,1,1"
NEST = "nest", "rook", "R14 13 12 10 7 Y14 6 B9 5 G5 6 7 10 Rook", "--auction", "100,pass,pass,pass"


def raced(worths, seed, shared_luck=0, deals=8000):
    """Each choice has noise of 100 points a deal, besides the luck that all share."""
    random = np.random.default_rng(seed)

    def play(left, block):
        luck = random.normal(0, shared_luck, len(block))
        values = np.array(worths)[:, None] + luck + random.normal(0, 100, (len(worths), len(block)))
        values[[each for each in range(len(worths)) if each not in left]] = 9999
        score = Measure(np.rint(values).astype(np.int64), (-500, 500) if not shared_luck else (-9999, 9999))
        return Comparison.of(random.integers(1, 4, len(block)), {"score": score})

    task = Task(len(worths), play, lambda played: Raced(*played), ["score"], lambda it: contenders(it, "score", 0))
    likely = SimpleNamespace(deal=lambda block: block, pilot_effort=0)
    return task.read(Spending(task, Runner(0, 1), likely, deals, None).in_a_race())


@pytest.mark.slow
def test_intervals_hold_for_choices_that_were_dropped_when_they_looked_bad():
    worths = [0, -3, -6, -10, -16, -60]
    runs = [raced(worths, seed) for seed in range(250)]
    for choice, worth in enumerate(worths):
        assert np.mean([each["score"][choice].low <= worth <= each["score"][choice].high for each in runs]) >= 0.92
        costs = [each.costs("score", 0)[choice] for each in runs]
        assert np.mean([cost.low <= -worth <= cost.high for cost in costs]) >= 0.92
    assert np.mean([0 in each.left for each in runs]) >= 0.99
    assert {each.deals(5) for each in runs} == {400}
    assert len({each.deals(4) for each in runs}) > 1


def test_a_dropped_choice_is_spared_the_luck_of_its_few_deals():
    runs = [raced([0, -5, -60], seed, shared_luck=1000) for seed in range(40)]
    assert {each.deals(2) for each in runs} == {1600}
    gaps = [each["score"][0].value - each["score"][2].value for each in runs]
    assert np.std(gaps) < 7  # its own deals alone would give over 20
    assert gaps == pytest.approx([each.costs("score", 0)[2].value for each in runs])


def test_a_choice_is_not_dropped_while_a_rare_result_could_make_up_its_cost():
    values = np.zeros((3, 5000), np.int64)
    values[1, :12] = -1  # over three standard errors behind, but by less than one unseen deal could bring
    values[2] = -50
    so_far = Raced([Comparison.of(np.ones(5000, np.int64), {"score": Measure(values, (-100, 100))})], [0, 0, 0])
    assert so_far.costs("score", 0)[1].low < 0
    assert contenders(so_far, "score", 0) == [0, 1]


def test_rounds_cover_the_deals_once():
    assert list(rounds(400, 4, 7000)) == [range(400), range(400, 1600), range(1600, 6400), range(6400, 7000)]


def test_a_race_keeps_as_many_as_are_wanted_and_the_earlier_of_equals():
    def values(left, block):
        return np.array([1, 5, 5, 3, 0.0])[left, None] + np.arange(len(block)) % 2, np.ones(len(block))

    assert race(values, 5, rounds(10, 2, 80)) == [1]
    assert race(values, 5, rounds(10, 2, 80), wanted=3) == [1, 2, 3]


@pytest.mark.parametrize("question", [OH_HELL, ROOK, CARD, NEST])
def test_a_race_is_the_same_on_any_number_of_threads(question):
    table = "--table", "heuristic", "--precision", "1.5" if "rook" in question else "0.1"
    assert data(*question, *table, "--threads", 1) == data(*question, *table, "--threads", 3)


@pytest.mark.parametrize(("question", "worth"), [(OH_HELL, "score"), (ROOK, "margin")])
def test_only_a_fixed_effort_plays_every_bid_on_every_deal(question, worth):
    usual, fixed = data(*question), data(*question, "--deals", 3000, "--seed", 1)
    assert {row["deals"] for row in fixed["bids"]} == {3000}
    best = next(row for row in usual["bids"] if row["bid"] == usual["best"])
    assert best["deals"] == usual["deals"] > 4 * min(row["deals"] for row in usual["bids"])
    assert usual["best"] == fixed["best"]
    for ours, theirs in zip(usual["bids"], fixed["bids"], strict=True):
        reach = sum(row[worth]["high"] - row[worth]["low"] for row in (ours, theirs)) / 2
        assert ours[worth]["value"] == pytest.approx(theirs[worth]["value"], abs=reach)
    assert "dropped early" in run(*question).out
    assert "dropped early" not in run(*question, "--deals", 500).out


def test_a_precision_is_for_the_choices_that_are_left():
    advice = data(*OH_HELL, "--table", "heuristic", "--precision", "0.05")
    reach = {row["bid"]: row["score"]["high"] - row["score"]["value"] for row in advice["bids"]}
    assert reach[advice["best"]] <= advice["precision"] <= 0.05 < reach[5]


def test_a_dropped_bids_tricks_agree_with_its_chance():
    advice = analysis.advise_bid(sims.OhHell(), "JS 8S AH 9H KD", turn_up="5S", table="heuristic")
    assert advice.table["deals"].min() == 400
    exact = advice.tricks[advice.tricks["bid"] == advice.tricks["tricks"]]
    assert list(exact["chance"]) == pytest.approx(list(advice.table["make"]))
    assert list(advice.tricks.groupby("bid")["chance"].sum()) == pytest.approx([1] * 6)


def test_a_race_that_is_stopped_goes_on_from_its_checkpoint(tmp_path):
    def stop(done, _):
        if done > 2000:
            raise Enough

    def advice(**how):
        return analysis.advise_bid(sims.OhHell(), "JS 8S AH 9H KD", turn_up="5S", table="heuristic", **how)

    whole = advice()
    assert 2000 < advice(progress=stop, checkpoint=tmp_path / "run").deals < 4000 < whole.deals
    assert advice(checkpoint=tmp_path / "run").to_dict() == whole.to_dict()


def test_a_race_says_that_it_leaves_the_deals_of_a_fixed_run_alone(tmp_path, caplog):
    def advice(**how):
        return analysis.advise_bid(sims.OhHell(), "AS 2H", trump="S", table="heuristic", checkpoint=path, **how)

    path = tmp_path / "run"
    fixed = advice(deals=4000)
    advice()
    assert "4,000 deals of a run with a fixed number" in caplog.text
    assert advice(deals=4000).to_dict() == fixed.to_dict()


@pytest.mark.parametrize(
    "ask",
    [
        lambda: analysis.advise_bid(sims.OhHell(), "AS 2H", trump="S", bids=[1], scores=[9, 0, 0, 5], hands_left=0),
        lambda: analysis.advise_bid(sims.Rook(), "R14 13 12 10 7 Y14 6 B9 Rook", deals=200),
    ],
)
def test_advice_is_the_same_before_and_after_its_frames_are_made(ask):
    advice = ask()
    copies = copy.deepcopy(advice), pickle.loads(pickle.dumps(advice))
    before = json.dumps(advice.to_dict())
    assert "table" in dir(advice)
    assert isinstance(advice.table, pd.DataFrame)
    assert advice.table is advice.table
    assert {json.dumps(each.to_dict()) for each in (advice, replace(advice), *copies)} == {before}
    assert not hasattr(advice, "tables")
