"""All that programs may rely on, as lines of text. `python tests/surface.py` adds what is new to surface.txt."""

import inspect
import shlex
import tempfile
from contextlib import chdir
from dataclasses import fields
from pathlib import Path
from unittest.mock import patch

import pydantic
from command import bot, data
from typer.main import get_command

import tricklab
from tricklab import analysis, reports, sims
from tricklab.app import console
from tricklab.app.main import app
from tricklab.app.web import api, forms, hands, pad, practice
from tricklab.app.web.server import create_app
from tricklab.sims.games import GAMES
from tricklab.sims.oh_hell.scoring import SCHEMES

PINNED, SAMPLES = Path(__file__).with_suffix(".txt"), Path(__file__).resolve().parents[1] / "samples"
ROOK, QUICK, SHORT = "R14 13 12 10 7 Y14 6 B9 Rook", "--table heuristic", "--set schedule=2,1"
RUNS = {
    **{f"{name} {game}": "" for name in ("rules", "players") for game in GAMES},
    **{f"simulate {game} {size}": "20" for game in GAMES for size in ("--hands", "--games")},
    "bid oh-hell": f"AS --turn-up 5S --scores 0,0,0,0 --hands-left 0 --deals 50 {QUICK}",
    "bid rook": f"'{ROOK}' --scores 0,0 --deals 50 {QUICK}",
    "nest rook": f"'{ROOK} G5 6 7 8 B6' --auction 120 --scores 0,0 --deals 50 {QUICK}",
    "play oh-hell": f"'AS 2H' --trump S --bids 2,0,0,1 --scores 0,0,0,0 --hands-left 0 --deals 50 {QUICK}",
    "play rook": f"'{ROOK}' --auction pass,120 --trump red --deals 50 {QUICK}",
    "arena oh-hell": "strong heuristic --games 5",
    "train oh-hell": "heuristic --set schedule=1 --rounds 1 --games 5 --out mine.toml",
    **{f"study {game} {name}": f"--hands 500 {QUICK}" for game in GAMES for name in ("bids", "trumps")},
    **{f"study {game} crib": f"--hands 300 --positions 2 {QUICK}" for game in GAMES},
    **{f"study {game} chart": "--hands 300" for game in GAMES},
    "study rook head-start": f"--player novice --games 20 {QUICK}",
    "study oh-hell one-card": "--players 3",
    "study oh-hell parameters": "--hands 20",
    "sweep oh-hell": "--vary optimism=0,1 --hands 20",
    "compare oh-hell": f"--vary hook=off {SHORT} --games 20 --stronger heuristic",
    "compare rook": "--vary target=100 --games 20 --stronger heuristic",
    "report oh-hell": f"{SHORT} {QUICK} --quick --effort 0.02 --out report",
    "review": f"{shlex.quote(str(SAMPLES / 'oh-hell-record.txt'))} --deals 50 {QUICK}",
    "sheet oh-hell": f"{shlex.quote(str(SAMPLES / 'oh-hell-by-hand.csv'))} --hands 20 --fit ours.toml {QUICK}",
    "sheet rook": f"{shlex.quote(str(SAMPLES / 'rook.csv'))} --hands 20 --set minimum_bid=105 {QUICK}",
}
# Their keys are data, or are pinned on their own.
OPAQUE = {"rules", "scores", "variant_rules", "studies", "parameters", "changes", "value", "best", "match", "board"}


def called(name, function):
    """A line for each argument: its place, if it has one, and its default."""
    yield f"{name}()"
    for place, each in enumerate(inspect.signature(function).parameters.values()):
        where = {each.KEYWORD_ONLY: "", each.VAR_KEYWORD: "**", each.VAR_POSITIONAL: "*"}.get(each.kind, f"{place}:")
        if each.name != "self" and not each.name.startswith("_"):
            yield f"{name}() {where}{each.name}{'' if each.default is each.empty else f'={each.default!r}'}"


def python():
    yield from ["tricklab.__version__"] * isinstance(tricklab.__version__, str)
    for package in (sims, analysis, reports):
        for name in package.__all__:
            path, thing = f"{package.__name__}.{name}", getattr(package, name)
            if not inspect.isclass(thing):
                yield from called(path, thing)
                continue
            yield path
            if inspect.isfunction(thing.__init__) and thing is not sims.Player:
                yield from called(path, thing.__init__)
            for member in sorted({*dir(thing)} - {*dir(pydantic.BaseModel), *dir(ValueError), *dir(tuple)}):
                if not member.startswith("_"):
                    value = getattr(thing, member)
                    yield from called(f"{path}.{member}", value) if inspect.isroutine(value) else [f"{path}.{member}"]


