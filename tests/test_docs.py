"""The manual is complete, and `make cookbook` has a way to run each of its examples. Running them is left to that."""

import re
import runpy
from dataclasses import fields
from pathlib import Path
from types import SimpleNamespace

import pytest

from tricklab.analysis.studies.results import KINDS
from tricklab.app.main import app
from tricklab.sims.games import GAMES

ROOT = Path(__file__).parent.parent
manual = SimpleNamespace(**runpy.run_path(str(ROOT / ".ci/manual.py")))
PAGES = manual.PAGES


def commands_run(page):
    return [each.text for each in manual.examples(page) if each.kind == "command" and manual.runs_here(each)]


@pytest.mark.parametrize("name", PAGES)
def test_something_runs_every_command(name):
    assert commands_run(PAGES[name]) or any(each.kind == "python" for each in manual.examples(PAGES[name]))


@pytest.mark.parametrize("name", sorted(PAGES.keys() - {"web.md"}))  # whose example is a picture
def test_a_page_shows_an_example_with_its_output_before_any_table(name):
    opening = re.split(r"(?m)^\|-", PAGES[name])[0]
    assert any(each.shown for each in manual.examples(opening))


def test_every_command_of_the_program_has_an_example():
    shown = {
        command
        for page in PAGES.values()
        for line in commands_run(page)
        for command in re.findall(r"tricklab (\w+)(?! --help)\b", line)
    }
    assert shown == {each.callback.__name__ for each in app.registered_commands}


@pytest.mark.parametrize(
    "page",
    [
        "```sh\nwget example\n```",
        "```text\nmake nothing\n```",
        "```bash\nls\n```",
        "```console\nBid 3.\n```",
        "```console\n$ make test\nAll passed.\n```",
        "Run `pip install '.[nothing]'`.",
        "Run `curl http://example.invalid/`.",
    ],
)
def test_an_example_that_nothing_runs_is_refused(page):
    with pytest.raises(manual.ManualError):
        commands_run(page)


def test_commands_are_found_in_blocks_and_in_sentences():
    page = "```text\ntricklab rules rook  # a note\n```\n\nOr `tricklab players\nGAME`, but not `tricklab` or `--set`."
    assert commands_run(page) == ["tricklab rules rook", "tricklab players oh-hell"]


@pytest.mark.parametrize(
    ("shown", "fits"),
    [
        ("a\nb\nc", True),
        ("a\n...", True),
        ("...\nb\n...", True),
        ("a\nb", False),
        ("c\n...", False),
        ("a\n.\nc", False),
    ],
)
def test_shown_output_leaves_out_only_what_it_marks(shown, fits):
    assert manual.is_extract(shown, "a  \nb\nc\n") == fits


def test_the_figures_beside_an_example_are_checked():
    page = "# One\n\n```console\n$ tricklab rules rook\n...\n```\n\nIt loses 1.5\n±0.2.\n\n# Two\n\n7% ±1."
    assert manual.quoted_figures("rook.md", page) == {"One": ["1.5 ±0.2"]}
    assert sum(map(len, manual.quoted_figures("cookbook.md", PAGES["cookbook.md"]).values())) > 30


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


def test_the_readme_lists_every_page():
    assert [name for name in PAGES if name != "README.md" and f"(docs/{name})" not in PAGES["README.md"]] == []


@pytest.mark.parametrize("name", PAGES)
def test_every_link_and_picture_leads_somewhere(name):
    def anchors(text):
        headings = re.findall(r"(?m)^#+ (.*)", re.sub(r"(?s)```.*?```", "", text))
        return {re.sub(r"[^\w -]", "", each).lower().replace(" ", "-") for each in headings}

    links = re.findall(r"""(?:\]\(|src=")([^)":#]*)#?([^)":]*)[)"]""", PAGES[name])
    assert links
    for target, anchor in links:
        path = (ROOT if name == "README.md" else ROOT / "docs") / (target or name)
        assert path.exists(), target
        assert not anchor or anchor in anchors(path.read_text(encoding="utf-8")), (target, anchor)
