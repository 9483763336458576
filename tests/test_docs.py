"""The examples in the README and the docs do what they show."""

import json
import re
import shlex
import shutil
from dataclasses import fields, is_dataclass
from pathlib import Path

import pandas as pd
import pytest
from command import bot, run

from tricklab.analysis.studies import results
from tricklab.sims.games import GAMES

ROOT = Path(__file__).parent.parent
PAGES = {path.name: path.read_text(encoding="utf-8") for path in [ROOT / "README.md", *ROOT.glob("docs/*.md")]}


def blocks(language):
    return [block for text in PAGES.values() for block in re.findall(rf"```{language}\n(.*?)```", text, re.S)]


@pytest.mark.parametrize(
    "line", [line for block in blocks("sh") for line in block.splitlines() if line.startswith("tricklab")]
)
def test_commands(line, tmp_path, monkeypatch):
    shutil.copytree(ROOT / "samples", tmp_path / "samples")
    monkeypatch.chdir(tmp_path)
    result = run(*shlex.split(line, comments=True)[1:])
    assert (result.code, bool(result.out)) == (0, True), result.err


@pytest.mark.parametrize("block", blocks("console"))
def test_transcripts(block):
    command, *shown = block.splitlines()
    assert [line.rstrip() for line in run(*shlex.split(command)[2:]).out.splitlines()] == shown


@pytest.mark.parametrize("block", blocks("python"))
def test_python(block, capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    exec(block, {})
    assert capsys.readouterr().out


@pytest.mark.parametrize("block", blocks("toml"))
def test_files(block, tmp_path):
    (path := tmp_path / "file.toml").write_text(block, encoding="utf-8")
    game = re.search('game = "(.*)"', block)[1]
    assert run(*(("players", game, path) if "[parameters]" in block else ("rules", game, "--rules", path))).code == 0


def test_the_bots_lines():
    lines = [json.loads(line) for block in blocks("json") for line in block.splitlines()]
    assert bot(*lines[::2]) == lines[1::2] != []


@pytest.mark.parametrize("game", GAMES)
def test_every_key_preset_and_style_is_named(game):
    rules, roster = GAMES[game]
    assert [
        name
        for name in [*rules.model_fields, *rules.presets]
        if name != "preset" and f"`{name}`" not in PAGES[f"{game}.md"]
    ] == []
    assert [name for name in roster.styles if f"`{name}`" not in PAGES["players.md"]] == []


def test_every_table_of_a_study_is_named():
    tables = {
        each.name
        for kind in vars(results).values()
        if is_dataclass(kind)
        for each in fields(kind)
        if each.type is pd.DataFrame
    }
    assert len(tables) > 30
    assert [name for name in tables if f"`{name}`" not in PAGES["studies.md"] + PAGES["reports.md"]] == []
