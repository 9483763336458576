"""A run that is stopped, killed or extended ends with the numbers of one that never was."""

import errno
import itertools
import json
import os
import subprocess
import sys
from pathlib import Path

import pytest
from command import data, refusal
from runs import ROOK, RUNS, SHORT

from tricklab import analysis, sims
from tricklab.sims.running.runner import Enough
from tricklab.sims.storage import checkpoint

STORED = Path(__file__).parents[2] / "formats" / "run-checkpoint-1.txt"


def stopping(error, after):
    heard = iter(range(10**9))

    def progress(done, total):
        if next(heard) >= after:
            raise error

    return progress


@pytest.mark.parametrize("name", RUNS)
def test_stopped_resumed_and_extended(name, tmp_path):
    run, path = RUNS[name], tmp_path / "run"
    with pytest.raises(KeyboardInterrupt):
        run(2, checkpoint=path, progress=stopping(KeyboardInterrupt, 2))
    so_far = run(2, checkpoint=path, progress=stopping(Enough, 1), threads=1).to_dict()
    shorter, longer = run(2, checkpoint=path).to_dict(), run(3, checkpoint=path).to_dict()
    assert longer == run(3).to_dict() != shorter != so_far
    assert os.listdir(tmp_path) == ["run"]


def test_the_estimate_so_far_is_that_of_a_shorter_run():
    so_far = analysis.simulate(ROOK, games=10**12, progress=stopping(Enough, 2))
    assert so_far.to_dict() == analysis.simulate(ROOK, games=10_000).to_dict()
    so_far = RUNS["compare"](10**6, progress=stopping(Enough, 3))
    assert (so_far.games, so_far.basis[:5]) == (2048, "2,048")
    advice = analysis.advise_bid(SHORT, "AS", trump="S", table="heuristic", deals="1e9", progress=stopping(Enough, 2))
    assert advice.deals == 4000


def test_work_that_is_kept_is_not_done_again(tmp_path):
    heard = []
    for _ in range(2):
        heard.clear()
        analysis.simulate(ROOK, hands=35_000, checkpoint=tmp_path / "run", progress=lambda done, _: heard.append(done))
    assert heard == [30_000, 35_000]


@pytest.mark.slow
def test_a_report_goes_on_from_its_checkpoint(tmp_path):
    given = {"rules": SHORT.replace(players=3), "table": "heuristic", "quick": True, "effort": 0.2}
    cut = analysis.survey(**given, checkpoint=tmp_path / "run", progress=stopping(Enough, 14))
    assert "stopped early" in cut.notes[0]
    assert 0 < len(cut.studies) < 7
    going_on, afresh = [], []
    resumed = analysis.survey(**given, checkpoint=tmp_path / "run", progress=lambda *told: going_on.append(told))
    assert resumed.to_dict() == analysis.survey(**given, progress=lambda *told: afresh.append(told)).to_dict()
    assert len(going_on) < len(afresh)  # the blocks that were kept are not played again


KILLER = """
import os, random, signal, sys, time
from tricklab import analysis, sims
from tricklab.sims.storage import checkpoint

checkpoint.SECONDS_APART, checkpoint._MOST_TIME_SAVING = 0, 1e9  # so that many kills land in a write
lots = random.Random(1)
def run(games=1_000_000, **how):
    return analysis.arena(sims.OhHell(schedule=[1]), "heuristic", "bold", games=games, threads=1, **how).to_dict()

run(9)
start, unbroken = time.monotonic(), run()
seconds, kills, sizes = time.monotonic() - start, 0, set()
while kills < 20:
    if not (child := os.fork()):
        run(checkpoint=sys.argv[1])
        time.sleep(60)
    time.sleep(lots.uniform(0, seconds / 10))
    os.kill(child, signal.SIGKILL)
    kills += os.waitpid(child, 0)[1] == signal.SIGKILL
    sizes.add(open(sys.argv[1]).read() if os.path.exists(sys.argv[1]) else "")
assert len(sizes) > 3, "the runs made no progress"
assert run(checkpoint=sys.argv[1]) == unbroken
"""


@pytest.mark.slow
@pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork and SIGKILL")
def test_killed_at_twenty_random_moments(tmp_path):
    quiet = os.environ | {"OPENBLAS_NUM_THREADS": "1"}
    done = subprocess.run(
        [sys.executable, "-c", KILLER, tmp_path / "run"], capture_output=True, text=True, env=quiet, check=False
    )
    assert done.returncode == 0, done.stderr
    assert os.listdir(tmp_path) == ["run"]


def test_a_full_disk_is_named_and_leaves_the_last_checkpoint_whole(tmp_path, monkeypatch, caplog):
    flags = "simulate", "rook", "--checkpoint", tmp_path / "run", "--hands"
    data(*flags, "20k")
    before = (tmp_path / "run").read_bytes()

    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", full)
        assert data(*flags, "50k")["hands"] == 50_000
        assert "no space left" in caplog.text
    assert ((tmp_path / "run").read_bytes(), os.listdir(tmp_path)) == (before, ["run"])
    assert data(*flags, "50k") == data("simulate", "rook", "--hands", "50k")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("simulate rook --hands 30k --seed 1", "setting of seed"),
        ("simulate rook --hands 30k --rules tournament", "setting of rules"),
        ("simulate rook --hands 30k --table bold", "setting of players"),
        ("simulate rook --hands 30k --table heuristic:push=1", "setting of players"),
        ("simulate rook --games 30k", "setting of hands or games"),
        ("simulate rook --hands 10k", "a longer run"),
        ("simulate oh-hell", "setting of game"),
        ("arena rook heuristic bold", "setting of command"),
    ],
)
def test_another_runs_checkpoint_is_refused_and_left(arguments, cause, tmp_path):
    (path := tmp_path / "run").write_bytes(STORED.read_bytes())
    assert cause in refusal(*arguments.split(), "--checkpoint", path)
    assert path.read_bytes() == STORED.read_bytes()


