"""Tap out hands at a real table."""

import json
import re
from pathlib import Path

import pytest

from tricklab import analysis, sims
from tricklab.reports.pages.glance import glance

SIGNS = str.maketrans("♠♥♦♣", "SHDC")
FORMATS = Path(__file__).parents[1] / "formats"
ROOK = "R14 R13 R12 R10 R7 Y14 Y6 B9 Rook"
IN_PLAY = "?game=oh-hell&seat=1&cards=3&rules.players=3&hand=AS+TD+3D&trump=5S&bids=1+2+3&plays=9D"


def assert_shown(phone, advice):
    expected = glance(advice)
    phone.wait_for("#chart")
    assert re.sub("10(?=[SHDC])", "T", phone.text("#sentence").translate(SIGNS)) == expected["sentence"]
    assert phone.texts("#chart td:last-child") == [bar["text"] + bar["detail"] for bar in expected["bars"]]


def test_a_hand_of_oh_hell_to_its_result_and_the_next(phone, either_way):
    rules = sims.OhHell(players=3)
    phone.go()
    for name, value in (("players", 3), ("cards", 3), ("seat", 1)):
        phone.choose(f"#{name}", value)
    phone.tap("AS 4C")
    phone.press("#undo")
    assert phone.texts("#held li") == ["A♠"]
    phone.tap("TD 3D 5S 1")
    assert_shown(phone, analysis.advise_bid(rules, "AS TD 3D", turn_up="5S", bids=[1]))
    phone.look("bid")
    phone.tap(2)
    assert phone.choices() == ["1", "2", "3"]  # the hook bars 0
    phone.tap("3 9D")
    phone.reload()
    assert_shown(phone, analysis.advise_play(rules, "AS TD 3D", turn_up="5S", bids=[1, 2, 3], plays="9D"))
    assert phone.choices() == ["TD", "3D"]
    phone.tap("TD 2D")
    assert phone.texts("#board .last") == ["won 10♦", "last 2♦", "last 9♦"]
    phone.look("play")
    phone.tap("AS 2S 3S 3D KD 4D")
    assert phone.text("#sentence") == "Right 0, You +12, Left 0."
    phone.look("result")
    phone.tap("next")
    assert phone.texts("#board .total") == ["12", "0", "0"]
    assert [phone.find(f"#{name}").get_property("value") for name in ("seat", "cards")] == ["0", "2"]


def test_a_hand_of_rook(phone):
    rules = sims.Rook()
    nest, auction = "G5 G7 Y8 B6 R5", [100, "pass", "pass", "pass"]
    phone.go()
    phone.choose("#game", "rook")
    phone.tap(ROOK)
    assert_shown(phone, analysis.advise_bid(rules, ROOK))
    phone.look("call")
    phone.type("100 pass pass pass")
    phone.tap(f"{nest} yellow")
    assert_shown(phone, analysis.advise_nest(rules, f"{ROOK} {nest}", auction=auction, trump="yellow"))
    phone.look("nest")
    phone.type(" ".join(phone.texts("#choices .advised")))
    assert phone.text("#prompt") == "Your lead."


def test_nothing_moves_under_the_finger(phone):
    phone.go("?game=oh-hell&cards=2&rules.players=2&seat=0")

    def places():
        return [phone.box(part) for part in ("#undo", "#new", "#typed", "#prompt")], phone.box("#choices")["top"]

    phone.js("scrollTo(0, 150)")
    before = places(), phone.box('[value="7S"]')
    for move in ("AS", "KS", "5S", "2", "1", "AS", "2S", "KS", "3S"):
        phone.double_tap(move)
        assert (places(), phone.text("#error")) == (before[0], "")
        assert "7S" not in phone.choices() or phone.box('[value="7S"]') == before[1]
    assert phone.js("return location.search").endswith("hand=AS+KS&trump=5S&bids=2+1&plays=AS+2S+KS+3S")


@pytest.mark.parametrize("change", [("#seat", 0), ("#cards", 2), ("#players", 5), "#new", "preset"], ids=str)
def test_no_change_loses_the_hand(phone, change):
    phone.go(IN_PLAY)
    before = phone.state()
    if change == "preset":
        phone.open("rules")
        phone.choose("#preset", "romanian-whist")
        phone.open("hand")
    elif change == "#new":
        phone.press(change)
    else:
        phone.choose(*change)
    assert phone.state() != before
    assert change == "#new" or "Undo brings all back" in phone.text("#note")
    phone.reload()
    phone.press("#undo")
    assert phone.state() == before


def test_mishaps_lose_no_tap_and_back_stays_on_the_page(phone):
    phone.go("?game=oh-hell&cards=6")
    phone.tap("AS")
    for card, mishap in zip(("KS", "QS", "JS", "TS"), phone.mishaps(), strict=True):
        mishap(lambda card=card: phone.tap(card))
    assert len(phone.texts("#held li")) == 5
    phone.step(-1)
    assert len(phone.texts("#held li")) == 4
    phone.go()
    assert len(phone.texts("#held li")) == 4


def test_an_error_is_on_the_screen_however_the_page_is_scrolled(phone):
    phone.go(IN_PLAY)
    phone.type("AS")
    phone.js("scrollTo(0, document.body.scrollHeight)")
    assert phone.text("#error").startswith("You cannot play A♠: 9♦ was led")
    assert phone.box("#error")["top"] == 0
    phone.look("error")


def test_a_bad_address_gives_its_reason_as_text(phone):
    phone.go("?game=oh-hell&cards=2&hand=<b>AS</b>")
    assert "Cannot read" in phone.text("#error")
    assert (phone.text("#prompt"), phone.texts("body b")) == ("Tap your cards: 2 to go.", [])


@pytest.mark.parametrize("link", json.loads((FORMATS / "links-1.json").read_text()), ids=lambda link: link["prompt"])
def test_a_released_link_opens(phone, link):
    phone.forget(
        **{
            "rules.oh-hell": {"version": 1, "rules": {"players": 7}},
            "page": {"version": 1, "game": "rook", "view": "pad"},
        }
    )
    phone.go(link["address"])
    assert (phone.text("#prompt"), phone.text("#error")) == (link["prompt"], "")
    phone.wait_for("#chart", link["source"])
