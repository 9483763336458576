"""What is refused before any work, and what a refusal or a note tells the user to do."""

from pathlib import Path

import pytest
from command import data, refusal

from tricklab import analysis
from tricklab.sims.running.runner import Runner

SAMPLE = Path(__file__).parents[2] / "samples/rook.csv"


def test_a_checkpoint_under_other_rules_names_the_flag_that_resumes_it(tmp_path):
    run = "simulate", "oh-hell", "--hands", "100", "--checkpoint", str(tmp_path / "run"), "--set", "scoring.made=7+2b"
    first = data(*run, "--set", "scoring.made_zero=10")
    assert "with --set scoring.made_zero=10, to go on" in " ".join(refusal(*run).split())
    assert data(*run, "--set", "scoring.made_zero=10") == first


@pytest.mark.parametrize(("flag", "command"), [("--rules", "rules"), ("--table", "players")])
def test_an_empty_file_names_the_command_that_writes_one(flag, command, tmp_path):
    (tmp_path / "empty.toml").touch()
    assert f"`tricklab {command} GAME --write FILE`" in refusal("simulate", "rook", flag, str(tmp_path / "empty.toml"))


@pytest.mark.parametrize(("game", "key"), [("oh-hell", "hook=on,off"), ("rook", "target=100,200")])
def test_a_comparison_offers_only_the_topics_of_its_game(game, key, monkeypatch):
    given = "compare", game, "--vary", key, "--games", "4", "--stronger", "heuristic", "--weaker", "novice"
    measured = {name.replace("_", "-") for name in data(*given)["variants"][0]}
    monkeypatch.setattr(Runner, "totals", None)
    offered = refusal(*given, "--topic", "nope").split("Choose from: ")[1].strip(".\n").split(", ")
    assert set(offered) == (measured | {"trade-off"}) & set(analysis.studies.results.VariantComparison.topics)


def test_a_record_that_is_refused_leaves_no_checkpoint(tmp_path):
    run = "simulate", "rook", "--checkpoint", str(tmp_path / "run"), "--record"
    assert "name the same file" in refusal(*run, str(tmp_path / "run"))
    assert "Cannot write" in refusal(*run, str(tmp_path / "missing" / "record"))
    assert not list(tmp_path.iterdir())


def test_a_sweep_names_unfinished_games():
    rules = "--set", "minimum_bid=120", "--player", "timid", "--table", "timid"
    assert "never finished" in data("sweep", "rook", *rules, "--vary", "push=-20,0", "--games", "2")["notes"][0]


def test_notes_and_warnings_name_no_argument():
    hand = "R14 13 12 10 7 Y14 6 B9 Rook"
    advice = data("bid", "rook", hand, "--scores", "0,0", "--hands-left", "2", "--table", "heuristic", "--deals", "20")
    sheet = data("sheet", "rook", str(SAMPLE), "--set", "minimum_bid=120", "--hands", "20", "--table", "heuristic")
    assert "hands left are ignored" in advice["warnings"][0]
    assert any("set minimum_bid=" in note for note in sheet["notes"])
    assert "`" not in str([advice["warnings"], sheet["notes"]])
