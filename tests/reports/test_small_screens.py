"""Results as a player reads them on a phone."""

import re
from dataclasses import replace

import pytest
from command import run

from tricklab import analysis, sims
from tricklab.reports.pages.glance import glance


@pytest.mark.parametrize(
    ("close", "note"),
    [
        (["pass", 110, 115], ["Too close to call: passing may be as good."]),
        ([105], ["Too close to call: going up by steps may be as good."]),
        ([110, 115], []),
    ],
)
def test_beside_a_chart_of_plans_no_jump_is_too_close_to_call(close, note):
    hand = "R14 13 12 10 7 Y14 6 B9 Rook"
    advice = analysis.advise_bid(sims.Rook(), hand, auction="100", table="heuristic", deals=50)
    assert glance(replace(advice, too_close=close))["notes"][:-1] == note


@pytest.mark.parametrize("game", ["oh-hell", "rook"])
def test_seats_and_people_are_not_counted_from_zero(game):
    text = run("simulate", game, "--games", 20, "--table", "heuristic").out
    assert re.findall(r"(?m)^\d\w\w(?: to bid| \(dealer\))?(?=  )", text)[:8] == [
        *("1st", "2nd", "3rd", "4th"),
        *("1st to bid", "2nd to bid", "3rd to bid", "4th (dealer)"),
    ]
