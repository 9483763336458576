"""The route of the house-rules form: its controls for some rules, and those rules as a file."""

import base64
import binascii
import re

from ...sims.core.rules import Rules, as_toml
from ...sims.errors import InputError, plural
from ...sims.inputs.settings import parse_toml
from ...sims.storage.text import decoded
from .controls import in_words, title_of
from .games import PAGES
from .requests import Request, read

_FILE = "The rules file"
_SETTING = re.compile(r"\b([a-z_]{3,})=([\w-]+(?:[,:][\w-]+)*)")
_KEY = re.compile(r"(?<!['`])\b[a-z]+(_[a-z]+)+\b")


def form(request: object) -> Request:
    """`file` has the bytes of a rules file, in base 64, to take the place of `rules`."""
    try:
        rules, given = read(request, "file")
    except InputError as error:
        raise InputError(_without_keys(str(error))) from None
    if "file" in given:
        rules = _from_file(rules, given["file"])
    own = PAGES[rules.game].form
    return {
        "rules": {"preset": rules.preset, **_changes(rules)},
        "label": label(rules),
        "presets": list(rules.presets),
        "groups": own.controls(rules),
        "preview": own.preview(rules),
        "file": as_toml(rules),
    }


def label(rules: Rules) -> str:
    """In a few words, with no keys."""
    words = [rules.preset]
    if hasattr(rules, "scoring"):
        words.append(f"{rules.scoring} scoring")
    if others := _changes(rules).keys() - {"players", "scoring"}:
        words.append(plural(len(others), "house rule"))
    return ", ".join(words)


def _changes(rules: Rules) -> Request:
    """From their preset."""
    usual = type(rules)(rules.preset).to_dict()
    return {key: value for key, value in rules.to_dict().items() if value != usual[key]}


def _without_keys(message: str) -> str:
    """A refusal names the rules as the form does."""

    def setting(found: re.Match[str]) -> str:
        value = {"on": "yes", "off": "no"}.get(found[2], in_words(found[2]))
        return f"“{title_of(found[1])}: {value}”"

    return _KEY.sub(lambda found: f"“{title_of(found[0])}”", _SETTING.sub(setting, message))


def _from_file(rules: Rules, given: object) -> Rules:
    try:
        data = base64.b64decode(str(given), validate=True)
    except (binascii.Error, ValueError):
        raise InputError("Give the file's bytes in base 64.") from None
    if not (contents := parse_toml(decoded(data, _FILE), _FILE)):
        raise InputError("The rules file sets no rule.")
    return rules.from_dict(contents)
