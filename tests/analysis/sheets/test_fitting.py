"""A table that is fitted to a sheet moves toward the sheet's players, as far as its hands bear out."""

import numpy as np
import pandas as pd
import pytest
from command import data, refusal, run

from tricklab import analysis, sims

OH_HELL, ROOK = sims.OhHell(), sims.Rook("tournament")


def evening(rules, table, hands, path):
    if rules is OH_HELL:
        rows = analysis.simulate_rows(rules, hands=hands, cards=5, table=table, seed=1)
        sheet = rows.assign(hand=rows["deal"] + 1, player="P" + rows["seat"].astype(str))
        sheet[["hand", "cards", "seat", "player", "bid", "tricks"]].to_csv(path, index=False)
        return path
    rows = analysis.simulate_rows(rules, hands=hands, table=table, seed=1)
    won = rows[rows["bidder"]].set_index("deal")
    scores = rows.pivot(index="deal", columns="seat", values="score").loc[won.index]
    calls = {"bidder": np.where(won["seat"] % 2, "Them", "Us"), "bid": won["winning_bid"]}
    pd.DataFrame(calls | {"Us": scores[0], "Them": scores[1]}).to_csv(path, index=False)
    return path


def fitted(rules, path):
    return analysis.read_sheet(rules, path, fit=True, model="heuristic", hands=600, threads=1).fit


def stated(rules, opponents):
    """For each bid with a middling hand: its chance in Oh Hell, and in Rook the low ones' margins, played out."""
    how = {"opponents": opponents, "deals": 400, "threads": 1}
    if rules is OH_HELL:
        return analysis.advise_bid(rules, "JS 8S AH 9H KD", turn_up="5S", bids=[1, 1, 0], **how).table["make"]
    return analysis.advise_bid(rules, "R13 12 10 7 Y14 6 B9 8 G6", **how).table["played_out"][:4]


@pytest.mark.parametrize("rules", [OH_HELL, ROOK], ids=["oh-hell", "rook"])
@pytest.mark.parametrize(("real", "way"), [("bold", 1), ("timid", -1)])
def test_it_moves_the_right_way_and_its_advice_is_truer(rules, real, way, tmp_path):
    fit = fitted(rules, evening(rules, real, 200, tmp_path / "sheet.csv"))
    boldness = fit.traits.iloc[0]
    assert min(way * (boldness[end] - boldness["club"]) for end in ("fitted_low", "fitted_high")) > 0
    assert boldness["told"] > 0.7
    bids = fit.measures.iloc[0]
    assert abs(bids["fitted"] - bids["sheet"]) < abs(bids["club"] - bids["sheet"]) / 3
    true, club, ours = (stated(rules, each) for each in (real, "club", fit.population))
    assert (ours - true).abs().mean() < (club - true).abs().mean()


def test_with_few_hands_it_stays_close_to_club_and_says_so(tmp_path):
    path = evening(OH_HELL, "bold", 3, tmp_path / "sheet.csv")
    boldness = fitted(OH_HELL, path).traits.iloc[0]
    assert 0 < boldness["fitted"] - boldness["club"] < 0.2
    assert boldness["told"] < 0.3
    command = "sheet", "oh-hell", path, "--model", "heuristic", "--hands", 200, "--fit", tmp_path / "ours.toml"
    assert "stays close to club" in run(*command).out
    assert "exists already" in refusal(*command)
    written = data(*command, "--force")["fit"]["population"]
    assert sims.player("oh-hell", tmp_path / "ours.toml").to_dict()["people"] == written["people"]
    assert "must end in .toml" in refusal(*command[:-1], tmp_path / "ours.txt")


def test_hands_that_the_engine_cannot_play_are_not_fitted_to(oh_hell, read_as):
    with pytest.raises(sims.InputError, match="No hand can be fitted"):
        oh_hell("cards,A bid,A won,B bid,B won | 30,15,15,14,15", fit=True)
    with pytest.raises(sims.InputError, match="Name your rules"):
        read_as(sims.Rook(), "bidder,bid,Us,Them | Us,125,150,30", fit=True)
