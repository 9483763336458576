"""The examples in the README and the docs do what they show. Commands are run at a reduced size."""

import json
import re
import shlex
import shutil
from dataclasses import fields
from pathlib import Path

import pytest
from command import bot, run

from tricklab.analysis.studies.results import KINDS
from tricklab.sims.games import GAMES

ROOT = Path(__file__).parent.parent
PAGES = {path.name: path.read_text(encoding="utf-8") for path in [ROOT / "README.md", *ROOT.glob("docs/*.md")]}
# Those that a page tells the reader to save, as "… `NAME`:" above a block.
FILES = dict(
    each for text in PAGES.values() for each in re.findall(r"`([\w-]+\.(?:txt|csv))`:\n\n```\w+\n(.*?)```", text, re.S)
)


def blocks(language):
    return [block for text in PAGES.values() for block in re.findall(rf"```{language}\n(.*?)```", text, re.S)]


def reduced(words):
    """Of a flag that is given twice, the last counts."""
    if words[0] == "report":
        return [*words, "--quick", "--effort", "0.05", "--table", "heuristic"]
    if words[0] in ("bid", "nest", "play", "review"):
        return words if "--precision" in words else [*words, "--deals", "100"]
    if words[0] == "train":
        return [*words, "--rounds", "1", "--games", "10"]
    if words[0] == "compare" or "--games" in words or "head-start" in words:
        return [*words, "--games", "70"]
    if words[0] in ("simulate", "arena", "sweep", "study", "sheet") and not {"one-card", "--record"} & {*words}:
        return [*words, "--hands", "400", *["--positions", "2"] * ("crib" in words)]
    return words


@pytest.mark.parametrize(
    "line", sorted({line for block in blocks("sh") for line in block.splitlines() if line.startswith("tricklab")})
)
def test_commands(line, tmp_path, monkeypatch):
    shutil.copytree(ROOT / "samples", tmp_path / "samples")
    monkeypatch.chdir(tmp_path)
    for name, text in FILES.items():
        Path(name).write_text(text, encoding="utf-8")
    result = run(*reduced(shlex.split(line, comments=True)[1:]))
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
    is_player = "[parameters]" in block or "[[people]]" in block
    assert run(*(("players", game, path) if is_player else ("rules", game, "--rules", path))).code == 0


def test_the_bots_lines():
    lines = [json.loads(line) for block in blocks("json") for line in block.splitlines()]
    assert bot(*lines[::2]) == lines[1::2] != []


@pytest.mark.parametrize("game", GAMES)
def test_every_key_preset_and_style_is_named(game):
    rules, roster = GAMES[game].rules, GAMES[game].roster
    assert [
        name
        for name in [*rules.model_fields, *rules.presets]
        if name != "preset" and f"`{name}`" not in PAGES[f"{game}.md"]
    ] == []
    assert [name for name in roster.styles if f"`{name}`" not in PAGES["players.md"]] == []


def test_every_table_of_a_study_is_named():
    tables = {each.name for kind in KINDS.values() for each in fields(kind) if each.type == "pd.DataFrame"}
    assert len(tables) > 30
    assert [name for name in tables if f"`{name}`" not in PAGES["studies.md"]] == []


def test_every_link_leads_somewhere():
    def anchors(text):
        return {re.sub(r"[^\w -]", "", each).lower().replace(" ", "-") for each in re.findall(r"(?m)^#+ (.*)", text)}

    links = [(page, *each) for page, text in PAGES.items() for each in re.findall(r"\]\(([^):#]*)#?([^):]*)\)", text)]
    assert len(links) > 50
    for page, target, anchor in links:
        path = (ROOT if page == "README.md" else ROOT / "docs") / (target or page)
        assert path.exists(), (page, target)
        assert not anchor or anchor in anchors(path.read_text(encoding="utf-8")), (page, target, anchor)
