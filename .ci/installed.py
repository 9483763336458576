"""Run every command of an installed tricklab, and check that nothing in the installation changes."""

import json
import os
import re
import shlex
import subprocess
import sys
from pathlib import Path
from urllib.request import ProxyHandler, build_opener

from tricklab import analysis, reports, sims
from tricklab.app.main import app

PROGRAM, HOME = Path(sys.executable).with_name("tricklab"), Path(sims.__file__).parents[1]
ROOK = "R14 13 12 10 7 Y14 6 B9 Rook"
ran = set()


def command(line):
    ran.add(line.split()[0])
    return json.loads(subprocess.check_output([PROGRAM, *shlex.split(line), "--json"]))


def contents():
    return {path: path.stat().st_mtime_ns for path in HOME.rglob("*")}


assert HOME.is_relative_to(sys.prefix), HOME
before = contents()

advice = analysis.advise_bid(sims.OhHell(), "AS", turn_up="5S", deals=500)
reports.plot(advice, "advice.png")
assert advice.best == 1
assert command("bid oh-hell AS --turn-up 5S --deals 500") == advice.to_dict()
assert command(f"bid rook '{ROOK}' --deals 200")["trump"] == "red"
assert command(f"nest rook '{ROOK} G5 6 7 8 B6' --auction 120 --deals 200")["trump"] == "red"
assert command("play oh-hell 'AS 2H' --trump S --bids 2,0,0,1 --deals 200")["best"] == "AS"
assert command("rules rook --rules tournament --write ours.toml")["bids"][0] == 70
assert command("players rook strong")["player"]["weights"]
assert command("simulate rook --hands 1k --rules ours.toml")["played"] > 990
assert command("simulate oh-hell --hands 100 --table samples/mine.py --rows rows.csv")["hands"] == 100
assert len(Path("rows.csv").read_text(encoding="utf-8").splitlines()) == 401
assert "<table>" in advice._repr_html_()
assert command("arena oh-hell strong heuristic --hands 1k")["leader"] == "strong"
assert command("train oh-hell heuristic --set schedule=1 --rounds 1 --games 10 --out mine.toml")["rounds"] == 1
assert command("study oh-hell one-card --players 3")["thresholds"]
assert command("compare oh-hell --scoring exact,basic --set schedule=2 --games 70")["variants"]
assert command("sweep oh-hell --vary optimism=0,1 --hands 1k --player mine.toml")["points"]
assert command("report oh-hell --set schedule=2 --quick --effort 0.1 --out report")["findings"]
assert "data:image/svg+xml" in Path("report/index.html").read_text(encoding="utf-8")
assert command("sheet rook samples/rook.csv --hands 500 --out sheet.html")["hands"] == 15
assert command("review samples/oh-hell-record.txt --deals 50")["mistakes"]

position = json.dumps({"game": "oh-hell", "hand": "AS", "turn_up": "5S"}).encode()
assert json.loads(subprocess.check_output([PROGRAM, "bot"], input=position))["action"] == 1
with subprocess.Popen([PROGRAM, "serve", "--port", "0"], stdout=subprocess.PIPE, text=True) as server:
    try:
        address, fetch = re.search(r"http\S+", server.stdout.readline())[0], build_opener(ProxyHandler({})).open
        assert b"main.js" in fetch(address, timeout=60).read()
        assert json.load(fetch(f"{address}api/bid", position, timeout=300))["best"] == 1
    finally:
        server.kill()

assert ran | {"bot", "serve"} == {each.callback.__name__ for each in app.registered_commands}
assert contents() == before
print(f"Every command ran on Python {sys.version.split()[0]}. Read-only: {not os.access(HOME, os.W_OK)}.")
