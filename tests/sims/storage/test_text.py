"""Bytes become the text that was saved, and only real nesting is refused."""

import json
import random
import time
import tomllib
from pathlib import Path

import pytest
from command import bot

from tricklab.sims import InputError
from tricklab.sims.inputs.settings import read_toml
from tricklab.sims.storage.text import decoded, read_json

SAMPLES = [path.read_text(encoding="utf-8") for path in sorted((Path(__file__).parents[3] / "samples").iterdir())]
WESTERN = ["José", "Zoë", "Søren", "Åsa", "François", "Müller", "O’Neil", "“Ace”", "É", "£5", "€ pot", "Sæþór"]
OTHERS = ["Иван", "Ян", "Łukasz", "Jiří", "太郎", "Νίκος", "Nguyễn", "♠♥"]
NOISE = "[{." * 20


@pytest.mark.parametrize(
    ("encoding", "mark", "names"),
    [
        ("utf-8", "", WESTERN + OTHERS),
        ("utf-8", "\ufeff", WESTERN + OTHERS),
        ("utf-16-le", "\ufeff", WESTERN + OTHERS),
        ("utf-16-be", "\ufeff", WESTERN + OTHERS),
        ("cp1252", "", WESTERN),
    ],
)
def test_each_encoding_in_the_manual_is_read_however_short_the_text(encoding, mark, names):
    chance = random.Random(0)
    texts = ["", *names, *(f"# coding: cp1252\n{name}" for name in names)]
    for sample in SAMPLES * 20:
        text = sample.replace("North", chance.choice(names)).replace("West", chance.choice(names))
        texts.append(text[: chance.choice([100, 300, None])])
    for text in texts:
        assert decoded((mark + text).encode(encoding), "It") == text


@pytest.mark.parametrize("data", ["bid".encode("utf-16-le"), "bid".encode("utf-32"), "Inès".encode("mac-roman")])
def test_what_fits_none_is_refused(data):
    with pytest.raises(InputError, match="Use UTF-8"):
        decoded(data, "It")


def test_the_bot_passes_over_a_byte_order_mark_even_on_a_blank_line():
    line = b'{"game": "oh-hell", "hand": "AS", "turn_up": "5S"}'
    mark = "\ufeff".encode()
    assert bot(mark + line, b"\x1a") == bot(mark + b"\r", line) == bot(line)


@pytest.mark.parametrize("value", [NOISE, f'"{NOISE}', ["\\", NOISE], {NOISE: [[]] * 20}])
def test_brackets_in_json_strings_are_not_nesting(value):
    assert read_json(json.dumps(value).encode(), "It") == value


@pytest.mark.parametrize("text", ["[" * 17 + "]" * 17, '["]",' * 5000, '["\\\\",' * 5000, '{"a":' * 5000])
def test_deep_json_is_refused(text):
    with pytest.raises(InputError, match="nested"):
        read_json(text.encode(), "It")


def toml(text, folder):
    (folder / "file.toml").write_text(text, encoding="utf-8")
    return read_toml(folder / "file.toml")


@pytest.mark.parametrize(
    "text",
    [
        f"# {NOISE}\na = 1",
        f"a = 1  # it's \"{NOISE}",
        f'a = "\\"{NOISE}"',
        f"a = ['\\', '{NOISE}']",
        f'a = """\n"{NOISE}\\\n{NOISE}""""\nb = "{NOISE}"',
        f"a = '''\n'{NOISE}\n''''\nb = '{NOISE}'",
        f'"{NOISE}" = 1',
        "a = [\n" + "1.5, " * 20 + "\n]",
        "a = " + "[" * 16 + "]" * 16,
    ],
)
def test_toml_comments_strings_and_numbers_are_not_nesting(text, tmp_path):
    assert toml(text, tmp_path) == tomllib.loads(text)


def test_nor_is_a_string_in_curly_quotes(tmp_path):
    assert toml(f"a = “{NOISE}”", tmp_path) == {"a": NOISE}


@pytest.mark.parametrize(
    "text",
    [
        "a = " + "[" * 17 + "]" * 17,
        "a = " + "[[]," * 5000,
        "a = " + '["]",' * 5000,
        "a = " + "[ # ]\n" * 5000,
        'a = ["#", ' + "[" * 5000,
        'a = ["""b"""", ' + "[" * 5000,
        '"#".' * 5000 + "a = 1",
        "a = {" + "b . " * 5000 + "b = 1}",
        "[" + "a." * 5000 + "a]",
    ],
    ids=lambda text: text[:20],
)
def test_deep_toml_is_refused(text, tmp_path):
    with pytest.raises(InputError, match="nested"):
        toml(text, tmp_path)


@pytest.mark.parametrize("piece", ['"', '\\"', '"""\\', '\\"""', "'''a'", "." + "a" * 4000, "." + " " * 4000], ids=len)
def test_nonsense_is_refused_quickly(piece, tmp_path):
    text = piece * (60_000 // len(piece))
    start = time.process_time()
    with pytest.raises(InputError):
        toml(text, tmp_path)
    with pytest.raises(InputError):
        read_json(text.encode(), "It")
    assert time.process_time() - start < 2