@pytest.mark.parametrize(
    "spoil",
    [
        lambda text: "",
        lambda text: text[: len(text) // 2],
        lambda text: text.replace("[20000,", "[10000,"),
        lambda text: "[" * 100_000,
        lambda text: "players = 4\n",
    ],
)
def test_a_damaged_checkpoint_is_refused_and_left(spoil, tmp_path):
    (path := tmp_path / "run").write_text(text := spoil(STORED.read_text()))
    assert f"{path} is damaged" in refusal("simulate", "rook", "--hands", "30k", "--checkpoint", path)
    assert path.read_text() == text


@pytest.mark.parametrize("resave", [lambda text: text, lambda text: "\ufeff" + text.replace("\n", " \r\n") + "\r\n"])
def test_format_1_still_opens(resave, tmp_path):
    (path := tmp_path / "run").write_bytes(resave(STORED.read_text()).encode())
    heard = []
    resumed = analysis.simulate(sims.Rook(), hands="30k", checkpoint=path, progress=lambda done, _: heard.append(done))
    whole = analysis.simulate(sims.Rook(), hands="30k", table="heuristic-1")
    assert (heard[0], resumed.to_dict()) == (20_000, whole.to_dict())


def test_a_newer_format_and_a_bad_place_are_named(tmp_path):
    header, rest = STORED.read_text().split("\n", 1)
    (path := tmp_path / "run").write_text(
        json.dumps(json.loads(header) | {"format": checkpoint.FORMAT + 1}) + "\n" + rest
    )
    assert "Upgrade" in refusal("simulate", "rook", "--checkpoint", path)
    assert "Cannot write" in refusal("simulate", "rook", "--checkpoint", tmp_path / "none/run")
    assert "must be a count" in refusal("simulate", "rook", "--hands", "x", "--checkpoint", tmp_path / "new")
    assert os.listdir(tmp_path) == ["run"]


def test_more_rounds_extend_a_tuning(tmp_path, monkeypatch):
    monkeypatch.setattr("tricklab.analysis.training.tuning._HANDS", 50)

    def tuned(rounds, **how):
        return analysis.train(SHORT, "heuristic", out=tmp_path / "mine.toml", rounds=rounds, games=10, **how)

    tuned(1, checkpoint=tmp_path / "run")
    extended = tuned(2, checkpoint=tmp_path / "run")
    assert (extended.resumed_at, extended.player.parameters) == (1, tuned(2).player.parameters)
    with pytest.raises(sims.InputError, match="setting of rounds"):
        tuned(1, checkpoint=tmp_path / "run")


@pytest.mark.parametrize(
    ("question", "effort"),
    [
        (["bid", "oh-hell", "AS 2H", "--trump", "S", "--bids", "1"], ("--deals", "22k", "30k")),
        (["play", "oh-hell", "AS 2H", "--trump", "S", "--bids", "1,0,0,0"], ("--precision", "0.06", "0.03")),
        (["bid", "rook", "R14 13 12 10 7 Y14 6 B9 Rook", "--auction", "115"], ("--deals", "22k", "30k")),
    ],
)
def test_advice_is_extended_for_its_own_position_only(question, effort, tmp_path):
    (flag, less, more), kept = effort, ("--checkpoint", tmp_path / "run")
    question = [*question, "--table", "heuristic"]
    assert data(*question, flag, less, *kept)["deals"] < (longer := data(*question, flag, more, *kept))["deals"]
    assert longer == data(*question, flag, more)
    if flag == "--deals":
        assert "a longer run" in refusal(*question, "--deals", 2000, *kept)
    else:  # a race and a fixed effort are kept side by side
        assert data(*question, "--deals", 2000, *kept) == data(*question, "--deals", 2000)
        assert data(*question, flag, more, *kept) == longer
    question[2] = question[2].replace("2", "8").replace("18", "11")
    assert "setting of position" in refusal(*question, flag, more, *kept)


@pytest.mark.parametrize("trains", [False, True])
def test_a_save_that_fails_is_tried_again(trains, tmp_path, monkeypatch, caplog):
    monkeypatch.setattr("tricklab.analysis.training.tuning._HANDS", 50)
    monkeypatch.setattr(checkpoint, "_SECONDS_AFTER_FAILING", 0)
    saves = itertools.count()
    fsync = os.fsync

    def second_fails(file):
        if next(saves) == 1:
            raise OSError(errno.EIO, "Input/output error")
        fsync(file)

    def run(**how):
        if trains:
            return analysis.train(SHORT, "heuristic", out=tmp_path / "mine.toml", rounds=2, games=5, **how)
        return analysis.simulate(ROOK, hands=30_000, **how)

    monkeypatch.setattr(os, "fsync", second_fails)
    run(checkpoint=tmp_path / "run")
    assert caplog.text.count("will be tried again") == 1
    heard = []
    run(checkpoint=tmp_path / "run", progress=lambda done, total: heard.append(done == total))
    assert heard[0]