def names():
    yield from (f"scoring {name}" for name in SCHEMES)
    for game in GAMES:
        rules, roster = GAMES[game].rules, GAMES[game].roster
        parameters = [f"{kind}:{each.name}" for kind, some in roster.parameters.items() for each in some]
        listed = {"rule": rules.model_fields, "preset": rules.presets, "player": [*roster.styles, *parameters]}
        yield from (f"{kind} {game} {name}" for kind, some in listed.items() for name in some)


def flags():
    for name, command in get_command(app).commands.items():
        for each in command.params:
            yield from (f"command {name} {flag if flag[0] == '-' else each.metavar}" for flag in each.opts)


def keys_in(value, path):
    if isinstance(value, list):
        for item in value:
            yield from keys_in(item, f"{path}[]")
    elif isinstance(value, dict) and set(value) != {"value", "low", "high"}:
        for key, item in value.items():
            yield f"{path}.{key}"
            yield from () if key in OPAQUE and isinstance(item, dict) else keys_in(item, f"{path}.{key}")


def results():
    with (
        tempfile.TemporaryDirectory() as folder,
        chdir(folder),
        patch("tricklab.reports.write_report", return_value="x"),
    ):
        for name, rest in RUNS.items():
            with patch.object(console, "report", wraps=console.report) as report:
                yield from keys_in(data(*shlex.split(f"{name} {rest}")), f"json {name} ")
            renamed = (each for each in fields(report.call_args.args[0]) if "json" in each.metadata)
            yield from (f"json {name} .{each.metadata['json']} is the field {each.name}" for each in renamed)
    advice = analysis.advise_bid(sims.OhHell(), "KS 9H", trump="S", deals=2000).to_dict()
    yield from keys_in({"by_table": advice["by_table"]}, "json bid oh-hell ")
    position = {"game": "oh-hell", "hand": "AS", "turn_up": "5S"}
    yield from keys_in(bot(position, {}), "json bot ")
    yield from keys_in(hands.step({"game": "oh-hell", "cards": 1}), "json /api/step ")
    yield from keys_in(api.advice("bid", position | {"deals": 50})(1, None)["glance"], "json /api/bid .glance")


def page():
    """Of the page's own routes, only the keys that the manual names."""
    game = {"game": "oh-hell", "rules": {"schedule": "1"}, "opponents": "strong"}
    start = practice.practice(game)
    over = game | {"hands": [[*start["hands"][0], start["choices"][0]]]}
    over["hands"] = practice.practice(over | {"add": start["held"][0]})["hands"]
    answers = {
        "practice": (start, "hands held choices result"),
        "tutor": (practice.tutor(over | {"about": "last"})(1, None), "glance sentence is_costly"),
        "review": (practice.review(over)(1, None), "sentence rate drills"),
        "pad": (pad.pad({"game": "rook", "names": [*"NESW"]}), "games wanted"),
        "chances": (pad.chances({"game": "oh-hell", "rules": {"schedule": "1"}})(1, None), "chances"),
        "form": (forms.form({"game": "rook"}), "rules file"),
    }
    for route, (answer, keys) in answers.items():
        yield from (f"json /api/{route} .{key}" for key in keys.split() if key in answer)


def routes():
    for route in create_app("127.0.0.1").routes:
        yield from [f"route {' '.join(route.methods)} {route.path}"] * route.path.startswith("/api/")


def surface():
    return {line for part in (python, names, flags, results, page, routes) for line in part()}


def pinned():
    """The file joins the lines that differ only in their last part."""
    lines = [line.split("\t") for line in PINNED.read_text(encoding="utf-8").splitlines()]
    return {start + end for start, *ends in lines for end in ends or [""]}


if __name__ == "__main__":
    joined = {}
    for line in sorted(surface() | pinned()):
        cut = line.index("()") + 2 if "()" in line else max(line.rfind(" "), line.rfind(".")) + 1
        joined.setdefault(line[:cut], []).append(line[cut:])
    PINNED.write_text(
        "".join("\t".join([start, *ends]).rstrip("\t") + "\n" for start, ends in joined.items()), encoding="utf-8"
    )
