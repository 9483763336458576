"""A hand with an x for a small card gets the mean of the hands that it stands for."""

from itertools import combinations
from math import hypot

import numpy as np
import pytest
from command import data, refusal, run

from tricklab import analysis, sims
from tricklab.analysis.results import rows_in

OH_HELL = sims.OhHell(players=3, hook=False)
ROOK = sims.Rook()
FIXED = {"table": "heuristic", "deals": 6000}


def check_mean(of_class, members, key, figure):
    for place, row in enumerate(rows_in(of_class, "table")):
        each = [rows_in(member, "table")[place][figure] for member in members]
        reach = np.sqrt(sum((one.high - one.value) ** 2 for one in each)) / len(each)
        gap = abs(row[figure].value - np.mean([one.value for one in each]))
        assert gap <= 1.6 * hypot(reach, row[figure].high - row[figure].value), row[key]


def test_a_bid_is_the_mean_of_its_members_and_not_that_of_any_one():
    pool = [f"{rank}S" for rank in "2346789"]
    members = [
        analysis.advise_bid(OH_HELL, pair, turn_up="5S", seed=seed, **FIXED)
        for seed, pair in enumerate(combinations(pool, 2))
    ]
    of_class = analysis.advise_bid(OH_HELL, "xS xS", turn_up="5S", table="heuristic", deals=60_000)
    check_mean(of_class, members, "bid", "make")
    makes = [member.table["make"][2] for member in members]
    assert min(makes) + 0.03 < of_class.table["make"][2] < max(makes) - 0.03
    assert of_class.hand == ["xS", "xS"]


def test_a_card_is_the_mean_of_its_members():
    known = {"turn_up": "5S", "bids": [1, 0, 1]}
    members = [analysis.advise_play(OH_HELL, f"KS {rank}H", seed=int(rank), **known, **FIXED) for rank in "23456789"]
    of_class = analysis.advise_play(OH_HELL, "KS xH", **known, table="heuristic", deals=30_000)
    assert list(of_class.table["card"]) == ["KS", "xH"]
    check_mean(of_class, members, "card", "make")


def test_a_call_in_rook_is_the_mean_of_its_members():
    hand = "R14 13 12 Y14 6 B9 G11 Rook"
    members = [analysis.advise_bid(ROOK, f"{hand} R{n}", table="heuristic", deals=2000, seed=n) for n in (6, 7, 8, 9)]
    of_class = analysis.advise_bid(ROOK, f"{hand} Rx", table="heuristic", deals=4000)
    check_mean(of_class, members, "bid", "make")
    assert "Rx is any unseen card from R6 to R9" in of_class.warnings[-1]


def test_the_nest_is_put_back_in_the_same_words():
    hand = "R14 13 12 10 x Y14 x x B14 x Gx x x Rook"
    advice = data("nest", "rook", hand, "--auction", "100,pass,pass,pass", "--deals", "200", "--table", "heuristic")
    assert advice["trump"] == "red"
    assert advice["discards"].count("Gx") == 3
    assert not {"G6", "G7", "G8", "G9"} & set(str(advice | {"warnings": []}).replace("'", " ").split())


def test_an_x_is_no_card_that_has_been_seen():
    advice = analysis.advise_play(OH_HELL, "xH AS", turn_up="9H", bids=[0, 1, 1], plays="2H 3H", **FIXED)
    assert "xH is any unseen card from 4H to 8H" in advice.warnings[-1]
    assert advice.best == "xH"


@pytest.mark.parametrize("hand", ["AS KS xS xH xH", "as ks Xs XH xh", "AKx♠ xx♥"])
def test_the_ways_to_type_it(hand):
    shown = run("bid", "oh-hell", hand, "--turn-up", "5S", "--deals", "100", "--table", "heuristic").out
    assert "Hand: AS KS xS  xH xH" in shown


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["bid", "oh-hell", "xS " * 8, "--turn-up", "5S"], "Too many x for the suit: the hand has 8 of xS"),
        (["bid", "rook", "R14 x x x x x Y5 6 7"], "Too many x for the suit: the hand has 5 of Rx"),
        (["bid", "oh-hell", "AS KS", "--turn-up", "xS"], "Name the card xS"),
        (["play", "oh-hell", "AS", "--turn-up", "5S", "--bids", "0,1,0,1", "--plays", "xH"], "Name the card xH"),
    ],
)
def test_refusals(arguments, cause):
    assert cause in refusal(*arguments)


def test_where_the_card_decides_what_is_legal_it_must_be_named():
    rules = OH_HELL.replace(must_beat=True)
    with pytest.raises(sims.InputError, match="it matters which card xH is"):
        analysis.advise_play(rules, "xH KH", turn_up="5S", bids=[0, 1, 0], plays="6H", **FIXED)
