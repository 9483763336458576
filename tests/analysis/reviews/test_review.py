import csv
from pathlib import Path

import numpy as np
import pytest
from command import data, refusal, run

from tricklab import analysis, sims
from tricklab.analysis.reviews.standings import standings_of
from tricklab.analysis.stats.estimates import sampled
from tricklab.sims.records.reading import read_record

SAMPLES = Path(__file__).parents[3] / "samples"
QUICK = {"table": "heuristic", "deals": 100}


class Blunderer:
    """Plays as `heuristic` does, but makes a hopeless bid with the first poor hand that it is dealt."""

    def __init__(self):
        self.planted = None

    def move(self, position):
        usual, hand = analysis.choose_move(position).action, position["hand"]
        if usual in (0, "pass") and self.planted in (None, hand):
            self.planted = hand
            return position["legal"][-1]
        return usual


@pytest.mark.parametrize(
    ("rules", "given"),
    [(sims.OhHell(scoring="penalty", hook=False), {"cards": 4, "hands": 4}), (sims.Rook(), {"hands": 4})],
)
def test_a_planted_blunder_comes_first_and_every_result_adds_up(rules, given, tmp_path):
    player, path = Blunderer(), tmp_path / "record.txt"
    analysis.simulate(rules, table=["heuristic", player, "heuristic", "heuristic"], record=path, **given)
    review = analysis.review(path, **QUICK)
    assert review.mistakes.iloc[0][["name", "kind", "held"]].tolist() == ["P1", "bid", player.planted]
    for table in (review.people, review.hands):
        assert np.allclose(table["result"], table["par"] + table["luck"] - table["error"] + table["others"])
    assert np.allclose(review.people["error"], review.decisions.groupby("name")["cost"].sum())
    losses = review.losses
    assert len(losses)
    assert np.allclose(losses["behind"], losses["luck"] + losses["error"] + losses["others"])


@pytest.mark.parametrize("scoring", ["basic", "negative"])
def test_a_loss_is_put_down_to_its_cause(scoring, tmp_path):
    """B bids nothing with the ace of trumps. C's king loses only to that ace."""
    (path := tmp_path / "hand.txt").write_text(
        f"game: oh-hell\nscoring: {scoring}\nset: bidding=simultaneous\nplayers: A B C\ntrump: S\nbids: 0 0 1\n"
        "plays: 2H AS KS"
    )
    losses = analysis.review(path, **QUICK).losses
    assert losses[["name", "winner", "cause"]].to_numpy().tolist() == [["B", "A", "error"], ["C", "A", "luck"]]
    assert np.allclose(losses["behind"], losses["luck"] + losses["error"] + losses["others"])


def test_luck_is_zero_on_average_however_badly_people_play(tmp_path):
    """With one card and sealed bids, the model's reading of the others is exact, whoever they are."""
    rules, path = sims.OhHell(players=3, schedule=[1], bidding="simultaneous"), tmp_path / "record.txt"
    analysis.simulate(rules, games=200, table="random", record=path)
    review = analysis.review(path, table="heuristic", deals=50, threads=1)
    luck, error = (review.hands.groupby("game")[part].mean().tolist() for part in ("luck", "error"))
    assert sampled(luck).low < 0 < sampled(luck).high < 1 < sampled(error).low


def test_a_choice_is_judged_by_what_its_seat_knew(tmp_path):
    def first_bid(plays):
        (path := tmp_path / "hand.txt").write_text(
            f"game: oh-hell\nplayers: A B C\ntrump: S\nbids: 0 0 0\nplays: {plays}"
        )
        return analysis.review(path, **QUICK).to_dict()["decisions"][0]

    assert first_bid("KS AS 2C") == first_bid("KS 2H 2C")
    assert (first_bid("KS AS 2C")["best"], first_bid("AS KS 2C")["cost"]["value"]) == ("1", 11)


def test_the_command(tmp_path):
    (path := tmp_path / "game.txt").write_text((SAMPLES / "oh-hell-record.txt").read_text().replace("North", "@N"))
    flags = "--table", "heuristic", "--deals", 100
    assert data("review", "oh-hell", path, *flags) == analysis.review(path, **QUICK).to_dict()
    assert "Hand 2" in run("review", path, *flags, "--all", "--out", tmp_path / "out.csv").out
    with open(tmp_path / "out.csv") as table:
        assert next(csv.DictReader(table))["name"] == "'@N"
    assert "not of rook" in refusal("review", "rook", path)
    assert "exists already" in refusal("review", path, "--out", tmp_path / "out.csv")
    assert ".html or .csv" in refusal("review", path, "--out", tmp_path / "out.pdf")


