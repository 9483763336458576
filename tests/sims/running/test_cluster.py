"""Executors and a real Dask cluster on loopback give the numbers of a local run."""

import json
import pickle
import subprocess
import sys
import time
from concurrent.futures import Executor, Future
from contextlib import ExitStack
from pathlib import Path

import pytest
from command import data, refusal
from runs import RUNS, SHORT

from tricklab import analysis, sims
from tricklab.app.cluster import Cluster
from tricklab.sims.running import remote

BIN = Path(sys.executable).parent


class Elsewhere(Executor):
    """Everything goes there and back as plain pickles, as it does to another process."""

    calls = 0

    def submit(self, function, /, *arguments):
        self.calls += 1
        function, arguments = pickle.loads(pickle.dumps((function, arguments)))
        (future := Future()).set_result(pickle.loads(pickle.dumps(function(*arguments))))
        return future


@pytest.mark.parametrize("name", RUNS)
def test_any_executor_gives_the_same_numbers(name):
    assert RUNS[name](2, executor=(executor := Elsewhere())).to_dict() == RUNS[name](2).to_dict()
    assert executor.calls > 1


def test_tuning_too(tmp_path, monkeypatch):
    monkeypatch.setattr("tricklab.analysis.training.tuning._HANDS", 50)
    given, executor = {"out": tmp_path / "mine.toml", "rounds": 1, "games": 10}, Elsewhere()
    assert (
        analysis.train(SHORT, "heuristic", executor=executor, **given).to_dict()
        == analysis.train(SHORT, "heuristic", **given).to_dict()
    )
    assert executor.calls > 2
    with pytest.raises(sims.InputError, match="one machine"):
        analysis.train(SHORT, out=tmp_path / "mine.npz", executor=executor)


def test_a_worker_of_another_version_opens_no_job():
    with pytest.raises(sims.InputError, match="another version"):
        remote.work("000000000000", b"not even a pickle")


def test_what_cannot_be_sent():
    class Mine:
        def move(self, position):
            return position["legal"][0]

    with pytest.raises(sims.InputError, match="Mine is a Python object"):
        analysis.simulate(SHORT, table=Mine, executor=Elsewhere())
    with pytest.raises(sims.InputError, match="get_executor"):
        analysis.simulate(SHORT, executor="local")
    assert "Cannot reach" in refusal("simulate", "rook", "--cluster", "nonsense://127.0.0.1:1")


# Dask leaves some sockets and loops for the garbage collector to close.
@pytest.mark.slow
@pytest.mark.filterwarnings("ignore::ResourceWarning", "ignore::pytest.PytestUnraisableExceptionWarning")
def test_a_real_scheduler_and_two_workers_one_of_which_is_killed(tmp_path):
    def started(*arguments):
        command = [
            BIN / "dask",
            *arguments,
            "--host",
            "127.0.0.1",
            "--no-dashboard",
            "--dashboard-address",
            "127.0.0.1:0",
        ]
        process = stack.enter_context(subprocess.Popen(command, cwd=tmp_path, stderr=subprocess.DEVNULL))
        stack.callback(process.kill)
        return process

    with ExitStack() as stack:
        found = ["--scheduler-file", tmp_path / "scheduler.json"]
        started("scheduler", "--port", "0", *found)
        workers = [started("worker", "--no-nanny", "--nthreads", "1", *found) for _ in range(2)]
        local, flags = (
            RUNS["rook hands"](60).to_dict(),
            ("compare", "oh-hell", "--set", "schedule=2", "--vary", "hook=off", "--games", 2100),
        )
        for _ in range(600):
            if found[1].exists() and found[1].read_text().strip().endswith("}"):
                break
            time.sleep(0.1)
        address = json.loads(found[1].read_text())["address"]
        cluster = stack.enter_context(Cluster(address, None))
        cluster._client.wait_for_workers(2, 60)

        def kill_one(done, total):
            if done > total / 3:
                workers[0].kill()

        assert RUNS["rook hands"](60, executor=cluster, progress=kill_one).to_dict() == local
        assert workers[0].wait(10) < 0
        assert data(*flags, "--cluster", address) == data(*flags)
        cluster._client.run(lambda: setattr(sys.modules["tricklab.sims.running.remote"], "version", lambda: "another"))
        assert "another version" in refusal(*flags, "--cluster", address)


@pytest.mark.slow
def test_local_workers():
    flags = "arena", "rook", "heuristic", "bold", "--hands", "20k"
    done = subprocess.run(
        [BIN / "tricklab", *flags, "--cluster", "local", "--threads", "1", "--json"], capture_output=True, check=True
    )
    assert json.loads(done.stdout) == data(*flags)
