"""The house-rules form has a control for every key, and its file is the command's."""

import base64
import random

import pytest
from mixes import MIXES

from tricklab import sims
from tricklab.app.web.forms import form
from tricklab.sims.core.rules import house_rules


def is_offered(control, value):
    options = [(type(each["value"]), each["value"]) for each in control["options"]]
    if control["kind"] != "choice":
        return control["kind"] != "ticks" or all((int, each) in options for each in value)
    if isinstance(value, list):
        return all(is_offered(control["list"], each) for each in value)
    number = control.get("number")
    return (type(value), value) in options or (type(value) is int and number["min"] <= value <= number["max"])


@pytest.mark.parametrize("name", MIXES)
@pytest.mark.parametrize("seed", range(20))
def test_any_rules_can_be_shown_saved_and_opened(name, seed, tmp_path):
    rules = MIXES[name](random.Random(seed))
    shown = form({"game": name, "rules": rules.to_dict()})
    controls = {each["key"]: each for group in shown["groups"] for each in group["controls"]}
    assert sorted(controls) == sorted(rule.key for rule in house_rules(rules))
    assert [key for key, each in controls.items() if not is_offered(each, each["value"])] == []
    (path := tmp_path / "rules.toml").write_text(shown["file"])
    assert type(rules).load(path) == rules.from_dict(shown["rules"]) == rules
    assert form({"game": name, "file": base64.b64encode(shown["file"].encode("utf-16")).decode()}) == shown


def test_a_file_of_the_other_game_is_refused():
    file = base64.b64encode(form({"game": "rook"})["file"].encode()).decode()
    with pytest.raises(sims.InputError, match="for the game 'rook'"):
        form({"game": "oh-hell", "file": file})


def test_a_clash_is_told_in_the_forms_own_words():
    with pytest.raises(sims.InputError, match=r"^“Over hook: yes” cannot be played with “Hook: no”: "):
        form({"game": "oh-hell", "rules": {"over_hook": True, "hook": False}})
