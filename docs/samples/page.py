"""Take the README's picture of the web page: `make samples`. It needs Chromium and its driver."""

import io
import tempfile
from pathlib import Path

from phone import Phone, chromium, resize
from PIL import Image
from serving import Server

WIDTH, HEIGHT, GAP = 360, 740, 16
PRACTICE = {"game": "oh-hell", "rules": {}, "opponents": "club", "seed": 5, "hands": []}


def practice(phone):
    phone.forget(**{"practice.oh-hell": {"version": 1, "game": PRACTICE}})
    phone.go("#practice")
    phone.tap("1 2D KH TC 7H 3C")
    phone.tap("5D")
    phone.wait_for("#sentence", "was better")
    phone.wait_for("#board .chance", "%")


def pad(phone):
    phone.go("#pad")
    for person, name in enumerate(("North", "East", "South", "West")):
        phone.write(f"#name-{person}", name)
    phone.press("#start")
    for hand in ("3 2 4 2 3 1 4 2", "1 3 2 2 1 3 3 2", "2 0 3 2 2 0 4 2", "1 2 2 1 2 2 2 1", "2 1 1"):
        phone.type(hand)
    phone.wait_for("#board .chance", "%")


def advice(phone):
    phone.go("?game=rook&seat=2&hand=R14+R13+R12+R10+R7+Y14+Y6+B9+Rook&bids=100+pass")
    phone.wait_for("#chart")


scenes = practice, pad, advice
picture = Image.new("RGB", (len(scenes) * (WIDTH + GAP) + GAP, HEIGHT + 2 * GAP), "#d9d9d9")
server = Server()
try:
    with tempfile.TemporaryDirectory() as folder, chromium(Path(folder)) as browser:
        resize(browser, WIDTH, HEIGHT)
        for place, scene in enumerate(scenes):
            scene(phone := Phone(browser, server))
            phone.js("document.activeElement.blur(); scrollTo(0, 0)")
            picture.paste(Image.open(io.BytesIO(browser.get_screenshot_as_png())), (GAP + place * (WIDTH + GAP), GAP))
finally:
    server.stop()
picture.quantize().save(Path(__file__).resolve().parents[1] / "figures/page.png", optimize=True)
