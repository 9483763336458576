"""Files as a release wrote them. They are never written again: a new format gets new files beside these."""

import gzip
import json
import shutil
import tomllib
from pathlib import Path

import pytest
from runs import QUESTIONS, RUNS
from tuning_axes import use_the_released_axes

from tricklab import analysis, reports, sims
from tricklab.analysis.training import learning
from tricklab.sims.games import GAMES
from tricklab.sims.players.player import plays_alike
from tricklab.sims.players.weights import shipped
from tricklab.sims.records.reading import read_record
from tricklab.sims.storage.checkpoint import Checkpoint

HERE = Path(__file__).parent
# Every estimate that the release gave, once it had finished each of the half-done runs.
FINISHED = json.loads(gzip.decompress((HERE / "finished-runs-1.json.gz").read_bytes()))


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
    assert sims.player("rook", HERE / "rook-player-1.toml").parameters["push"] == 4
    learned = sims.player("rook", HERE / "weights-1.npz")
    assert learned.to_dict()["weights"] == "0893b1d5d696"
    assert analysis.arena(sims.Rook(), learned, "heuristic", games=100).wins.low > 0.5


@pytest.mark.parametrize(("game", "name"), [("oh-hell", "player-1.toml"), ("rook", "rook-player-1.toml")])
def test_a_format_1_player_has_none_of_the_later_ideas(game, name):
    parameters = sims.player(game, HERE / name).parameters
    later = [each.name for each in GAMES[game].roster.parameters["heuristic"] if each.since > 1]
    assert {parameters[each] for each in later} == {0}


def test_a_file_that_names_a_player_and_no_format_means_that_of_format_1(tmp_path):
    for name in ("strong", "bold"):
        (path := tmp_path / "mine.toml").write_text(f'player = "{name}"')
        assert plays_alike(sims.player("rook", path), sims.player("rook", f"{name}-1"))
        assert not plays_alike(sims.player("rook", path), sims.player("rook", name))


def test_a_population():
    people = sims.player("oh-hell", HERE / "population-2.toml").to_dict()["people"]
    assert [(each["player"]["kind"], each["share"], each["boldness"]) for each in people] == [
        ("strong", 3, [-0.5, 0.5]),
        ("heuristic", 1, [0, 0]),
    ]
    assert people[0]["player"]["weights"] == shipped("oh-hell", 2).digest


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


def estimates(result, like):
    """The values of a result that has at least the keys of `like`, by their paths."""
    if isinstance(like, list):
        assert len(result) == len(like)
        like = dict(enumerate(like))
    if not isinstance(like, dict):
        return {(): result}
    return {(key, *path): value for key in like for path, value in estimates(result[key], like[key]).items()}


@pytest.mark.parametrize("name", RUNS | QUESTIONS)
def test_a_half_done_run_finishes_with_the_numbers_that_its_release_gave(name, tmp_path):
    path = unpacked(f"{name.replace(' ', '-')}-checkpoint-1.txt", tmp_path)
    resumed = (RUNS | QUESTIONS)[name](1 if name == "rook report" else 2, checkpoint=path).to_dict()
    expected = estimates(FINISHED[name], FINISHED[name])
    assert len(expected) > 2
    assert estimates(resumed, FINISHED[name]) == pytest.approx(expected, rel=1e-6, abs=1e-9)


@pytest.mark.parametrize("name", RUNS | QUESTIONS)
def test_every_stored_sum_is_taken_up_where_it_stopped(name, tmp_path, monkeypatch):
    path = unpacked(f"{name.replace(' ', '-')}-checkpoint-1.txt", tmp_path)
    stored = [json.loads(line)[0] for line in path.read_text().splitlines()[2::2]]
    resumed_at = []
    begin = Checkpoint.begin

    def watched(checkpoint, *arguments):
        done, tally = begin(checkpoint, *arguments)
        resumed_at.append(done)
        return done, tally

    monkeypatch.setattr(Checkpoint, "begin", watched)
    (RUNS | QUESTIONS)[name](1, checkpoint=path)
    assert resumed_at[: len(stored)] == stored
    assert stored[0] > 0


def test_a_half_done_tuning(tmp_path, monkeypatch):
    use_the_released_axes(monkeypatch)
    kept = shutil.copy(HERE / "training-checkpoint-1.npz", tmp_path)
    out = tmp_path / "mine.toml"
    result = analysis.train(sims.OhHell(schedule=[1]), "heuristic", out=out, rounds=2, games=10, checkpoint=kept)
    assert result.resumed_at == 1
    assert result.player.parameters == sims.player("oh-hell", HERE / "tuned-further-1.toml").parameters


def test_a_half_done_network(tmp_path, monkeypatch):
    """Its sums are in floating point, so only a machine like the one that began it ends on the very same weights."""
    monkeypatch.setattr(learning, "BATCHES", 4)
    rules = sims.OhHell(players=3, schedule=[3])
    kept = unpacked("learning-checkpoint-1.npz", tmp_path)
    result = analysis.train(rules, out=tmp_path / "mine.npz", rounds=3, games=5, checkpoint=kept)
    assert result.resumed_at == 2
    assert analysis.arena(rules, result.player, "bold", hands=2000).edge.low > 0


@pytest.mark.parametrize(("game", "name"), [("oh-hell", "player-1.toml"), ("rook", "rook-player-1.toml")])
def test_a_parameter_that_format_1_lacks_says_when_it_came(game, name):
    stored = tomllib.loads((HERE / name).read_text())["parameters"]
    assert {each.name for each in GAMES[game].roster.parameters["heuristic"] if each.since == 1} == set(stored)
