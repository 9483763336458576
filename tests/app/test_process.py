"""What only a real process shows: its imports, its pipes and its signals."""

import json
import signal
import subprocess
import sys
from pathlib import Path

import pytest
from command import run

TRICKLAB = str(Path(sys.executable).with_name("tricklab"))


def imported_by(*arguments):
    done = subprocess.run([sys.executable, "-X", "importtime", *arguments], capture_output=True, text=True, check=False)
    names = [line.split("|")[-1].strip().split(".") for line in done.stderr.splitlines()]
    # A package that is loaded by importlib, as in `from scipy import stats`, is listed only through its modules.
    return {".".join(name[:depth]) for name in names for depth in range(1, len(name) + 1)}


@pytest.mark.parametrize(
    ("arguments", "needed", "unneeded"),
    [
        ((TRICKLAB, "--help"), "typer", {"numba", "pandas"}),
        ((TRICKLAB, "bid", "--help"), "typer", {"numba", "pandas"}),
        ((TRICKLAB, "rules", "oh-hell"), "pydantic", {"numba"}),
        ((TRICKLAB, "bid", "oh-hell", "AS AS"), "pydantic", {"numba"}),
        ((TRICKLAB, "bid", "oh-hell", "AS", "--trump", "S"), "numba", {"matplotlib", "scipy.stats"}),
        (
            ("-c", "import tricklab.sims.oh_hell.compiled.runs, tricklab.sims.rook.compiled.runs"),
            "numba",
            {"pandas", "matplotlib", "tricklab.analysis"},
        ),
    ],
)
def test_a_command_imports_only_what_it_needs(arguments, needed, unneeded):
    modules = imported_by(*arguments)
    assert needed in modules
    assert not modules & unneeded


def test_a_long_run_shows_progress_and_gives_its_estimate_on_ctrl_c():
    command = [TRICKLAB, "simulate", "oh-hell", "--hands", "1e13", "--json"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as process:
        try:
            assert any("of 10,000,000,000,000 hands" in line for line in process.stderr)
            process.send_signal(signal.SIGINT)
            assert process.wait(60) == 130
            so_far = json.loads(process.stdout.read())
            assert "Stopped early" in process.stderr.read()
            assert 0 < so_far["hands"] < 10**13
            assert so_far["made"]["low"] < 0.6 < 0.1 + so_far["made"]["high"]
        finally:
            process.kill()


def test_the_bot_answers_each_line_before_the_next_is_sent():
    with subprocess.Popen([TRICKLAB, "bot"], stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as process:
        for card, bid in (("AS", 1), ("2C", 0)):
            print(json.dumps({"game": "oh-hell", "hand": [card], "trump": "S"}), file=process.stdin, flush=True)
            assert json.loads(process.stdout.readline())["action"] == bid


@pytest.mark.slow
@pytest.mark.parametrize("question", ["oh-hell AS 2H --trump S --bids 1", "rook R14 13 12 10 7 Y14 6 B9 Rook"])
def test_advice_loads_what_another_process_compiled_and_imports_no_more_than_it_uses(question):
    arguments = "bid", *question.split()
    assert run(*arguments).code == 0
    assert "Compiling" not in subprocess.run([TRICKLAB, *arguments], capture_output=True, text=True, check=True).stderr
    imported = imported_by(TRICKLAB, *arguments)
    assert "numba" in imported
    assert not {"pandas", "matplotlib", "scipy.special", "scipy.linalg", "jinja2"} & imported
