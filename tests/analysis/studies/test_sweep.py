"""Sweeps and the ranking of parameters, against the arena and planted effects."""

import pytest
from command import data, refusal, run

from tricklab import analysis, sims


@pytest.mark.parametrize(
    ("rules", "value", "effort"),
    [
        (sims.OhHell(scoring="negative"), 1, {"hands": 3000, "cards": 5}),
        (sims.OhHell(players=3, largest_hand=3), 1, {"games": 400}),
        (sims.Rook(), 10, {"hands": 3000}),
        (sims.Rook(), 10, {"games": 400}),
    ],
)
def test_the_edge_is_the_arenas(rules, value, effort):
    point = analysis.sweep(rules, {"optimism": [value]}, **effort).points.iloc[0]
    match = analysis.arena(rules, f"heuristic:optimism={value}", "heuristic", field=rules.game == "oh-hell", **effort)
    assert point["edge"] == point["gain"] == pytest.approx(match.edge.value)
    assert point["edge_high"] - point["edge_low"] == pytest.approx(match.edge.high - match.edge.low, rel=0.35)
    assert point["edge_high"] < 0


def test_a_planted_flaw_is_found_and_confirmed_on_fresh_deals():
    result = analysis.sweep(sims.OhHell(), {"slips": "0:0.6:0.2"}, player="heuristic:slips=0.4", hands=3000)
    points = result.points
    assert list(points["slips"]) == [0, 0.2, 0.4, 0.6]
    assert points["edge"].is_monotonic_decreasing
    assert points["made"].is_monotonic_decreasing
    assert (points["edge"][0], points["edge_high"][0], points["gain"][2]) == (0, 0, 0)
    assert points["made"][0] == pytest.approx(analysis.simulate(sims.OhHell(), hands=3000).made.value)
    assert result.best == {"slips": 0}
    assert result.best_gain.low > 0
    assert result.best_gain.value != points["gain"][0]
    assert result.findings["headline"][0] == "slips=0 beats the player's own slips=0.4"


def test_the_ranking_puts_idle_parameters_last():
    table = analysis.rank_parameters(sims.OhHell(), hands=600).parameters.set_index("parameter")
    assert set(table.index) == set(sims.player("oh-hell").parameters)
    assert table.index[0] == "optimism"
    assert table["effect"].abs().is_monotonic_decreasing
    assert not table.loc[["no_trump_optimism", "long_suits", "no_trump_depth"], "effect"].any()


def test_the_command(tmp_path):
    flags = "--vary", "optimism=1:-1:1", "--vary", "Heed-Bids=0,1", "--hands", 300, "--cards", 3
    points = data("sweep", "oh-hell", *flags)["points"]
    assert [(each["optimism"], each["heed_bids"]) for each in points] == [(a, b) for a in (-1, 0, 1) for b in (0, 1)]
    assert all(each["edge"]["low"] <= each["edge"]["value"] <= each["edge"]["high"] for each in points)
    assert "Its bids made" in run("sweep", "oh-hell", *flags, "--plot", tmp_path / "map.svg").out
    assert "heed_bids" in (tmp_path / "map.svg").read_text(encoding="utf-8")


def test_a_range_keeps_its_end_and_its_decimals():
    points = analysis.sweep(sims.OhHell(), {"guards": "0:1:0.1"}, hands=1, cards=1).points
    assert list(points["guards"]) == [tenths / 10 for tenths in range(11)]


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        ("--vary optimsm=0:1:0.5", "Did you mean 'optimism'"),
        ("--vary optimism=0:9:1", "from -3 to 3"),
        ("--vary optimism=0:1", "FROM:TO:STEP"),
        ("--vary optimism=0:1:0", "too small"),
        ("--vary optimism=0:1:1e-300", "too small"),
        ("--vary optimism=0:1:nan", "step"),
        ("--vary optimism=0 --vary optimism=1", "twice"),
        ("--vary optimism=0 --vary slips=0 --vary guards=0", "one or two"),
        ("--vary optimism=0:1:0.01 --vary slips=0:1:0.01", "the limit is 2,500"),
        ("--vary optimism=0 --player random", "no parameters"),
    ],
)
def test_refusals(flags, cause):
    assert cause in refusal("sweep", "oh-hell", *flags.split())
