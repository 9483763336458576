"""The manual's examples, and the form in which each is run. `.ci/cookbook.py` runs them.

- A `console` block has commands after `$ `, each with its output. A line of `...` stands for any lines.
- An `sh` block has commands that must succeed. So does a command in backticks in a sentence.
- A `python` block is a program, and a `text` block straight after it is its output.
- A `toml` block is a rules file or a player file, and a `json` block is JSON.
- A block after "… `NAME.EXT`:" is a file that the reader saves, or under `samples/` an extract of that file.
"""

import re
import tomllib
from pathlib import Path
from typing import NamedTuple

ROOT = Path(__file__).resolve().parents[1]
PAGES = {path.name: path.read_text(encoding="utf-8") for path in [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]}

_BLOCK = r"(?ms:^ *```(?P<language>\w*)\n(?P<body>.*?)^ *```$)"
_PARTS = re.compile(rf"{_BLOCK}|(?m:^#+ (?P<heading>.*))|`(?P<span>[^`]+)`")
_COMMAND = re.compile(
    r"(\$ |\w+=\S+ |\.venv/bin/)?((tricklab|python3?|pip|make|dask|curl|git|pytest) \S|\.ci/\w+( |$))"
)
_FILE_NAME = re.compile(r"`([\w./-]+\.(?:txt|csv|tsv|toml|py))`:\s*\Z")
_PLACEHOLDERS = {"GAME": "oh-hell", "NAME": "heuristic", "PLAYER": "heuristic", "PRESET": "tournament", "N": "4"}

# Commands that are too long or too far-flung to run as written. Of a flag that is given twice, the last counts.
STAND_INS = {
    r"^tricklab report (?!.*--from).*": r"\g<0> --quick --effort 0.05 --table heuristic",
    r"^tricklab train .*": r"\g<0> --rounds 1 --games 10",
    r"--games \d+M(?!.*--stop-early)": "--games 100",
    r"--hands \d+B": "--hands 1k",
    r"(?<=--host )0\.0\.0\.0|10\.0\.0\.1": "127.0.0.1",
    r"^python benchmarks/(calibration|following)\.py .*": r"\g<0> --bids 20 --deals 50",
    r"^python benchmarks/fitting\.py .*": r"\g<0> --hands 20 --evenings 2 --bids 2 --deals 50",
    r"^python benchmarks/(ismcts|strangers)\.py .*": r"\g<0> --deals 10 --processes 1",
    r"^python benchmarks/limits\.py.*": r"\g<0> --poor 2 --hands 2 --deals 100",
    r"^python benchmarks/racing\.py .*": r"\g<0> --positions 3 --deals 200 --long 400",
    r"^python benchmarks/sheets\.py.*": r"\g<0> --games 2 --runs 1",
    r"^python benchmarks/swaps\.py.*": r"\g<0> --deals 20",
}

# Commands that are not run here, and a file with the words that run each, or come nearest to that.
ELSEWHERE = {
    r"pip install (\.|'\.\[[\w-]+\]')": (".ci/install", "pip install"),
    r"make (test|test-slow|test-browser|check|kernels|cookbook|cuda|run)|\.ci/(install|floors)": (".ci/run", r"\g<0>"),
    r"make (bench|fuzz|samples)": ("Makefile", r"\1:"),
    r"\.ci/run": (".ci/run", "make test"),
    r"python benchmarks/(strength|luck|rows|page)\.py": ("tests/test_benchmarks.py", "test_every_benchmark_loads"),
    r"PYTHONPATH=tests/support python tests/surface\.py": ("tests/test_surface.py", "surface"),
}
_RUN_HERE = re.compile(
    r"(tricklab|echo|dask|python3 -m venv|\.|python benchmarks/\w+\.py|curl(?= .*127\.0\.0\.1:8000/))( |$)"
)


class Example(NamedTuple):
    kind: str  # command, python, toml, json or file
    section: str
    text: str
    shown: str | None = None  # the output under it
    name: str | None = None  # of a file


