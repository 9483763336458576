"""Bid charts: a reader who follows the printed tables gets the bids that were measured."""

import re
from functools import partial
from math import ceil

import numpy as np
import pytest

from tricklab import analysis, sims
from tricklab.analysis.contests.duplicate import Contest
from tricklab.analysis.oh_hell.studies import chart_fitting as oh_hell
from tricklab.analysis.rook.studies import chart as rook_chart
from tricklab.analysis.rook.studies.chart_fitting import Calls, Chart, Thumb
from tricklab.analysis.rook.studies.chart_play import bidding_by
from tricklab.analysis.studies.lookups import Lookup, rising_bids
from tricklab.reports.chapters.bid_chart import grids_of
from tricklab.sims.core.rules import Trial

RULES = sims.OhHell(schedule=[7], hook=False)


@pytest.fixture(scope="module")
def chart():
    return analysis.fit_chart(RULES, hands=8000)


def read_off(table, held, points):
    """As a person would, from the text of the table."""

    def covers(text, number):
        ends = [int(each) for each in re.findall(r"-?\d+", text.replace("−", "-"))]
        if text in ("any", "·"):
            return text == "any"
        return (text[0] == "≤" or number >= ends[0]) and (text[-1] == "+" or number <= ends[-1])

    (column,) = (place for place, heading in enumerate(table.headings) if place and covers(heading, held))
    (name,) = (row[0] for row in table.rows if covers(row[column], points))
    return 0 if name == "Pass" else int(name.split()[-1])


def test_rising_bids_are_the_best_of_all_that_never_fall():
    gains = np.random.default_rng(1).normal(size=(6, 3))
    rising = [each for each in np.ndindex(*[3] * 6) if list(each) == sorted(each)]
    best = max(rising, key=lambda bids: gains[range(6), bids].sum())
    total, found = rising_bids(gains)
    assert (total, tuple(found)) == (pytest.approx(gains[range(6), best].sum()), best)


def test_the_printed_chart_bids_as_strong_does_as_often_as_it_says(chart):
    table = grids_of(chart)[0].numbers()
    values = dict(zip(chart.values["feature"], chart.values["value"], strict=True))
    names = {"trump": ("ace or king", "queen or jack", "10 or 9"), "side": ("ace", "king", "queen or jack")}
    ranks = {"trump": ("AK", "QJ", "T9"), "side": ("A", "K", "QJ")}
    agreed = []
    for _, seats in analysis.simulate_rows(RULES, hands=1500, table="strong", seed=4).groupby("deal"):
        points = 0
        for row in seats.itertuples():
            roles = [("trump" if card[1] == row.trump[0].upper() else "side", card[0]) for card in row.hand.split()]
            own = sum(
                values[f"Each {role} {name}"]
                for role, rank in roles
                for name, some in zip(names[role], ranks[role], strict=True)
                if rank in some
            )
            agreed.append(read_off(table, row.trumps_held, points + own) == row.bid)
            points += values[f"Each earlier bid {'above' if row.bid > 7 / 4 else 'below'} a fair share"]
    assert np.mean(agreed) == pytest.approx(chart.losses["agrees"][0], abs=0.02)
    assert np.mean(agreed) > 0.6


def test_the_chart_loses_little_and_less_than_the_rule_of_thumb(chart):
    assert 0 < chart.loss.low < chart.loss.high < 0.5
    assert chart.loss.high < chart.thumb_loss.high
    grid = chart.cells.pivot(index="held", columns="points", values="bid").to_numpy()
    assert (np.diff(grid, axis=0) >= 0).all()
    assert (np.diff(grid, axis=1) >= 0).all()


def test_it_suits_the_scoring(chart):
    bolder = analysis.fit_chart(RULES.replace(scoring="ten-times"), hands=2000)
    both = chart.cells.merge(bolder.cells, on=["held", "points"])
    assert (both["bid_x"] == 0).sum() > 1.5 * (both["bid_y"] == 0).sum()


