"""A real GPU gives the processor's numbers."""

import random
import shlex

import numpy as np
import pytest
from command import data
from mixes import MIXES
from runs import RUNS, stops
from signature import MIXED, SIGNATURES, TODAYS, signature

from tricklab import analysis, sims
from tricklab.sims.engine.draws import keys_of
from tricklab.sims.engine.table import Table
from tricklab.sims.oh_hell.players import ROSTER
from tricklab.sims.play.seating import set_table
from tricklab.sims.players.weights import Weights, shipped
from tricklab.sims.running import devices


@pytest.fixture(autouse=True)
def gpu():
    try:
        return devices.opened("cuda")
    except sims.InputError as error:
        pytest.skip(str(error))


def leaves(value):
    if isinstance(value, dict | list):
        return [leaf for item in (value.items() if isinstance(value, dict) else value) for leaf in leaves(item)]
    return leaves(list(value)) if isinstance(value, tuple) else [value]


@pytest.mark.parametrize("name", SIGNATURES)
def test_the_signature(name, monkeypatch):
    if name == "advice":
        assert signature(name, device="cuda") == SIGNATURES[name]
    else:
        monkeypatch.setattr(Table, "_addresses", None)  # without which the processor cannot play
        assert devices.run_on("cuda", signature, name) == SIGNATURES[name]


@pytest.mark.parametrize("name", RUNS)
def test_every_kind_of_run(name):
    """A study adds fractions, in larger blocks here, so its last digits may differ."""
    on_gpu, on_cpu = (leaves(RUNS[name](3, device=device).to_dict()) for device in ("cuda", "cpu"))
    assert on_gpu == pytest.approx(on_cpu, rel=1e-7, abs=1e-9)


@pytest.mark.parametrize("hands", [1, 63, 64, 65, 200_001])
@pytest.mark.parametrize("table", ["heuristic", MIXED, TODAYS])
def test_tallies_are_identical(hands, table):
    for rules in (sims.OhHell(), sims.Rook(), sims.Rook("full-deck-180")):
        on_gpu, on_cpu = (analysis.simulate(rules, hands=hands, table=table, device=each) for each in ("cuda", "cpu"))
        assert on_gpu.to_dict() == on_cpu.to_dict()


@pytest.mark.parametrize(("players", "cards"), [(2, 26), (2, 1), (3, 17), (8, 1), (8, 6)])
def test_the_largest_and_smallest_tables(players, cards):
    rules, given = sims.OhHell(players=players), {"hands": 5000, "cards": cards}
    for table in ("strong", "novice", "club"):
        on_gpu, on_cpu = (analysis.simulate(rules, table=table, device=each, **given) for each in ("cuda", "cpu"))
        assert on_gpu.to_dict() == on_cpu.to_dict()


@pytest.mark.parametrize("name", MIXES)
@pytest.mark.parametrize("seed", range(20))
def test_mixes_of_house_rules(name, seed):
    rules = MIXES[name](random.Random(seed))
    table = ((TODAYS if seed % 2 else MIXED).split(",") * 2)[: rules.players]
    on_gpu, on_cpu = (analysis.simulate(rules, games=100, table=table, device=each) for each in ("cuda", "cpu"))
    assert on_gpu.to_dict() == on_cpu.to_dict()


def test_weights_so_large_that_sums_overflow(tmp_path):
    chance, layers = np.random.default_rng(1), shipped("oh-hell", 2).layers
    wild = {name: chance.integers(-32767, 32768, layer.shape, np.int16) for name, layer in layers.items()}
    Weights.of("wild", wild).save(path := tmp_path / "wild.npz", "oh-hell")
    rules, keys = sims.OhHell(), keys_of(1, range(3000))
    table = set_table(rules, ROSTER.table([str(path), "strong"] * 2, 4), rules.rounds[0])
    assert (devices.run_on("cuda", table.play, keys).outcome == table.play(keys).outcome).all()


@pytest.mark.parametrize(
    "command",
    [
        'bid oh-hell "JS 8S AH 9H KD" --turn-up 5S --bids 1,2,0 --deals 5000 --scores 10,20,5,0 --hands-left 2',
        'nest rook "R14 13 12 10 7 Y14 6 B9 5 G5 6 7 10 Rook" --rules tournament --auction 100,pass,pass,pass',
        'play rook "R14 13 12 10 7 Y14 6 B9 Rook" --rules tournament --auction 70,75,pass,pass,pass --trump green',
        "arena rook strong heuristic --games 500",
        "study rook bids --hands 3000",
        "study oh-hell trumps --hands 2000",
        "compare oh-hell --scoring basic,penalty --games 300",
    ],
)
def test_commands(command):
    on_gpu, on_cpu = (leaves(data(*shlex.split(command), "--device", device)) for device in ("cuda", "cpu"))
    assert on_gpu == pytest.approx(on_cpu, rel=1e-7, abs=1e-9)


def test_a_checkpoint_moves_between_devices(tmp_path):
    run = RUNS["oh-hell hands"]
    run(2, device="cpu", checkpoint=tmp_path / "run")
    assert stops(run, 5, device="cuda", checkpoint=tmp_path / "run")[0] > 0
    assert run(7, checkpoint=tmp_path / "run").to_dict() == run(7).to_dict()
