import shutil
from pathlib import Path

import numpy as np
import pytest
from command import data, refusal, run

from tricklab import analysis, sims
from tricklab.analysis.training import learning, tuning
from tricklab.analysis.training.descent import forward, fresh_layers, gradients
from tricklab.analysis.training.samples import Samples
from tricklab.sims.learned.network import Shape

SHORT = sims.OhHell(players=3, schedule=[3])


@pytest.fixture(autouse=True)
def short_rounds(monkeypatch):
    monkeypatch.setattr(learning, "BATCHES", 4)
    monkeypatch.setattr(learning.Learner, "epoch", 2)
    monkeypatch.setattr(tuning, "_HANDS", 300)
    monkeypatch.setattr(tuning, "_CONTESTS", 2)


def stop_after(rounds):
    def progress(done, total):
        if done > rounds:
            raise KeyboardInterrupt

    return progress


def test_the_gradients_are_the_slopes_of_the_error():
    rng, sizes = np.random.default_rng(0), np.array([2, 3, 1])
    layers = [layer + rng.normal(0, 0.1, layer.shape) for layer in fresh_layers(Shape(6, 4, 16, 16, 16), rng)]
    samples = Samples(rng.integers(-256, 256, (3, 6)), sizes, rng.integers(-256, 256, (6, 4)), sizes)
    found = gradients(layers, samples, lambda outputs, _: 2 * outputs)
    for number, layer in enumerate(layers):
        nudge = rng.normal(0, 1e-6, layer.shape)
        ends = [[*layers[:number], layer + side * nudge, *layers[number + 1 :]] for side in (1, -1)]
        up, down = (np.square(forward(end, samples)[1]).sum() / 3 for end in ends)
        assert (found[number] * nudge).sum() == pytest.approx((up - down) / 2, rel=1e-3)


@pytest.mark.slow
def test_from_nothing_it_learns_to_play(tmp_path, monkeypatch):
    monkeypatch.setattr("tricklab.analysis.training.descent._BATCH", 64)
    result = analysis.train(SHORT, out=tmp_path / "new.npz", fresh=True, rounds=24, games=10)
    assert analysis.arena(SHORT, result.player, "random", hands=2000).edge.low > 2
    assert analysis.arena(SHORT, result.player, "bold", hands=2000).edge.low > 0


@pytest.mark.slow
def test_tuning_mends_a_bad_parameter(tmp_path):
    result = analysis.train(SHORT, "heuristic:optimism=0.9", out=tmp_path / "new.toml", rounds=8, games=3000)
    assert result.player.parameters["optimism"] < 0.9
    assert result.match.edge.low > 0
    assert result.player.parameters == sims.player("oh-hell", tmp_path / "new.toml").parameters


@pytest.mark.parametrize(
    ("rules", "player", "name", "options", "kept"),
    [
        (SHORT, "strong", "a.npz", {"fresh": True, "all_rules": True}, 2),
        pytest.param(sims.Rook("tournament", target=100), "strong", "a.npz", {}, 2, marks=pytest.mark.slow),
        (sims.Rook(target=100), "heuristic", "a.toml", {}, 2),
    ],
    ids=["oh-hell", "rook", "tuning"],
)
def test_an_interrupted_run_ends_as_if_it_had_not_been(rules, player, name, options, kept, tmp_path):
    out, options = tmp_path / name, options | {"rounds": 3, "games": 5}
    whole = analysis.train(rules, player, out=tmp_path / f"whole-{name}", threads=2, **options)
    with pytest.raises(KeyboardInterrupt):
        analysis.train(rules, player, out=out, threads=1, progress=stop_after(2), **options)
    assert not out.exists()
    resumed = analysis.train(rules, player, out=out, threads=1, **options)
    assert (resumed.resumed_at, out.read_bytes()) == (kept, (tmp_path / f"whole-{name}").read_bytes())
    assert resumed.match.edge == whole.match.edge
    assert len(list(tmp_path.iterdir())) == 2


def test_a_checkpoint_that_is_damaged_or_from_another_run_is_refused_and_kept(tmp_path):
    out, checkpoint = tmp_path / "a.npz", tmp_path / "a.npz.checkpoint"
    with pytest.raises(KeyboardInterrupt):
        analysis.train(SHORT, out=out, rounds=5, progress=stop_after(0))
    saved = checkpoint.read_bytes()
    with pytest.raises(sims.InputError, match="another setting of rules and seed"):
        analysis.train(sims.OhHell(), out=out, rounds=5, seed=2)
    assert checkpoint.read_bytes() == saved
    checkpoint.write_bytes(saved[:-100])
    with pytest.raises(sims.InputError, match=r"a\.npz\.checkpoint is damaged"):
        analysis.train(SHORT, out=out, rounds=5)


def test_the_command(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    arguments = "train", "oh-hell", "--out", "mine.npz", "--rounds", 1, "--games", 10, "--set", "schedule=2"
    result = data(*arguments)
    assert [player["name"] for player in result["match"]["players"]] == ["mine.npz", "strong"]
    assert result["match"]["seed"] != result["seed"]
    assert "exists already" in refusal(*arguments)
    assert "Wrote mine.npz" in run(*arguments, "--force").out


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (("expert", "--out", "a.npz"), "cannot be trained"),
        (("heuristic", "--out", "a.npz"), "named like mine.toml"),
        (("--out", "nowhere/a.npz"), "Cannot write"),
        (("--out", "a.npz", "--rounds", 0), "number of rounds"),
    ],
)
def test_refusals(arguments, cause, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert cause in refusal("train", "oh-hell", *arguments)


def test_a_checkpoint_lets_only_its_own_runs_file_be_replaced(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    command = "train", "oh-hell", "heuristic", "--set", "schedule=1", "--games", 5, "--checkpoint", "t.ck"
    assert run(*command, "--out", "mine.toml", "--rounds", 1).code == 0
    sims.player("oh-hell", "bold").save("keep.toml")
    shutil.copy("mine.toml", "copy.toml")
    Path("notes.toml").write_text("no player")
    for name in ("keep.toml", "copy.toml", "notes.toml"):
        before = Path(name).read_bytes()
        assert "add --force" in refusal(*command, "--out", name, "--rounds", 2)
        assert Path(name).read_bytes() == before
    assert data(*command, "--out", "mine.toml", "--rounds", 2)["resumed_at"] == 1
    shutil.copy("keep.toml", "mine.toml")
    assert "add --force" in refusal(*command, "--out", "mine.toml", "--rounds", 3)
    assert run(*command, "--out", "keep.toml", "--rounds", 2, "--force").code == 0


def test_a_format_1_checkpoint_knows_its_own_file(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    stored = Path(__file__).parents[2] / "formats"
    shutil.copy(stored / "training-checkpoint-1.npz", "t.ck")
    shutil.copy(stored / "tuned-1.toml", "mine.toml")
    shutil.copy(stored / "player-1.toml", "keep.toml")
    command = (
        "train",
        "oh-hell",
        "heuristic",
        "--set",
        "schedule=1",
        "--games",
        5,
        "--checkpoint",
        "t.ck",
        "--rounds",
        2,
    )
    assert "add --force" in refusal(*command, "--out", "keep.toml")
    assert data(*command, "--out", "mine.toml")["resumed_at"] == 1


def test_a_place_that_cannot_be_written_is_refused_before_any_round(tmp_path):
    with pytest.raises(sims.InputError, match="Cannot write"):
        analysis.train(SHORT, out=tmp_path / "none/a.npz", checkpoint=tmp_path / "run", progress=stop_after(-1))