@pytest.mark.parametrize(
    "rules",
    [
        sims.OhHell("devils-bridge", schedule=[2, 1]),
        sims.OhHell(schedule=[3], turning="no-court-cards", over_hook=True),
        sims.OhHell(schedule=[2], turning="after-bids", bidding="simultaneous", players=2),
        sims.Rook("western-new-york", target=100),
        sims.Rook(minimum_bid=120, all_pass="dealer-takes", target=100),
    ],
    ids=str,
)
def test_any_rules_and_any_number_of_hands_give_a_chart(rules, monkeypatch):
    monkeypatch.setattr("tricklab.analysis.studies.lookups._DEALS_AN_EXAMPLE", 100)
    found = analysis.fit_chart(rules, hands=3, table="heuristic")
    assert found.cells["bid"].min() >= 0
    assert "nan" not in " ".join([*found.findings["headline"], *found.findings["detail"], found.rule_of_thumb])


def test_in_rook_one_side_bids_by_the_chart_and_the_other_as_it_would():
    rules = sims.Rook("tournament", target=150)
    people = (sims.player("rook", "heuristic"),) * 4
    fitted = Chart(rules, Calls(*rook_chart._calls_heard(rules, people, 0, range(500))))
    contest = Contest(rules, Trial(is_game=True))

    class Passer:
        def limits(self, calls):
            return 0 * calls.prices

    passing = contest.play(people, 1, range(300), partial(bidding_by, rules, Passer(), 1))
    assert (passing.bids[0].sum() > 300, passing.bids[1].sum()) == (True, 0)
    by_chart = contest.play(people, 1, range(2000), partial(bidding_by, rules, fitted, 1))
    assert by_chart.wins[1].mean() / 2 == pytest.approx(0.5, abs=0.06)  # it was fitted to these very players


@pytest.mark.parametrize("preset", ["tournament", "red-one", "kentucky"])
def test_rooks_rule_of_thumb_is_played_as_it_is_worded(preset):
    rules = sims.Rook(preset)
    calls = Calls(*rook_chart._calls_heard(rules, (sims.player("rook", "heuristic"),) * 4, 0, range(100)))
    calls = calls.where(calls.states != 4)
    thumb = Thumb(rules, calls)
    words = str(thumb).replace("each one", "each 1")
    least, most, bid = re.search(r"With (\d+)(?: to (\d+)| or more)?, go up to (\d+)", words).groups()
    higher = re.search(r"Go (\d+) higher for each (\d+) more, but never past (\d+)", words)
    lower = re.search(r"Go (\d+) lower for each (\d+) less", words)
    for count, limit in set(zip(thumb._count(calls.hands), thumb.limits(calls), strict=True)):
        said = int(bid)
        if count > int(most or least) and higher:
            said = min(said + int(higher[1]) * ceil((count - int(most or least)) / int(higher[2])), int(higher[3]))
        elif count < int(least):
            said = said - int(lower[1]) * ceil((int(least) - count) / int(lower[2])) if lower else 0
        assert said == limit <= rules.bids[-1] or max(said, limit) < rules.bids[0]
    assert ("the R1" in words) == (preset == "red-one")


def test_a_higher_card_never_counts_less_and_the_hook_moves_a_bid_by_one():
    found = analysis.fit_chart(sims.OhHell(players=2, schedule=[2]), hands=1000)
    values = list(found.values["value"])
    assert values[0] >= values[1] >= values[2] >= 0 <= values[5] <= values[4] <= values[3]
    chart = object.__new__(oh_hell.Chart)
    chart.values = {"a": 1}
    chart.grids = {2: Lookup(range(1), range(2), np.array([[0, 2]]))}
    hands = oh_hell.Hands(np.zeros(1, int), {"a": np.zeros(1, int)}, {}, np.zeros(1, int))
    assert chart.bids(2, hands, np.array([[True], [False], [False]])) == [1]


def test_rooks_chart_wins_its_share_and_its_table_covers_every_hand():
    found = analysis.fit_chart(sims.Rook(), hands=12_000)
    assert 0.42 < found.wins.low < found.wins.value < 0.5
    table = grids_of(found)[0].numbers()
    assert all(read_off(table, row.held, row.points) == row.bid for row in found.cells.itertuples())
    assert read_off(table, 9, 99) >= 100 > read_off(table, 0, -99)
    assert found.values.set_index("feature")["value"].idxmax() == "The Rook"
