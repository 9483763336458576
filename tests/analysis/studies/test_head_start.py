"""The head start that evens a game."""

import numpy as np
import pytest
from command import data

from tricklab import analysis, sims
from tricklab.sims.play.trials import GameBlock

SHORT = sims.OhHell(players=3, schedule=[5, 4, 3, 2])


@pytest.mark.parametrize("scoring", ["exact", {"made": "0", "took_more": "d", "took_fewer": "d", "lowest_wins": True}])
def test_it_is_what_the_final_totals_of_players_who_ignore_the_score_call_for(scoring):
    rules = SHORT.replace(scoring=scoring)
    found = analysis.find_head_start(rules, player="random", table="heuristic", games=4000)
    rows = analysis.simulate_rows(rules, games=20_000, table="random,heuristic,heuristic", seed=1)
    totals = rules.scoring.sign * rows.groupby(["game", "person"])["score"].sum().unstack().to_numpy()
    behind = totals[:, 1:].max(axis=1) - totals[:, 0]
    assert found.head_start == pytest.approx(np.quantile(behind, 1 / 3), abs=1.5)
    wins = np.mean(behind < found.head_start) + np.mean(behind == found.head_start) / 2
    assert found.wins_with.value == pytest.approx(wins, abs=0.025)
    assert found.wins_without.high < found.par == 1 / 3
    start = f"{rules.scoring.sign * found.head_start:g}".replace("-", "−")
    assert found.findings["headline"][0].endswith(f"start random on {start}")


def test_the_head_start_goes_to_person_0_whoever_deals():
    rules = sims.Rook()
    games = GameBlock(rules, [sims.player("rook")] * 4, 0, range(50))
    games.give_head_start(35)
    assert games.by_person(games.totals).tolist() == [[35] * 50, [0] * 50]
    assert games.totals[0].min() == 0


def test_a_side_in_rook():
    found = data("study", "rook", "head-start", "--player", "novice", "--table", "heuristic", "--games", 1500)
    assert found["head_start"] % 5 == 0
    assert 20 < found["head_start"] < 150
    assert found["wins_with"]["value"] == pytest.approx(0.5, abs=0.045)
    assert [each["name"] for each in found["players"]] == ["novice", "heuristic"] * 2


def test_equals_need_none_and_the_stronger_gives_one():
    equal = analysis.find_head_start(SHORT, table="heuristic", games=1000)
    assert equal.findings["headline"][0].startswith("No head start is clearly needed")
    assert analysis.find_head_start(SHORT, table="random", games=500).head_start < 0


def test_where_no_start_is_enough_it_says_so():
    found = analysis.find_head_start(sims.Rook(target=100), player="random", table="heuristic", games=300)
    assert found.head_start is None
    assert found.findings["headline"][0].startswith("No start that the rules allow")
