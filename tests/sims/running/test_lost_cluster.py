"""A real Dask cluster on loopback loses a worker or its scheduler."""

import json
import logging
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from pathlib import Path
from types import SimpleNamespace

import pytest
from distributed import Client

from tricklab import sims
from tricklab.app.cluster import Cluster
from tricklab.sims.running import remote

# Dask leaves some sockets and loops for the garbage collector to close.
pytestmark = pytest.mark.filterwarnings("ignore::ResourceWarning", "ignore::pytest.PytestUnraisableExceptionWarning")

DASK = Path(sys.executable).with_name("dask")
# Jobs for `eval`: one kills a process of the test's cluster, and the other's result does so as it is sent back.
KILL = "__import__('os').kill({}, 9)"
KILL_WHEN_SENT = f"type('Result', (), dict(__reduce__=lambda _: {KILL} or (int, ())))()"


@pytest.fixture(params=["--cluster", "client"])
def cluster(request, tmp_path, monkeypatch):
    def started(*arguments):
        places = ["--host", "127.0.0.1", "--dashboard-address", "127.0.0.1:0", "--scheduler-file", found]
        command = [DASK, *arguments, "--no-dashboard", *places]
        process = stack.enter_context(subprocess.Popen(command, cwd=tmp_path, stderr=subprocess.DEVNULL))
        stack.callback(process.kill)
        return process

    monkeypatch.setenv("DASK_DISTRIBUTED__SCHEDULER__ALLOWED_FAILURES", "0")
    monkeypatch.setattr("tricklab.app.cluster._SECONDS_TO_CONNECT", 2)
    monkeypatch.setattr(remote, "_SECONDS_OF_SILENCE", 0.5)
    found = tmp_path / "scheduler.json"
    with ExitStack() as stack:
        scheduler = started("scheduler", "--port", "0")
        worker = started("worker", "--no-nanny", "--nthreads", "1")
        for _ in range(600):
            if found.exists() and found.read_text().strip().endswith("}"):
                break
            time.sleep(0.1)
        address = json.loads(found.read_text())["address"]
        with Client(address, timeout=60) as client:
            client.wait_for_workers(1, 60)
        if request.param == "client":
            client = stack.enter_context(Client(address, timeout=2))
            executor = client.get_executor()
        else:
            executor = stack.enter_context(Cluster(address, 1))
            client = executor._client
            assert not logging.getLogger("distributed.client").isEnabledFor(logging.ERROR)
        yield SimpleNamespace(executor=executor, client=client, scheduler=scheduler, worker=worker)


def expect_the_way_to_resume(cluster, job):
    with pytest.raises(sims.InputError, match=r"stopped before the run was done.*checkpoint"):
        list(remote.results(cluster.executor, iter([(eval, job)]), 1))


@pytest.mark.slow
def test_a_jobs_own_error_passes_but_a_killed_worker_is_explained(cluster):
    with pytest.raises(ZeroDivisionError):
        list(remote.results(cluster.executor, iter([(eval, "1 / 0")]), 1))
    expect_the_way_to_resume(cluster, KILL.format(cluster.worker.pid))


@pytest.mark.slow
def test_the_scheduler_dies_during_a_job_and_is_gone_for_the_next(cluster):
    expect_the_way_to_resume(cluster, KILL.format(cluster.scheduler.pid))
    for _ in range(300):
        if cluster.client.status == "closed":
            break
        time.sleep(0.1)
    expect_the_way_to_resume(cluster, "1")


@pytest.mark.slow
def test_the_scheduler_dies_while_it_sends_a_result(cluster):
    expect_the_way_to_resume(cluster, KILL_WHEN_SENT.format(cluster.scheduler.pid))


@pytest.mark.parametrize("kind", [TimeoutError, OSError, RuntimeError])
def test_a_slow_jobs_own_error_is_not_taken_for_the_clusters(kind, monkeypatch):
    monkeypatch.setattr(remote, "_SECONDS_OF_SILENCE", 0.01)
    job = f"import time; time.sleep(0.1); raise {kind.__name__}('its own')"
    with ThreadPoolExecutor(1) as executor, pytest.raises(kind, match="its own"):
        list(remote.results(executor, iter([(exec, job)]), 1))
