"""What can be checked of `--device cuda` on any machine. `make cuda` compiles the kernels."""

import os
import subprocess
import sys
from importlib.util import find_spec, module_from_spec
from types import SimpleNamespace
from unittest.mock import MagicMock

import numpy as np
import pytest
from command import refusal
from runs import RUNS, stops

from tricklab import analysis, sims
from tricklab.sims.gpu import layout, library
from tricklab.sims.learned.network import network_name, packed, read_network, unpacked
from tricklab.sims.players.weights import shipped
from tricklab.sims.rook.compiled.strong import SHAPES, TABLES
from tricklab.sims.running import devices

COMMANDS = [
    "simulate oh-hell",
    "bid oh-hell AS --trump S",
    "nest rook R14 13 12 10 7 Y14 6 B9 5 G5 6 7 10 Rook --rules tournament --auction 100,pass,pass,pass",
    "play oh-hell AS 2C --trump S --bids 1,0,0,0",
    "arena rook strong heuristic",
    "study rook bids",
    "compare oh-hell --scoring basic,penalty",
    "sweep rook --vary optimism=0,5",
    "report rook --out report",
    "train rook heuristic --out tuned.toml",
]


@pytest.mark.parametrize("command", COMMANDS)
def test_nothing_falls_back_to_the_processor(command, monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(devices, "find_spec", lambda name: None)
    assert "pip install '.[gpu]'" in refusal(*command.split(), "--device", "cuda")
    assert not list(tmp_path.iterdir())


def test_a_missing_gpu_is_named():
    command = [sys.executable, "-c", "from tricklab.app.main import main; main()", "simulate", "rook", "--device=CUDA"]
    done = subprocess.run(command, env=os.environ | {"CUDA_VISIBLE_DEVICES": ""}, capture_output=True, text=True)
    assert (done.returncode, done.stdout) == (2, "")
    assert "needs an NVIDIA GPU" in done.stderr
    assert "Traceback" not in done.stderr


def test_what_a_gpu_cannot_do_is_refused():
    assert "cannot play on a GPU" in refusal("arena", "rook", "expert", "strong", "--device", "cuda")
    assert "cpu" in refusal("simulate", "rook", "--device", "tpu")
    with pytest.raises(sims.InputError, match="learns on one machine"):
        analysis.train(sims.Rook(), "strong", out="unused.npz", device="cuda")


@pytest.mark.parametrize("name", ["oh-hell hands", "rook games", "arena"])
def test_a_gpus_larger_blocks_change_nothing(name, monkeypatch, tmp_path):
    monkeypatch.setattr(devices, "opened", lambda device: None)
    RUNS[name](1, checkpoint=tmp_path / "run")
    RUNS[name](3, device="cuda", checkpoint=tmp_path / "run")
    assert RUNS[name](4, device="cuda", checkpoint=tmp_path / "run").to_dict() == RUNS[name](4).to_dict()
    assert len(stops(RUNS[name], 4, device="cuda")) < len(stops(RUNS[name], 4))


def test_a_match_that_may_stop_is_looked_at_as_often_on_a_gpu(monkeypatch):
    monkeypatch.setattr(devices, "opened", lambda device: None)
    run = RUNS["arena that may stop"]
    assert stops(run, 4, device="cuda") == stops(run, 4)


@pytest.mark.parametrize("role", SHAPES)
@pytest.mark.parametrize("version", [1, 2])
def test_every_weight_is_where_a_tensor_core_reads_it(role, version):
    shape, weights, name = SHAPES[role], shipped("rook", version), network_name(version, role, TABLES[0])
    layers = unpacked(packed(weights, name, shape)[0], shape)
    for layer, (matrix, _) in zip(read_network(weights, name, shape)[1], layers, strict=True):
        found = layout.fragments(matrix).view(np.uint8).astype(np.uint16)
        row, column = np.indices(layer[:-1].shape)
        place = column // 8, row // 32, column % 8 * 4 + row % 8 // 2
        low = row % 32 // 8 * 2 + row % 2
        assert ((found[*place, low] | found[*place, low + 8] << 8).view(np.int16) == layer[:-1]).all()
        assert np.count_nonzero(found) == np.count_nonzero(layer[:-1].view(np.uint8))


def test_damaged_code_is_compiled_again_and_a_failure_is_explained(monkeypatch, tmp_path):
    answers = iter([(0, b"first"), (0, b"second"), (1, b"")])

    def compiler(*_, **__):
        status, code = next(answers)
        return SimpleNamespace(returncode=status, stdout=code, stderr=b"Traceback\nlibnvvm is missing")

    monkeypatch.setattr(library, "folder", lambda: str(tmp_path))
    monkeypatch.setattr(library, "toolkit", lambda: (13, 0))
    monkeypatch.setattr(library, "version", lambda name: "0.30.4")
    monkeypatch.setattr(library.subprocess, "run", compiler)
    assert [library.code_for("90", "seat") for _ in range(2)] == [b"first"] * 2
    (kept,) = tmp_path.iterdir()
    kept.write_bytes(kept.read_bytes()[:-1])
    assert library.code_for("90", "seat") == b"second"
    with pytest.raises(sims.InputError, match=r"GPU: libnvvm is missing$"):
        library.code_for("80", "seat")


def test_each_toolkit_has_its_own_code(monkeypatch, tmp_path):
    codes = iter([b"of 13.0", b"of 12.9", b"of 13.1"])
    monkeypatch.setattr(library, "folder", lambda: str(tmp_path))
    monkeypatch.setattr(library, "version", lambda name: "0.30.4")
    monkeypatch.setattr(library.subprocess, "run", lambda *_, **__: SimpleNamespace(returncode=0, stdout=next(codes)))
    for release in [(13, 0), (12, 9), (13, 1)] * 2:
        monkeypatch.setattr(library, "toolkit", lambda release=release: release)
        assert library.code_for("90", "seat") == b"of %d.%d" % release


def opened_with(supported, toolkit):
    """A driver for that release of CUDA, as NVIDIA numbers them, with an H100."""
    bindings = MagicMock()
    bindings.nvjitlink.version.side_effect = [toolkit]
    bindings.driver.configure_mock(
        cuInit=lambda flags: (0,),
        cuDriverGetVersion=lambda: (0, supported),
        cuDeviceGet=lambda number: (0, number),
        cuDeviceGetAttribute=MagicMock(side_effect=[(0, 9), (0, 0)]),
        cuDeviceGetName=lambda most, device: (0, b"H100\0"),
        cuDevicePrimaryCtxRetain=lambda device: (0, None),
    )
    spec = find_spec("tricklab.sims.gpu.driver")
    module = module_from_spec(spec)
    with pytest.MonkeyPatch.context() as patch:
        patch.setitem(sys.modules, "cuda.bindings", bindings)
        spec.loader.exec_module(module)
        return module.Driver()


@pytest.mark.parametrize(("supported", "toolkit"), [(12020, (12, 9)), (13000, (12, 9)), (13000, (13, 5))])
def test_a_driver_runs_its_own_major_release_and_earlier_ones(supported, toolkit):
    assert opened_with(supported, toolkit).model == "90"


@pytest.mark.parametrize(
    ("supported", "toolkit", "mend"),
    [
        (12080, (13, 0), r"for CUDA 12, .* CUDA 13\. .* new virtual environment .*'\.\[gpu-cuda12\]'"),
        (11080, (12, 9), "must be updated to 12"),
        (13000, RuntimeError(), r"no CUDA toolkit.*'\.\[gpu\]'"),
    ],
)
def test_a_driver_and_a_toolkit_that_do_not_fit_are_named(supported, toolkit, mend):
    with pytest.raises(sims.InputError, match=mend):
        opened_with(supported, toolkit)


@pytest.mark.parametrize("minor", [14, 15])
def test_a_python_that_has_no_numba_cuda_is_named(minor, monkeypatch):
    monkeypatch.setattr(devices, "find_spec", lambda name: None)
    monkeypatch.setattr(devices, "sys", SimpleNamespace(version_info=(3, minor, 0)))
    with pytest.raises(sims.InputError, match="gpu-cuda12") as caught:
        devices.opened("cuda")
    assert ("Python 3.15" in str(caught.value)) == (minor == 15)
