"""Rules files and player files: written, read back, and read as people save them."""

import os

import pytest
from command import data, refusal, run

from tricklab import sims

FAMILY = """\
format = 1
game = "oh-hell"
preset = "kachuful"
players = 5
hook = false

[scoring]
name = "Søren's"
made = "10 + b"
made_zero = 5
took_more = "-d"
took_fewer = "-2d"
"""
PLAYER = 'format = 1\ngame = "oh-hell"\nplayer = "bold"\n\n[parameters]\nmemory = 4\n'


def saved(folder, text, name="file.toml"):
    (folder / name).write_bytes(text if isinstance(text, bytes) else text.encode())
    return folder / name


def test_files_of_format_1(tmp_path):
    rules = sims.OhHell.load(saved(tmp_path, FAMILY))
    assert (rules.players, rules.hook, rules.schedule, rules.scoring.name) == (5, False, "up-down", "Søren's")
    assert rules.scores(2) == [[5, -1, -2], [-2, 11, -1], [-4, -2, 12]]
    assert (
        sims.player("oh-hell", saved(tmp_path, PLAYER)).parameters
        == sims.player("oh-hell", "bold-1", memory=4).parameters
    )


@pytest.mark.parametrize(
    "text",
    [
        FAMILY.encode("utf-8-sig"),
        FAMILY.encode("utf-16"),
        FAMILY.encode("cp1252"),
        FAMILY.replace("\n", "\r\n"),
        FAMILY.replace("\n", "\r"),
        "# Our rules\n\n" + FAMILY.replace("\n", "  \n\n"),
        FAMILY.replace("players", "Players").replace("kachuful", "Kachuful").replace("[scoring]", "[Scoring]"),
        FAMILY.replace("made_zero", "made-zero").replace("false", '"Off"').replace("= 5\nhook", '= "5"\nhook'),
        FAMILY.replace('"10 + b"', "“10 + b”"),
    ],
)
def test_a_file_as_people_save_it_gives_the_same_rules(text, tmp_path):
    assert sims.OhHell.load(saved(tmp_path, text)).to_dict() == sims.OhHell.load(saved(tmp_path, FAMILY)).to_dict()


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "sets no rule"),
        ("hook = off", "not valid TOML"),
        ("format = 2", "Upgrade tricklab"),
        ('game = "rook"', "not for oh-hell"),
        ("hook = true\nHook = false", "given twice"),
        (FAMILY + "bidding = 'simultaneous'", r"under [scoring]"),
        ("schedule = " + "[" * 5000, "nested"),
        ("a." * 5000 + "a = 1", "nested"),
        ("#" * 100_000, "too large"),
        ("players = " + "9" * 5000, "not valid TOML"),
        (b"PK\3\4\0\0", "not plain text"),
    ],
)
def test_a_bad_file_names_its_cause(text, cause, tmp_path):
    assert cause in refusal("rules", "oh-hell", "--rules", saved(tmp_path, text))


def test_flags_override_a_file_before_it_is_checked(tmp_path):
    path = saved(tmp_path, "schedule = [17, 1]")
    assert data("rules", "oh-hell", "--rules", path, "--players", 3)["schedule"] == [17, 1]
    assert data("rules", "oh-hell", "--scoring", saved(tmp_path, FAMILY))["scores"]["1"] == [[5, -1], [-2, 11]]


def test_a_file_can_name_a_scheme_and_must_set_what_it_is_used_for(tmp_path):
    assert sims.OhHell.load(saved(tmp_path, '[scoring]\nname = "Penalty"')) == sims.OhHell(scoring="penalty")
    assert "sets no scoring" in refusal("rules", "oh-hell", "--scoring", saved(tmp_path, "players = 5"))
    assert "under the line [parameters]" in refusal("players", "rook", saved(tmp_path, "optimism = 1"))
    assert "counters are rook:25" in refusal("rules", "rook", "--rules", saved(tmp_path, "counters.rook = 25"))


def test_a_failed_write_leaves_the_old_file_whole(tmp_path, monkeypatch):
    def full_disk(descriptor):
        raise OSError(28, "No space left on device")

    path = saved(tmp_path, FAMILY)
    monkeypatch.setattr(os, "fsync", full_disk)
    assert "add --force" in refusal("players", "oh-hell", "--write", path)
    assert "no space left" in refusal("rules", "oh-hell", "--write", path, "--force")
    assert (list(tmp_path.iterdir()), path.read_text(encoding="utf-8")) == ([path], FAMILY)


def test_names_stay_text_on_the_terminal(tmp_path):
    rules = saved(tmp_path, FAMILY.replace("Søren's", "[red]x[/blue]"))
    player = saved(tmp_path, PLAYER, "[bold]\x1b.toml")
    text = run("simulate", "oh-hell", "--games", 10, "--rules", rules, "--table", player).out
    assert "[red]x[/blue]" in text
    assert r"[bold]\x1b.toml" in text
