"""Shared code names no game, and only `app` speaks of flags."""

import ast
import re
from dataclasses import is_dataclass
from importlib import import_module
from pathlib import Path
from typing import Any, get_type_hints

import pandas
import pytest
from command import run
from typer.main import get_command

from tricklab import analysis, reports, sims
from tricklab.analysis.reviews.results import Review
from tricklab.app.main import app
from tricklab.app.messages import in_flags, in_keys

ROOT = Path(__file__).parents[1]
PACKAGES = "sims", "analysis", "reports", "app"
SOURCES = {
    path.relative_to(ROOT).as_posix(): path.read_text(encoding="utf-8")
    for package in PACKAGES
    for path in (ROOT / package).rglob("*")
    if path.suffix in (".py", ".js", ".html")
}


def test_only_the_registries_and_the_help_name_a_game():
    shared = {name: text for name, text in SOURCES.items() if not re.search(r"/(oh_hell|rook)\b", name)}
    naming = {name for name, text in shared.items() if re.search(r"(?i)oh.?hell|rook", text)}
    assert naming == {f"{each}/__init__.py" for each in (*PACKAGES[:3], "app/web")} | {"app/flags/options.py"}


def test_the_library_names_no_flag():
    library = {name: text for name, text in SOURCES.items() if name.endswith(".py") and not name.startswith("app")}
    assert len(library) > 200
    assert [name for name, text in library.items() if re.search(r"--[a-z]", text)] == []


def test_every_public_function_says_what_it_returns():
    public = [getattr(package, name) for package in (sims, analysis, reports) for name in package.__all__]
    functions = [each for each in public if not isinstance(each, type)]
    assert [
        each
        for each in functions
        if get_type_hints(each, {"Figure": object, "pd": pandas, **each.__globals__})["return"] is Any
    ] == []


def test_the_fields_of_results_have_types_that_can_be_read():
    modules = [
        import_module(f"tricklab.{name[:-3].replace('/', '.')}") for name in SOURCES if name.endswith("/results.py")
    ]
    results = {each for module in modules for each in vars(module).values() if is_dataclass(each)}
    assert len([get_type_hints(each) for each in results]) > 25
    assert get_type_hints(Review)["people"] is pandas.DataFrame


@pytest.mark.parametrize(
    ("message", "flags", "keys"),
    [
        ('Give `turn_up="5S"` or `trump`.', "Give --turn-up 5S or --trump.", "Give turn_up 5S or trump."),
        ("Use `rules.replace(target=500)`.", "Use --set target=500.", "Use rules.target=500."),
        ("It fits `preset` no-rook.", "It fits --rules no-rook.", "It fits rules no-rook."),
        ("Cannot read '`seat`' or `x if b else y`.",) * 3,
    ],
)
def test_an_argument_becomes_its_flag_or_its_key(message, flags, keys):
    assert (in_flags(message), in_keys(message)) == (flags, keys)


def test_every_argument_that_a_message_names_has_a_flag():
    known = {flag for command in get_command(app).commands.values() for each in command.params for flag in each.opts}
    texts = [
        node.value
        for name, text in SOURCES.items()
        if name.endswith(".py")
        for tree in [ast.parse(text)]
        for docs in [{id(each.value) for each in ast.walk(tree) if isinstance(each, ast.Expr)}]
        for node in ast.walk(tree)
        if isinstance(node, ast.Constant) and isinstance(node.value, str) and id(node) not in docs
    ]
    named = {flag for text in texts if "`" in text for flag in re.findall(r"--[a-z-]+", in_flags(text))}
    assert len(named) > 10
    assert named - known == set()


def test_help_shows_no_python_types():
    for name in get_command(app).commands:
        assert re.findall(r"<[a-z]+(?:\[\w+\])?>|\{[A-Z]", run(name, "--help").out) == [], name
