"""Who holds the other seats, and whether that changes the advice."""

import numpy as np
import pytest
from command import data, refusal, run

from tricklab import analysis, sims
from tricklab.analysis.advice.company import Company
from tricklab.sims.engine.bits import each_seat
from tricklab.sims.engine.draws import keys_of
from tricklab.sims.play.seating import set_table

BID = "bid", "oh-hell", "AS 9H 2D", "--turn-up", "5S", "--bids", "1", "--deals", 200
ROOK = "R14 13 12 10 7 Y14 6 B9 Rook"


def names(result):
    return [each["name"] for each in result["players"]]


def test_strong_holds_your_seat_and_the_opponents_the_rest():
    assert names(data(*BID)) == ["club", "strong", "club", "club"]
    assert names(data(*BID, "--opponents", "bold,timid,novice")) == ["bold", "strong", "timid", "novice"]
    assert names(data(*BID, "--table", "heuristic")) == ["heuristic"] * 4
    assert "strong in your seat, and club in the others" in run(*BID).out


@pytest.mark.parametrize(
    "arguments",
    [
        ("nest", "rook", f"{ROOK} G5 6 7 8 B6", "--auction", "pass,100,pass,pass"),
        ("play", "rook", ROOK, "--auction", "100,pass,105,pass,pass", "--trump", "green"),
    ],
)
def test_every_kind_of_advice_has_reasons_and_a_choice_for_each_kind_of_table(arguments):
    result = data(*arguments, "--deals", 100)
    assert names(result).count("club") == 3
    assert [row["table"] for row in result["by_table"]] == ["cautious", "bold", "weak", "strong"]
    assert 2 <= len(result["reasons"]) <= 3


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        (("--opponents", "bold", "--table", "bold"), "either --opponents for the other seats or --table"),
        (("--opponents", "bold,bold,bold,bold"), "4 players for 3 other seats"),
        (("--opponents", "clubs"), "Did you mean 'club'"),
    ],
)
def test_a_wrong_company_is_refused(flags, cause):
    assert cause in refusal(*BID, *flags)


def test_players_who_never_vary_are_one_kind_of_table():
    assert data(*BID, "--opponents", "bold")["by_table"] == []


def test_bold_company_bids_higher_and_strong_company_makes_more():
    people = [sims.player("oh-hell", name) for name in ("strong", "club", "club", "club")]
    table = set_table(sims.OhHell(), people, sims.OhHell(schedule=[10]).rounds[0])
    keys = keys_of(3, range(6000))
    bids, tricks = (each_seat(row, 4)[1:] for row in table.play(keys).outcome[:2])
    kinds = Company(table.lineup.crowd, people, 0).of(keys)
    assert [np.mean(each) for each in kinds.values()] == pytest.approx([1 / 3] * 4, abs=0.03)
    assert bids[:, kinds["bold"]].mean() > bids[:, kinds["cautious"]].mean() + 0.1
    assert (bids == tricks)[:, kinds["strong"]].mean() > (bids == tricks)[:, kinds["weak"]].mean() + 0.02


def test_a_choice_that_turns_on_the_company_says_so(tmp_path):
    """A middling trump loses to two sound bids of 1, and usually beats two bids that mean nothing."""
    people = '[[people]]\nplayer = "heuristic"\n[[people]]\nplayer = "random"\n'
    (path := tmp_path / "ours.toml").write_text(people)
    asked = "bid", "oh-hell", "9S", "--turn-up", "5S", "--players", 3, "--bids", "1,1", "--deals", 6000
    result = data(*asked, "--opponents", path)
    alone = {name: data(*asked, "--opponents", name)["best"] for name in ("random", "heuristic")}
    assert alone == {"random": 1, "heuristic": 0}
    assert {row["table"]: row["best"] for row in result["by_table"]} == {"weak": 1, "strong": 0}
    assert "It depends on the table" in run(*asked, "--opponents", path).out
    assert "depends" not in run("bid", "oh-hell", "AS", "--turn-up", "5S", "--deals", 500, "--opponents", path).out


def test_a_wild_bid_gets_an_answer_and_a_warning():
    advice = analysis.advise_bid(sims.OhHell(), "AS KS QS JS 2H", turn_up="5S", bids=[5], deals=300)
    assert advice.best == 4
    assert "the player on your right is very unlikely" in advice.warnings[0]