class ManualError(Exception):
    """An example that nothing would check."""


def examples(page: str) -> list[Example]:
    """In the order in which a reader meets them."""
    found: list[Example] = []
    section = ""
    end = 0
    for part in _PARTS.finditer(page):
        follows_program = bool(found) and found[-1].kind == "python" and not page[end : part.start()].strip()
        end = part.end()
        if part["heading"]:
            section = part["heading"]
        elif part["span"]:
            found += [Example("command", section, each) for each in _inline(part["span"])]
        elif part["language"] == "text" and follows_program:
            found[-1] = found[-1]._replace(shown=part["body"])
        else:
            named = _FILE_NAME.search(page, 0, part.start())
            found += _block(part["language"], part["body"], section, named and named[1])
    return found


def _inline(span: str) -> list[str]:
    command = " ".join(span.split())
    if not _COMMAND.match(command):
        return []
    if re.fullmatch(r"tricklab (?!serve)[a-z]+", command):  # only its name
        return [f"{command} --help"]
    return [re.sub(r"\b[A-Z]+\b", lambda word: _PLACEHOLDERS.get(word[0], word[0]), command)]


def _block(language: str, body: str, section: str, name: str | None) -> list[Example]:
    if language == "console":
        before, *runs = re.split(r"(?m)^\$ ", body)
        if before:
            raise ManualError(f"This is the output of no command: {before}")
        return [Example("command", section, *run.split("\n", 1)) for run in runs]
    if language == "sh" or any(_COMMAND.match(line) for line in body.splitlines()):
        lines = (re.sub(r"(^|\s+)#.*", "", line).strip() for line in body.replace("\\\n", " ").splitlines())
        return [Example("command", section, line) for line in lines if line]
    saved = [Example("file", section, body, name=name)] if name else []
    if language in ("python", "toml", "json"):
        return [*saved, Example(language, section, body)]
    if not saved and language not in ("text", "csv"):
        raise ManualError(f"Nothing checks a block of {language!r}: {body}")
    return saved


def runs_here(example: Example) -> bool:
    """False for a command that another step of CI covers. One that nothing covers is an error."""
    extras = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]["optional-dependencies"]
    for extra in re.findall(r"^pip install '\.\[(.*)\]'", example.text):
        if extra not in extras:
            raise ManualError(f"There is no such extra: {example.text}")
    for pattern, (path, words) in ELSEWHERE.items():
        command = re.fullmatch(pattern, example.text)
        if command and not example.shown and command.expand(words) in (ROOT / path).read_text(encoding="utf-8"):
            return False
    if not _RUN_HERE.match(example.text):
        raise ManualError(f"Nothing runs this command: {example.text}")
    return True


def stand_in(example: Example) -> str:
    """A command whose output is shown is always run as it is written."""
    command = example.text
    if not example.shown:
        for pattern, replacement in STAND_INS.items():
            command = re.sub(pattern, replacement, command)
    return command


def is_extract(shown: str, whole: str) -> bool:
    """Whether the lines are the same, but for spaces at their ends and for those that `...` stands for."""
    lines = [line.rstrip() for line in shown.splitlines()]
    pattern = "".join(r"(?:.*\n)*" if line == "..." else re.escape(line + "\n") for line in lines)
    return bool(re.fullmatch(pattern, "".join(line.rstrip() + "\n" for line in whole.splitlines())))


def figures(text: str) -> list[str]:
    """Without their signs, since a sentence may say `loses` where a table has a minus."""
    return re.findall(r"\d[\d,.]*%? ±[\d,.]*\d", " ".join(text.split()))


def quoted_figures(name: str, page: str) -> dict[str, list[str]]:
    """Those that a section's own examples must print: in any section that shows output, and in all the cookbook."""
    with_output = {each.section for each in examples(page) if each.shown}
    prose = re.sub(_BLOCK, "", page)
    sections = (section.partition("\n") for section in re.split(r"(?m)^#+ ", prose)[1:])
    return {title: figures(text) for title, _, text in sections if name == "cookbook.md" or title in with_output}
