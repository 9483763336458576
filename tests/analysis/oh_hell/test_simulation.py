import tracemalloc

import pytest

from tricklab import analysis, sims

MIXED = "heuristic,novice,random,bold:memory=5,slips=0.2"


@pytest.mark.parametrize("amount", [{"hands": 100_001}, {"games": 9001}])
def test_threads_change_nothing_and_the_seed_does(amount):
    runs = [(1, 0), (2, 0), (5, 0), (2, 1)]
    *same, other = (
        analysis.simulate(sims.OhHell(), table=MIXED, threads=n, seed=s, **amount).to_dict() for n, s in runs
    )
    assert same[0] == same[1] == same[2]
    assert same[0]["seats"] != other["seats"]


def test_random_bids_are_made_as_often_as_chance_has_it():
    result = analysis.simulate(sims.OhHell(hook=False), cards=7, hands="200k", table="random")
    assert result.made.value == pytest.approx(1 / 8, abs=0.002)
    assert result.seats["bid"].tolist() == pytest.approx([3.5] * 4, abs=0.03)
    assert result.seats["tricks"].sum() == pytest.approx(7)
    assert result.bids["hands"].sum() == 4 * result.hands


def test_the_hook_lets_no_deal_satisfy_everyone():
    hooked, free = (analysis.simulate(sims.OhHell(players=2, hook=hook), cards=1, hands=5000) for hook in (True, False))
    assert hooked.made == (0.5, pytest.approx(0.5, abs=0.001), pytest.approx(0.5, abs=0.001))
    assert free.made.low > 0.7


def test_games_report_by_person_and_by_seat():
    result = analysis.simulate(
        sims.OhHell(scoring="negative"), games=3000, table="heuristic,random,heuristic,heuristic"
    )
    people = result.people
    assert (result.hands, people["wins"].sum(), result.starts["wins"].sum()) == (
        57_000,
        pytest.approx(1),
        pytest.approx(1),
    )
    assert (people["total"].idxmax(), people["wins"].idxmin(), people["made"].idxmin()) == (1, 1, 1)
    assert people["score"].sum() == pytest.approx(result.seats["score"].sum())
    assert people["total"].to_numpy() == pytest.approx(19 * people["score"])
    assert result.seats["made"].min() > people["made"][1] + 0.2  # the weak player sits everywhere in turn


def test_a_game_of_one_hand_is_that_hand():
    rules = sims.OhHell(players=3, schedule=[4], scoring="basic")
    games, hands = analysis.simulate(rules, games="100k"), analysis.simulate(rules, hands="100k")
    assert games.seats["score"].to_numpy() == pytest.approx(hands.seats["score"], abs=0.1)
    assert games.starts["total"].equals(games.seats["score"].rename("total"))
    assert games.people["wins"].tolist() == pytest.approx([1 / 3] * 3, abs=0.006)


@pytest.mark.parametrize("preset", sims.OhHell.presets)
def test_every_preset_plays_whole_games(preset):
    rules = sims.OhHell(preset, players=5)
    result = analysis.simulate(rules, games=200)
    assert result.hands == 200 * len(rules.rounds)
    assert result.people["made_low"].min() > 0.45


def test_one_hand_claims_no_precision():
    seats = analysis.simulate(sims.OhHell(), hands=1).seats
    assert (set(seats["score_low"]), set(seats["score_high"])) == ({0}, {20})


def test_memory_does_not_grow_with_the_hands():
    def peak(hands):
        tracemalloc.start()
        analysis.simulate(sims.OhHell(), hands=hands, cards=1, threads=1)
        most = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        return most

    peak(1)
    assert peak("20M") < 1.5 * peak("200k")


@pytest.mark.parametrize(("scoring", "sign"), [("exact", 1), ("negative", -1)])
def test_the_cost_of_dealing_is_the_gap_to_the_other_seats(scoring, sign):
    result = analysis.simulate(sims.OhHell(schedule=[1, 1], scoring=scoring), games=3000)
    *others, dealer = result.seats["score"]
    assert result.dealer_cost.value == pytest.approx(sign * (sum(others) / 3 - dealer))
    assert 0 < result.dealer_cost.low < result.dealer_cost.value < result.dealer_cost.high
