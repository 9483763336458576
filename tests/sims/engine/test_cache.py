import os
import subprocess
import sys
import time

import pytest

from tricklab.sims.engine.compiler.cache import LAST_USED, MOST_IDLE_SECONDS, SOURCES, fingerprint

PROGRAM = "from tricklab.sims.engine.draws import keys_of; print(int(keys_of(0, range(1))[0]) % 2**64)"
FIRST_OF_SPLITMIX64 = f"{0xE220A8397B1DCDAF}\n"
OWN_KERNEL = """
from tricklab.sims.engine.compiler.jit import kernel
NUMBER = {}
print(kernel(lambda: NUMBER)())
"""


def run_with(cache):
    environment = os.environ | {"TRICKLAB_CACHE": str(cache)}
    done = subprocess.run([sys.executable, "-c", PROGRAM], env=environment, capture_output=True, text=True, check=True)
    assert done.stdout == FIRST_OF_SPLITMIX64
    return done.stderr


@pytest.mark.slow
def test_the_first_run_says_that_it_compiles_and_a_damaged_cache_heals(tmp_path):
    assert "Compiling" in run_with(tmp_path)
    assert run_with(tmp_path) == ""
    for pattern in ("*.nbc", "*.nbi"):
        (stored,) = tmp_path.rglob(pattern)
        stored.write_bytes(stored.read_bytes()[:40])
        assert "Compiling" in run_with(tmp_path)
    assert run_with(tmp_path) == ""


def test_it_runs_where_nothing_can_be_written(tmp_path):
    (tmp_path / "file").touch()
    assert "cannot be saved" in run_with(tmp_path / "file" / "cache")


def test_an_edit_to_any_source_changes_the_folder(tmp_path):
    (tmp_path / "deep").mkdir()
    (tmp_path / "deep" / "helper.py").write_text("ONE = 1")
    before = fingerprint(tmp_path)
    assert fingerprint(tmp_path) == before
    (tmp_path / "deep" / "helper.py").write_text("ONE = 2")
    assert fingerprint(tmp_path) != before


@pytest.mark.slow
def test_only_our_own_folders_that_have_long_been_idle_are_removed(tmp_path):
    def made(path, idle, file=LAST_USED):
        path.mkdir()
        (path / file).touch()
        for each in (path / file, path):
            os.utime(each, (time.time() - idle,) * 2)
        return path

    (root := tmp_path / "cache").mkdir()
    long = MOST_IDLE_SECONDS * 1.1
    idle = made(root / ("0" * 16), long)
    kept = [
        made(root / ("1" * 16), MOST_IDLE_SECONDS * 0.9),
        made(root / ("2" * 16), long, "not ours"),
        unmarked := made(root / ("4" * 16), long, "hand.play_hands-tricklab.sims.hand.py311.nbi"),
        made(root / "a copy", long),
        made(tmp_path / "linked", long),
        own := made(root / fingerprint(SOURCES), long),
    ]
    (root / ("3" * 16)).symlink_to(tmp_path / "linked")
    run_with(root)
    assert not idle.exists()
    assert all(any(path.iterdir()) for path in kept)

    for folder in (own, unmarked):
        os.utime(folder / LAST_USED, (0, 0))
    assert run_with(root) == ""
    assert not unmarked.exists()
    assert (own / LAST_USED).stat().st_mtime > time.time() - 600


@pytest.mark.slow
def test_a_kernel_outside_the_package_is_compiled_again_when_its_source_changes(tmp_path):
    def run(number, *arguments):
        (tmp_path / "game.py").write_text(source := OWN_KERNEL.format(number))
        environment = os.environ | {"TRICKLAB_CACHE": str(tmp_path / "cache")}
        command = [sys.executable, *arguments]
        done = subprocess.run(command, input=source, env=environment, capture_output=True, text=True, check=True)
        assert int(done.stdout) == number
        return "Compiling" in done.stderr

    assert [run(number, tmp_path / "game.py") for number in (1, 1, 2)] == [True, False, True]
    assert [run(number, "-") for number in (3, 4)] == [True, True]
