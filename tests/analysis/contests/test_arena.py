import numpy as np
import pytest
from command import data, refusal, run

from tricklab import analysis, sims
from tricklab.analysis.stats.sequential import ConfidenceSequence
from tricklab.sims.players.player import never_bidding

GAMES = [sims.OhHell(), sims.OhHell(players=5), sims.Rook("tournament")]


@pytest.mark.parametrize("rules", GAMES, ids=str)
@pytest.mark.parametrize("name", ["novice", "random", "strong"])
@pytest.mark.parametrize("field", [False, True])
def test_a_player_ties_exactly_with_itself(rules, name, field):
    assert analysis.arena(rules, name, name, hands=40, field=field).edge == (0, 0, 0)
    match = analysis.arena(rules, name, name, games=2, field=field)
    assert (match.edge, match.wins.value, match.leader) == ((0, 0, 0), pytest.approx(match.par), None)


@pytest.mark.parametrize(("players", "field"), [(3, False), (4, False), (4, True), (5, True)])
def test_the_edge_is_the_gap_in_points_over_every_seating(players, field):
    rules, ours, theirs = sims.OhHell(players=players), [], []
    if field:
        seatings = [{seat} for seat in range(players)]
    else:
        seatings = [{0, 2}, {1, 3}] if players == 4 else [{0}, {1}, {2}, {0, 1}, {0, 2}, {1, 2}]
    for held in seatings:
        table = ["heuristic" if seat in held else "bold" for seat in range(players)]
        for seat, score in enumerate(analysis.simulate(rules, hands=500, cards=5, table=table, seed=3).seats["score"]):
            (ours if seat in held else theirs).append(score)
    match = analysis.arena(rules, "heuristic", "bold", hands=500, cards=5, field=field, seed=3)
    assert (match.edge.value, match.rotations) == (pytest.approx(np.mean(ours) - np.mean(theirs)), len(seatings))


def test_rooks_edge_is_the_margin_and_its_wins_are_the_partnerships():
    rules, tables = sims.Rook("tournament"), (["heuristic", "timid"] * 2, ["timid", "heuristic"] * 2)
    one, other = (analysis.simulate(rules, hands=500, table=table).seats["score"] for table in tables)
    margin = (one[0] - one[1] + other[1] - other[0]) / 2
    assert analysis.arena(rules, "heuristic", "timid", hands=500).edge.value == pytest.approx(margin)
    one, other = (analysis.simulate(rules, games=200, table=table).people["wins"] for table in tables)
    assert analysis.arena(rules, "heuristic", "timid", games=200).wins.value == pytest.approx((one[0] + other[1]) / 2)


@pytest.mark.parametrize("size", [{"hands": 1000}, {"games": 60}])
def test_positive_is_better_also_where_the_lowest_score_wins(size):
    rules = sims.OhHell(scoring="negative")
    ahead, behind = (analysis.arena(rules, *pair, **size) for pair in (("timid", "random"), ("random", "timid")))
    assert (ahead.edge.low > 0, ahead.leader, behind.leader) == (True, "timid", "timid")
    assert behind.edge.value == pytest.approx(-ahead.edge.value)


@pytest.mark.parametrize("size", [{"hands": 200}, {"games": 20}])
def test_intervals_cover_the_long_run_edge_95_times_in_100(size):
    rules = sims.OhHell(schedule=[3, 2, 1])
    truth = analysis.arena(rules, "heuristic", "bold", **dict.fromkeys(size, "200k"), seed=1000).edge.value
    edges = [analysis.arena(rules, "heuristic", "bold", **size, seed=seed).edge for seed in range(150)]
    assert np.mean([edge.low <= truth <= edge.high for edge in edges]) >= 0.91
    assert np.mean([edge.high - edge.low for edge in edges]) < 5 * np.std([edge.value for edge in edges])


@pytest.mark.parametrize("odds", [[0.5, 0, 0.5], [0.001, 0.998, 0.001], [0.02, 0.9, 0.08]])
def test_looking_after_every_block_misleads_under_5_times_in_100(odds):
    rng, values, misled = np.random.default_rng(1), np.array([-10, 0, 10]), 0
    for _ in range(200):
        sequence = ConfidenceSequence(-10, 10)
        for counts in rng.multinomial(50, odds, 200):
            sequence.add(50, counts @ values, counts @ values**2)
        misled += not sequence.estimate.low <= values @ odds <= sequence.estimate.high  # it only ever narrows
    assert misled <= 10
    assert sequence.estimate.high - sequence.estimate.low < 12 * np.sqrt(odds @ values**2 / 10_000) + 0.03


