"""Results as a player reads them on a phone."""

import os
import re
from dataclasses import replace
from pathlib import Path

import pytest
from command import run
from phone import TOO_WIDE, chromium, is_installed

from tricklab import analysis, reports, sims
from tricklab.reports.pages.glance import glance

SAMPLES = Path(__file__).parents[2] / "samples"
LONG_NAME = "Wolfeschlegelsteinhausenbergerdorff"
LABELS = """
const cells = [...document.querySelectorAll("table.wide")].at(-1).querySelectorAll("tbody tr:first-child td");
return [...cells].map((cell) => getComputedStyle(cell, "::before").content);
"""


def exported_pages(folder):
    record = folder / "record.txt"
    record.write_text((SAMPLES / "oh-hell-record.txt").read_text().replace("North", LONG_NAME))
    results = {
        "sheet-oh-hell": analysis.read_sheet(
            sims.OhHell(), SAMPLES / "oh-hell-by-player.csv", hands=20, model="heuristic"
        ),
        "sheet-rook": analysis.read_sheet(sims.Rook(), SAMPLES / "rook.csv", hands=20, model="heuristic"),
        "review-rook": analysis.review(SAMPLES / "rook-record.txt", table="heuristic", deals=50),
        "review-oh-hell": analysis.review(record, table="heuristic", deals=50),
    }
    for name, result in results.items():
        reports.export(result, folder / f"{name}.html")
        yield folder / f"{name}.html"


@pytest.mark.skipif(not (is_installed("chromium") or os.environ.get("TRICKLAB_NEEDS_BROWSER")), reason="no Chromium")
def test_no_exported_page_scrolls_sideways(tmp_path):
    with chromium(tmp_path / "browser") as driver:
        for page in exported_pages(tmp_path):
            driver.get(page.as_uri())
            assert driver.execute_script(TOO_WIDE) == [], page.name
        assert driver.execute_script(LABELS)[:3] == ['"Player"', '"Turn"', '"Chose"']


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
