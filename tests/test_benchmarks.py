"""The benchmarks are too slow to run here, but each must still find what it imports."""

import subprocess
import sys
from pathlib import Path

import pytest

BENCHMARKS = Path(__file__).parents[1] / "benchmarks"


def test_every_benchmark_loads():
    pytest.importorskip("pyspiel")
    names = [path.stem for path in sorted(BENCHMARKS.glob("*.py"))]
    # A process of its own, since pytest's import path holds folders that a script's does not.
    command = [sys.executable, "-c", f"import {', '.join(names)}"]
    loaded = subprocess.run(command, cwd=BENCHMARKS, capture_output=True, text=True, check=False)
    assert loaded.returncode == 0, loaded.stderr