@pytest.mark.parametrize("size", ["hands", "games"])
def test_a_clear_match_stops_early_at_the_same_place_on_any_threads(size):
    one, two = (
        analysis.arena(sims.OhHell(), "heuristic", "bold", **{size: "1M"}, stop_early=True, threads=n) for n in (1, 2)
    )
    assert (one.stopped_early, one.leader, getattr(one, size) < 5000) == (True, "heuristic", True)
    assert one.to_dict() == two.to_dict()
    fixed = analysis.arena(sims.OhHell(), "heuristic", "bold", **{size: getattr(one, size)})
    assert one.edge.value == pytest.approx(fixed.edge.value)
    assert one.edge.high - one.edge.low > fixed.edge.high - fixed.edge.low


@pytest.mark.parametrize(("size", "key", "par"), [("hands", "edge", 0), ("games", "wins", 0.5)])
def test_a_round_robin_is_its_matches(size, key, par):
    names, options = ("random", "heuristic", "timid"), {size: 100}
    result = analysis.arena(sims.OhHell(), *names, **options)
    alone = [getattr(analysis.arena(sims.OhHell(), "timid", other, **options), key).value for other in names[:2]]
    assert list(result.standings["player"]) == ["heuristic", "timid", "random"]
    assert (len(result.matches), result.standings[key].mean()) == (3, pytest.approx(par))
    assert result.standings[key][1] == pytest.approx(np.mean(alone))


def test_the_command():
    arguments = "arena", "oh-hell", "heuristic", "bold:optimism=1", "--cards", 5, "--hands", "2k"
    result = data(*arguments)
    assert (result["hands"], result["cards"], result["leader"], result["wins"]) == (2000, 5, "heuristic", None)
    assert [player["parameters"]["optimism"] for player in result["players"]][1] == 1
    assert f"an edge of {result['edge']['value']:+.2f}" in run(*arguments).out
    arguments = "arena", "rook", "heuristic", "bold", "timid", "--games", 50, "--field", "--stop-early"
    assert (len(data(*arguments)["matches"]), run(*arguments).out.count("Games won")) == (6, 2)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (("oh-hell", "strong"), "from 2 to 16 players"),
        (("oh-hell", "strong", "stronk"), "Did you mean 'strong'"),
        (("oh-hell", "bold", "timid", "--hands", 5, "--games", 5), "not both"),
        (("rook", "bold", "timid", "--cards", 5), "--cards does not apply"),
    ],
)
def test_refusals(arguments, cause):
    assert cause in refusal("arena", *arguments)


def test_a_match_without_a_leader_among_others_that_have_one():
    arguments = "arena", "oh-hell", "bold", "bold", "random", "--hands", 200
    assert [match["leader"] for match in data(*arguments)["matches"]] == [None, "bold", "bold"]
    assert "an exact tie" in run(*arguments).out


def test_players_are_not_called_the_same_where_nobody_can_score():
    flags = [f"--set=scoring.{part}=0" for part in ("made", "took_more", "took_fewer")]
    text = run("arena", "oh-hell", "bold", "timid", "--hands", 50, *flags).out
    assert ("same player" in text, "nobody can get ahead" in text) == (False, True)
    assert "same player" in run("arena", "oh-hell", "bold", "bold", "--hands", 50, *flags).out


def test_games_that_never_finish_are_named():
    command = "arena", "rook", "timid:least_values=100", "timid:least_values=99", "--games", 3
    assert "6 of the 6 games played never finished" in run(*command).out
    assert (data(*command)["unfinished"], data("arena", "rook", "bold", "heuristic", "--games", 3)["unfinished"]) == (
        6,
        0,
    )


def test_a_copy_that_never_bids_is_not_taken_for_the_player_itself():
    edge = analysis.arena(sims.Rook(), "heuristic", never_bidding(sims.player("rook")), hands=500).edge
    assert 0 < edge.low < edge.high
