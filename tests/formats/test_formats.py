"""Files as a release wrote them. They are never written again: a new format gets new files beside these."""

import gzip
import shutil
from pathlib import Path

import pytest
from runs import RUNS

from tricklab import analysis, reports, sims
from tricklab.sims.records.reading import read_record

HERE = Path(__file__).parent


def unpacked(name, folder):
    (path := folder / name).write_bytes(gzip.decompress((HERE / f"{name}.gz").read_bytes()))
    return path


def test_rules():
    scoring = {"name": "ours", "made": "10 + b^2", "made_zero": "5", "took_more": "-d", "took_fewer": "-2d"}
    assert sims.OhHell.load(HERE / "oh-hell-rules-1.toml") == sims.OhHell(
        "kachuful", players=5, hook=4, scoring=scoring
    )
    assert sims.Rook.load(HERE / "rook-rules-1.toml") == sims.Rook("one-high", minimum_bid=120, floor=-300)


def test_players_and_weights():
    player = sims.player("oh-hell", HERE / "player-1.toml")
    assert (player.kind, player.parameters["optimism"], player.parameters["memory"]) == ("heuristic", 0.6, 4)
    learned = sims.player("rook", HERE / "weights-1.npz")
    assert learned.to_dict()["weights"] == "0893b1d5d696"
    assert analysis.arena(sims.Rook(), learned, "heuristic", games=100).wins.low > 0.5


@pytest.mark.parametrize(
    ("game", "scores"), [("oh-hell", [[11, 10, 12, 0], [2, 10, 0, 10]]), ("rook", [[100, 20, 100, 20]])]
)
def test_records(game, scores):
    assert [entry.hand.scores for entry in read_record(HERE / f"{game}-record-1.txt").entries] == scores


@pytest.mark.parametrize(("game", "tables"), [("oh-hell", 38), ("rook", 28)])
def test_saved_reports(game, tables, tmp_path, capsys):
    survey = analysis.load_study(unpacked(f"{game}-report-1.json", tmp_path))
    assert sum(len(study.tables) for study in survey.studies.values()) == tables
    for study in survey.studies.values():
        reports.show(study)
        assert study.basis in " ".join(capsys.readouterr().out.split())


@pytest.mark.parametrize("name", RUNS)
def test_run_checkpoints(name, tmp_path):
    path, heard = unpacked(f"{name.replace(' ', '-')}-checkpoint-1.txt", tmp_path), []
    resumed = RUNS[name](1, checkpoint=path, progress=lambda done, total: heard.append(done))
    assert heard[0] > 0
    assert resumed.to_dict() == RUNS[name](1).to_dict()


def test_training_checkpoint(tmp_path):
    kept = shutil.copy(HERE / "training-checkpoint-1.npz", tmp_path)
    rules, out = sims.OhHell(schedule=[1]), tmp_path / "mine.toml"
    assert analysis.train(rules, "heuristic", out=out, rounds=2, games=10, checkpoint=kept).resumed_at == 1
