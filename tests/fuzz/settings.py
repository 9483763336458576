"""Counts, house rules and players as they are typed in flags, and rules files."""

import re
import tempfile
from decimal import Decimal
from functools import cache
from pathlib import Path

from tricklab import sims
from tricklab.sims.core.rules import spelled
from tricklab.sims.inputs import typed

from .noise import ODD, Trial, equal_to, in_any_case, mangled, spoilt

PRESETS = [kind(name) for kind in (sims.OhHell, sims.Rook) for name in kind.presets]
UNITS = {"": 1, "k": 10**3, "m": 10**6, "b": 10**9, "g": 10**9}


def trial(chance):
    return chance.choice([count, house_rule, player, rules_file])(chance)


def count(chance):
    number = chance.randint(1, 999) * 1000
    text = chance.choice([str(number), f"{number:,}", f"{number // 1000}k", f"{number // 1000}e3", f"{number / 1e6}M"])
    text = mangled(chance, text) if (is_spoilt := chance.random() < 0.7) else text

    def check(found):
        plain = re.sub("[\\s,_\u200b\ufeff]", "", text).replace("５", "5").lower()
        parts = re.fullmatch(r"([0-9.e+]+)([kmbg]?)", plain)
        assert parts, found
        assert found == (Decimal(parts[1]) * UNITS[parts[2]] if is_spoilt else number)

    return Trial(text, lambda text: typed.count(text, "the count"), check, not is_spoilt)


def house_rule(chance):
    rules = chance.choice(PRESETS)
    key, value = chance.choice(list(rules.to_dict().items())[1:])
    text = in_any_case(chance, spelled(value))
    if chance.random() < 0.3:
        return Trial(text, lambda text: rules.replace(**{key: text}), equal_to(rules), True)
    text = mangled(chance, text)

    def check(found):
        read = found.to_dict()[key]
        assert found.replace(**{key: spelled(read)}) == found
        if type(read) is int and re.search(r"\d", text):
            assert read == int(re.sub("[^0-9-]", "", text.replace("５", "5"))), read

    return Trial(text, lambda text: rules.replace(**{key: text}), check)


def player(chance):
    value = chance.randint(-20, 20) / 10
    text = mangled(chance, number := f"{value}") if chance.random() < 0.7 else (number := f"{value}")

    def check(found):
        plain = re.sub("[\u200b\ufeff]", "", text).replace("５", "5").strip()
        assert re.fullmatch(r"[+-]?\d*\.?\d*(e[+-]?\d+)?", plain, re.IGNORECASE), found.parameters["optimism"]
        assert found.parameters["optimism"] == float(plain)

    return Trial(f"bold:optimism={text}", lambda text: sims.player("oh-hell", text), check, text == number)


@cache
def file_of(rules):
    with tempfile.TemporaryDirectory() as folder:
        rules.save(path := Path(folder, "rules.toml"))
        return [line for line in path.read_text(encoding="utf-8").splitlines() if line and line[0] != "#"]


def rules_file(chance):
    """One line is spoilt, and no other key may change."""
    rules = chance.choice(PRESETS)
    lines = list(file_of(rules))
    key = lines[at := chance.randrange(len(lines))].partition(" =")[0]
    lines[at] = spoilt(chance, lines[at], ODD.replace("\ud800", ""))

    def read(data):
        with tempfile.NamedTemporaryFile() as file:
            Path(file.name).write_bytes(data)
            return type(rules).load(file.name)

    def check(found):
        changed = {name for name, value in found.to_dict().items() if value != rules.to_dict()[name]}
        assert changed <= {key if key in rules.to_dict() else "scoring"}, changed

    return Trial("\n".join(lines).encode(), read, check)