@pytest.mark.parametrize(
    "rules", [sims.OhHell(players=3, schedule=[2, 1]), sims.Rook(numbers="12-14", minimum_bid=40, target=60)]
)
def test_each_game_has_its_own_losers_and_in_rook_they_are_a_side(rules, tmp_path):
    analysis.simulate(rules, games=3, table="novice", record=(path := tmp_path / "games.txt"))
    review = analysis.review(path, **QUICK)
    totals = review.hands.groupby(["game", "name"])["score"].sum()
    assert set(review.losses["game"]) == {1, 2, 3}
    for loss in review.losses.itertuples():
        assert len(loss.name.split(" and ")) == (2 if rules.game == "rook" else 1)
        assert loss.behind == totals[loss.game].max() - totals[loss.game, loss.name[:2]]
        assert loss.behind == pytest.approx(loss.luck + loss.error + loss.others)


LAST_HAND = """game: oh-hell
set: schedule=1,1
set: hook=off
scoring: exact
players: A B
hand 1
trump: S
bids: {first}
plays: AS 2H
hand 2
dealer: A
trump: S
bids: 1 1
plays: 2C 3D
"""


def test_a_gamble_that_alone_can_win_the_game_is_no_mistake(tmp_path):
    """A must make a bid while B misses. B leads and has bid 1, so A can only hope to take the trick."""
    path = tmp_path / "game.txt"
    path.write_text(LAST_HAND.format(first="0 0"))
    review = analysis.review(path, table="random", deals=400)
    gamble = review.decisions.query("hand == 2 and name == 'A' and kind == 'bid'").iloc[0]
    assert (gamble["aim"], gamble["best"], gamble["win_cost"]) == ("win", "1", 0)
    path.write_text(LAST_HAND.format(first="0 0").replace("hand 2", "hand 3"))
    alone = analysis.review(path, table="random", deals=400).mistakes.query("hand == 3 and name == 'A'").iloc[0]
    assert (alone["aim"], alone["best"]) == ("points", "0")


@pytest.mark.parametrize(
    ("rules", "size"),
    [
        (sims.OhHell(schedule=[2, 1, 3], scoring="negative"), {"games": 2}),
        (sims.OhHell(schedule=[1, 2], target=30, play_off=True), {"games": 6}),
        (sims.Rook(target=200), {"games": 4}),
        (sims.Rook(game_hands=3, target="none"), {"games": 2}),
        (sims.Rook("tournament", target=200, going_out="bidders", ceiling=195), {"games": 4}),
    ],
)
def test_the_standings_are_those_that_the_players_had(rules, size, tmp_path):
    class Witness:
        seen = []

        def move(self, position):
            self.seen.append((position["hand"], position["scores"], position.get("hands_left")))
            return analysis.choose_move(position).action

    analysis.simulate(rules, table=Witness, record=(path := tmp_path / "games.txt"), threads=1, **size)
    record = read_record(path)
    found = [pair for pair in zip(record.entries, standings_of(record), strict=True) if pair[1]]
    assert len(found) > len(record.entries) / 2
    for entry, standings in found:
        hand = entry.hand.decisions[0].seen["hand"]
        told = [(scores, left) for held, scores, left in Witness.seen if held == hand]
        assert any(scores == standings["scores"][: len(scores)] for scores, _ in told)
        assert "hands_left" not in standings or standings["hands_left"] in [left for _, left in told]


def test_hands_that_are_no_game_have_no_standings(tmp_path):
    analysis.simulate(sims.OhHell(), hands=3, cards=2, record=(path := tmp_path / "hands.txt"))
    assert standings_of(read_record(path)) == [{}] * 3


def test_the_company_and_the_rules_can_be_changed(tmp_path):
    (path := tmp_path / "game.txt").write_text(LAST_HAND.format(first="1 0"))
    usual = data("review", path, "--deals", 50)
    assert [each["name"] for each in usual["players"]] == ["strong", "club"]
    assert [each["score"] for each in usual["people"]] == [11, 21]
    changed = data("review", path, "--deals", 50, "--opponents", "bold", "--set", "scoring.made=5")
    assert [each["name"] for each in changed["players"]] == ["strong", "bold"]
    assert changed["people"][0]["score"] == 5
    assert data("review", path, "--deals", 50, "--scoring", "penalty")["rules"]["scoring"] == "penalty"
    assert "hook" in refusal("review", path, "--set", "hook=on")
    assert "has 2 players" in refusal("review", path, "--set", "players=3")


def test_the_usual_effort_finds_what_a_fixed_one_does(tmp_path):
    player, path = Blunderer(), tmp_path / "record.txt"
    analysis.simulate(
        sims.OhHell(hook=False), table=["novice", player, "novice", "novice"], record=path, cards=4, hands=4
    )
    usual = analysis.review(path, table="heuristic", threads=1)
    fixed = analysis.review(path, table="heuristic", deals=3000, seed=1)
    assert usual.to_dict() == analysis.review(path, table="heuristic", threads=3).to_dict()
    grave = fixed.decisions["cost"] > 2
    assert grave.sum() >= 2
    assert (usual.decisions["cost_low"][grave] > 0).all()
    reach = (usual.people["error_high"] - usual.people["error"]) + (fixed.people["error_high"] - fixed.people["error"])
    assert (abs(usual.people["error"] - fixed.people["error"]) <= reach + 0.5).all()
