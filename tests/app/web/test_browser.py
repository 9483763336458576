"""Tap out hands in Chromium. With TRICKLAB_SCREENSHOTS set to a folder, pictures of the page are left there."""

import os
import re
import shutil
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

from tricklab import analysis, reports, sims
from tricklab.reports.pages.glance import glance

SAMPLES = Path(__file__).parents[3] / "samples"
PHONE, DESKTOP = {"width": 360, "height": 740}, {"width": 1280, "height": 800}
SIGNS = str.maketrans("♠♥♦♣", "SHDC", "\ufe0e")
expect.set_options(timeout=240_000)  # the first advice may wait for the compiler


@pytest.fixture(scope="module")
def browser():
    if not (program := shutil.which("chromium") or shutil.which("chromium-browser")):
        assert not os.environ.get("TRICKLAB_NEEDS_BROWSER"), "Chromium is missing"
        pytest.skip("Chromium is not on the PATH. On Debian: apt-get install chromium")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, args=["--disable-background-networking"])


@pytest.fixture
def page(browser, port):
    page, faults = browser.new_page(viewport=PHONE, base_url=f"http://127.0.0.1:{port}"), []
    page.on("pageerror", faults.append)
    page.on("request", lambda r: r.url.startswith((f"http://127.0.0.1:{port}/", "file:")) or faults.append(r.url))
    page.on("console", lambda message: "Content Security" in message.text and faults.append(message.text))
    yield page
    page.close()
    assert faults == []


def tap(page, moves):
    for move in moves.split():
        page.click(f'#choices button[value="{move}"]')
        page.wait_for_function("move => location.search.split(/[=+&]/).includes(move)", arg=move)


def look(page, name):
    for size in (DESKTOP, PHONE):
        page.set_viewport_size(size)
        assert page.evaluate("document.documentElement.scrollWidth") <= size["width"]
        if folder := os.environ.get("TRICKLAB_SCREENSHOTS"):
            page.screenshot(path=f"{folder}/{name}-{size['width']}.png", full_page=True)


def assert_shown(page, advice):
    expected = glance(advice)
    expect(page.locator("#chart tr").last).to_be_visible()
    assert re.sub("10(?=[SHDC])", "T", page.inner_text("#sentence").translate(SIGNS)) == expected["sentence"]
    shown = page.locator("#chart td:last-child").all_text_contents()
    assert shown == [bar["text"] + bar["detail"] for bar in expected["bars"]]


def test_a_hand_of_oh_hell(page):
    rules = sims.OhHell(players=3, scoring="basic")
    page.goto("/")
    for name, value in (("players", "3"), ("cards", "3"), ("seat", "1")):
        page.select_option(f"#{name}", value)
        page.wait_for_url(f"**{name}={value}*")
    page.click("#more > summary")
    page.select_option("#scoring", "basic")
    look(page, "rules")
    page.click("#more > summary")
    tap(page, "AS 4C")
    page.click("#undo")
    expect(page.locator("#held li")).to_have_count(1)
    look(page, "hand")
    tap(page, "TD 3D 5S 1")
    advice = analysis.advise_bid(rules, "AS TD 3D", turn_up="5S", bids=[1])
    assert_shown(page, advice)
    assert f"Bid {advice.best}:" in page.inner_text("#sentence")
    look(page, "bid")
    tap(page, "2")
    expect(page.locator("#choices button")).to_have_text(["1", "2", "3"])  # the hook bars 0
    tap(page, "3 9D")
    page.reload()
    given = {"turn_up": "5S", "bids": [1, 2, 3], "plays": "9D"}
    assert_shown(page, analysis.advise_play(rules, "AS TD 3D", **given))
    expect(page.get_by_role("button", name="ace of spades")).to_be_disabled()
    look(page, "play")


def test_a_hand_of_rook(page):
    rules = sims.Rook()
    hand, nest, auction = "R14 R13 R12 R10 R7 Y14 Y6 B9 Rook", "G5 G7 Y8 B6 R5", [100, "pass", "pass", "pass"]
    page.goto("/")
    page.select_option("#game", "rook")
    tap(page, hand)
    assert_shown(page, analysis.advise_bid(rules, hand))
    look(page, "call")
    page.fill("#typed", "100 pass pass pass")
    page.keyboard.press("Enter")
    tap(page, "G5 G7")
    look(page, "nest-cards")
    tap(page, "Y8 B6 R5")
    assert_shown(page, advice := analysis.advise_nest(rules, f"{hand} {nest}", auction=auction))
    look(page, "nest")
    tap(page, advice.trump)
    page.fill("#typed", " ".join(advice.discards))
    page.keyboard.press("Enter")
    expect(page.locator("#prompt")).to_have_text("Your lead.")
    held = [card for card in advice.hand if card not in advice.discards]
    given = {"auction": auction, "trump": advice.trump, "discards": advice.discards}
    assert_shown(page, analysis.advise_play(rules, held, **given))


def test_the_keyboard_alone_and_a_bad_address(page):
    page.goto("/?game=oh-hell&cards=2&hand=<b>AS</b>")
    expect(page.locator("#error")).to_contain_text("Cannot read")
    expect(page.locator("#prompt")).to_contain_text("Tap your cards")
    page.focus("#more > summary")
    for key in ("Tab", "ArrowRight", "Enter"):
        page.keyboard.press(key)
    expect(page.locator("#held li")).to_have_count(1)
    page.keyboard.press("Enter")
    expect(page.locator("#held li")).to_have_text(["K♠\ufe0e", "Q♠\ufe0e"])
    assert not page.locator("main b").count()


def test_comparing_scorings(page):
    page.goto("/?game=oh-hell&rules.schedule=3,2")
    page.click("#comparison summary")
    page.get_by_label("penalty", exact=True).uncheck()
    page.evaluate("document.getElementById('compare').click(), (shown = !document.getElementById('progress').hidden)")
    assert page.evaluate("shown")
    expected = analysis.compare([sims.OhHell(schedule=[3, 2], scoring=name) for name in ("exact", "basic")], games=1000)
    expect(page.locator("#verdict")).to_have_text(expected.verdict)
    look(page, "compare")


def test_exported_pages_keep_names_as_text(page, tmp_path):
    name = "<img src=x onerror=alert(1)>"
    with open(SAMPLES / "oh-hell-by-player.csv") as sheet, open(SAMPLES / "oh-hell-record.txt") as record:
        (tmp_path / "sheet.csv").write_text(sheet.read().replace("North", name))
        (tmp_path / "record.txt").write_text(record.read().replace("North", "<b>N</b>"))
    for kind, shown, result in (
        ("sheet", name, analysis.read_sheet(sims.OhHell(), tmp_path / "sheet.csv", hands=200)),
        ("review", "<b>N</b>", analysis.review(tmp_path / "record.txt", deals=100)),
    ):
        reports.export(result, path := tmp_path / f"{kind}.html")
        page.goto(path.as_uri())
        expect(page.get_by_role("cell", name=shown, exact=True).first).to_be_visible()
        assert not page.locator("img, b").count()
        look(page, kind)
