"""Whole commands, from start to exit: `python benchmarks/commands.py`. It needs a Unix system.

The cache starts empty, so the first run of each game shows the time to compile.
"""

import os
import shlex
import subprocess
import sys
import tempfile
import time
from pathlib import Path

TRICKLAB = str(Path(sys.executable).with_name("tricklab"))
OH_HELL = "bid oh-hell 'JS 8S AH 9H KD' --turn-up 5S --bids 1,2,0"
ROOK = "bid rook 'R14 13 12 10 7 Y14 6 B9 Rook' --auction 100,pass"
COMMANDS = {
    "Start-up: --help": "--help",
    "First bid oh-hell, compiling": OH_HELL,
    "First bid rook, compiling": ROOK,
    "bid oh-hell, 5 cards": OH_HELL,
    "bid oh-hell, 10 cards": "bid oh-hell 'JS 8S 2S AH 9H 3H KD 7D QC 4C' --turn-up 5S --bids 2,3,2",
    "bid rook": ROOK,
    "First simulate oh-hell, compiling": "simulate oh-hell --hands 1",
    "Start-up: simulate one hand": "simulate oh-hell --hands 1",
    "simulate oh-hell, 5M hands": "simulate oh-hell --hands 5M",
    "simulate oh-hell, 50M hands": "simulate oh-hell --hands 50M",
}


def main():
    print(f"{'':<38}{'Seconds':>9}{'Peak MB':>9}")
    with tempfile.TemporaryDirectory() as cache:
        for name, arguments in COMMANDS.items():
            start, quiet = time.perf_counter(), {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
            process = subprocess.Popen(
                [TRICKLAB, *shlex.split(arguments)], env=os.environ | {"TRICKLAB_CACHE": cache}, **quiet
            )
            _, process.returncode, usage = os.wait4(process.pid, 0)
            assert process.returncode == 0, name
            peak = usage.ru_maxrss / (1e6 if sys.platform == "darwin" else 1e3)
            print(f"{name:<38}{time.perf_counter() - start:>9.1f}{peak:>9.0f}", flush=True)


if __name__ == "__main__":
    main()
