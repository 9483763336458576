"""Whole commands from start to exit, beside an earlier commit's in the same run: `python benchmarks/commands.py`.

It needs a Unix system and the git history. Each version starts with an empty cache, so the first run of each game shows
the time to compile. The versions take turns, and each one's best time counts.
"""

import argparse
import json
import os
import shlex
import subprocess
import sys
import tempfile
import time
from pathlib import Path

ROOT = Path(__file__).parents[1]
PACKAGES = "analysis", "app", "reports", "sims"
MAIN = "from tricklab.app.main import main; main()"
OH_HELL = "bid oh-hell 'JS 8S AH 9H KD' --turn-up 5S --bids 1,2,0 --json"
ROOK = "bid rook 'R14 13 12 10 7 Y14 6 B9 Rook' --auction 100,pass --json"
ONCE = {"First bid oh-hell, compiling": OH_HELL, "First bid rook, compiling": ROOK}
REPEATED = {
    "--help": "--help",
    "bid oh-hell, 5 cards": OH_HELL,
    "bid oh-hell, 10 cards": "bid oh-hell 'JS 8S 2S AH 9H 3H KD 7D QC 4C' --turn-up 5S --bids 2,3,2 --json",
    "bid oh-hell, first to bid": "bid oh-hell 'AS 7S KH 4H 9D 3D QC' --turn-up 5S --json",
    "bid rook": ROOK,
    "bid rook, first to bid": "bid rook 'R14 11 10 7 Y14 6 B9 G13 5' --json",
    "bid rook, tournament": "bid rook 'R14 11 10 7 Y14 6 B9 G13 5' --rules tournament --auction 75 --json",
    "nest rook": "nest rook 'R14 13 12 10 7 Y14 6 B9 5 G5 6 7 10 Rook' --auction 100,pass,pass,pass",
    "play oh-hell": "play oh-hell 'JS 8S AH 9H KD' --turn-up 5S --bids 1,2,0,3",
    "simulate oh-hell, one hand": "simulate oh-hell --hands 1",
}
LONG = {
    "simulate oh-hell, 5M hands": "simulate oh-hell --hands 5M",
    "simulate oh-hell, 50M hands": "simulate oh-hell --hands 50M",
    "review, a game of Oh Hell": "review oh-hell.txt",
    "review, a game of Rook": "review rook.txt",
    "report oh-hell": "report oh-hell --out oh-hell --force",
    "report rook": "report rook --out rook --force",
}


def installed(folder, commit=None):
    """The working tree or a commit, with its bytecode."""
    package = folder / "tricklab"
    package.mkdir(parents=True)
    packing = ["git", "archive", commit] if commit else ["tar", "-c"]
    files = subprocess.run([*packing, *PACKAGES], cwd=ROOT, capture_output=True, check=True).stdout
    subprocess.run(["tar", "-x", "-C", package], input=files, check=True)
    (package / "__init__.py").touch()
    subprocess.run([sys.executable, "-m", "compileall", "-q", package], check=True)
    return os.environ | {"PYTHONPATH": str(folder), "TRICKLAB_CACHE": str(folder / "cache")}


def run(arguments, environment, folder):
    """The seconds, the peak megabytes and the output."""
    start = time.perf_counter()
    command = [sys.executable, "-c", MAIN, *shlex.split(arguments)]
    process = subprocess.Popen(command, env=environment, cwd=folder, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL)
    output = process.stdout.read()
    _, process.returncode, usage = os.wait4(process.pid, 0)
    assert process.returncode == 0, arguments
    return time.perf_counter() - start, usage.ru_maxrss / (1e6 if sys.platform == "darwin" else 1e3), output


def width(output):
    """Of the interval on what the best bid is worth."""
    advice = json.loads(output)
    row = next((row for row in advice["bids"] if row["bid"] == advice["best"]), None)
    worth = (row.get("score") or row["played_out"]) if row else advice["pass"]
    return worth["high"] - worth["low"]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--peer", default="b08f7b5", help="the commit to compare with")
    parser.add_argument("--only", default="", help="words in the names of the commands to run, besides the first")
    options = parser.parse_args()
    print(f"{'':<32}{'Seconds':>9}{'Peak MB':>9}{options.peer:>9}{'Ratio':>7}{'Interval':>10}")
    with tempfile.TemporaryDirectory() as temporary:
        folder = Path(temporary)
        versions = [installed(folder / "ours"), installed(folder / "peer", options.peer)]
        for name, arguments in (ONCE | REPEATED | LONG).items():
            if name not in ONCE and options.only not in name:
                continue
            if name.startswith("review"):
                game = Path(arguments.split()[1]).stem
                run(f"simulate {game} --games 1 --seed 1 --record {game}.txt", versions[1], folder)
            runs = [[run(arguments, each, folder) for each in versions] for _ in range(4 if name in REPEATED else 1)]
            (seconds, peak, ours), (before, _, theirs) = map(min, zip(*runs, strict=True))
            widths = f"{width(ours) / width(theirs):.2f}" if "--json" in arguments else ""
            print(
                f"{name:<32}{seconds:>9.1f}{peak:>9.0f}{before:>9.1f}{seconds / before:>7.2f}{widths:>10}", flush=True
            )


if __name__ == "__main__":
    main()
