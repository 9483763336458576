import numpy as np
import pytest

from tricklab import analysis, sims
from tricklab.sims.engine.draws import keys_of, random_choice, stream
from tricklab.sims.play.seating import set_table
from tricklab.sims.rook.compiled.hand import SCORE
from tricklab.sims.rook.players import ROSTER

MIXED = "heuristic,novice,timid,bold"
SILENT = "heuristic:optimism=-40,base=0"


@pytest.mark.parametrize("amount", [{"hands": 50_001}, {"games": 9001}])
def test_threads_change_nothing_and_the_seed_does(amount):
    runs = [(1, 0), (2, 0), (2, 1)]
    one, two, other = (
        analysis.simulate(sims.Rook(), table=MIXED, threads=n, seed=s, **amount).to_dict() for n, s in runs
    )
    assert one == two
    assert one["seats"] != other["seats"]


def test_the_figures_agree_with_each_other():
    result = analysis.simulate(sims.Rook(), hands=30_000, table=MIXED)
    bids, seats = result.bids, result.seats
    assert result.played == bids["hands"].sum() == round(result.hands * (1 - result.thrown_in.value))
    assert result.winning_bid.value == pytest.approx(np.average(bids["bid"], weights=bids["hands"]))
    assert result.set.value == pytest.approx(np.average(bids["set"], weights=bids["hands"]))
    assert result.set.value == pytest.approx(1 - np.average(seats["made"].fillna(0), weights=seats["bidder"]))
    assert seats["bidder"][3] > 2 * seats["bidder"][2]


def test_random_callers_throw_in_one_hand_in_six_to_the_fourth():
    thrown_in = analysis.simulate(sims.Rook(), hands="400k", table="random").thrown_in
    assert thrown_in.low < 1 / 6**4 < thrown_in.high


def test_games_agree_with_one_played_hand_by_hand():
    rules, people = sims.Rook("thirteens"), ROSTER.table(MIXED, 4)
    for seed in range(20):
        first, totals, deals = int(random_choice(keys_of(stream(seed, "rook", "dealer"), range(1)), 4)[0]), [0, 0], 0
        while totals[0] == totals[1] or (max(totals) < 500 and min(totals) >= -250):
            keys, standings = (
                keys_of(stream(seed, "rook", "games", deals), range(1)),
                [[totals[(first + n) % 2]] for n in range(4)],
            )
            outcome = (
                set_table(rules, people[first:] + people[:first]).play(keys, standings=np.array(standings)).outcome
            )
            for seat in (0, 1):
                totals[(first + seat) % 2] += outcome[SCORE + seat, 0]
            first, deals = (first + 1) % 4, deals + 1
        result = analysis.simulate(rules, games=1, table=MIXED, seed=seed)
        assert (result.hands, list(result.people["total"])) == (deals, totals * 2)
        assert list(result.people["wins"]) == [totals[0] > totals[1], totals[1] > totals[0]] * 2


def test_a_game_in_which_nobody_bids_is_reported_as_unfinished():
    result = analysis.simulate(sims.Rook(), games=3, table=SILENT)
    assert (result.unfinished, result.hands, result.played, result.thrown_in.value) == (3, 3 * result.most_hands, 0, 1)
    assert [result.to_dict()[key] for key in ("winning_bid", "set", "length")] == [None] * 3
    assert set(result.people["wins"]) == {0}


@pytest.mark.slow
def test_intervals_over_games_cover_the_value_95_times_in_100():
    rules = sims.Rook()
    long, short = (
        analysis.simulate(rules, games="400k", seed=999),
        [analysis.simulate(rules, games=150, seed=n) for n in range(400)],
    )
    for name in ("set", "thrown_in", "length", "took"):
        covered = [getattr(each, name).low <= getattr(long, name).value <= getattr(each, name).high for each in short]
        assert 0.92 <= np.mean(covered) <= 0.985, name
