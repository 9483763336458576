import os
import subprocess
import sys

from tricklab.sims.engine.compiler.cache import fingerprint

PROGRAM = "from tricklab.sims.engine.draws import keys_of; print(int(keys_of(0, range(1))[0]) % 2**64)"
FIRST_OF_SPLITMIX64 = f"{0xE220A8397B1DCDAF}\n"


def run_with(cache):
    environment = os.environ | {"TRICKLAB_CACHE": str(cache)}
    done = subprocess.run([sys.executable, "-c", PROGRAM], env=environment, capture_output=True, text=True, check=True)
    assert done.stdout == FIRST_OF_SPLITMIX64
    return done.stderr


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
