"""The TOML files in which users keep rules and players."""

import json
import re
import textwrap
import tomllib
from collections.abc import Mapping
from typing import Any

from ..errors import InputError, quote
from ..storage.files import FilePath
from ..storage.text import MOST_NESTING, check_nesting, read_text
from .typed import slug

MOST_BYTES = 64 * 1024
# What a word processor does to quotation marks and spaces.
_TYPOGRAPHY = str.maketrans({"“": '"', "”": '"', "„": '"', "\u00a0": " "})
# One that is left open matches too, so that no text is searched twice.
_COMMENT_OR_STRING = re.compile(
    r"#[^\n]*"
    r'|"""(?:[^\\]|\\.)*?(?:"{3,5}|\\?\Z)'
    r"|'''.*?(?:'{3,5}|\Z)"
    r'|"(?:[^"\\\n]|\\.)*"?'
    r"|'[^'\n]*'?",
    re.DOTALL,
)


def read_toml(path: FilePath) -> dict[str, Any]:
    return parse_toml(read_text(path, MOST_BYTES), path)


def parse_toml(text: str, path: FilePath) -> dict[str, Any]:
    try:
        return _parsed(text, path)
    except InputError:
        return _parsed(text.translate(_TYPOGRAPHY), path)


def _parsed(text: str, path: FilePath) -> dict[str, Any]:
    structure = _COMMENT_OR_STRING.sub("", text)
    check_nesting(structure, path)
    if re.search(rf"(?:\.[\w \t-]*){{{MOST_NESTING}}}", structure):
        raise InputError(f"{path} has a key nested more than {MOST_NESTING} deep.")
    try:
        return tomllib.loads(text)
    except ValueError as error:
        raise InputError(
            f'{path} is not valid TOML: {error}. Write one key = value a line, with words in quotes: key = "word".'
        ) from None


def without_header(contents: Mapping[str, Any], game: str, version: int) -> dict[str, Any]:
    """Check the optional `format` and `game` keys of a stored file, and return the other keys."""
    rest = {}
    for key, value in contents.items():
        name = slug(key)
        if name == "format":
            if isinstance(value, bool) or value not in [form(n) for n in range(1, version + 1) for form in (int, str)]:
                raise InputError(f"This release reads format {version}, not {quote(value)}. Upgrade tricklab.")
        elif name == "game":
            if not isinstance(value, str) or slug(value) != game:
                raise InputError(f"These settings are for the game {quote(value)}, not for {game}.")
        else:
            rest[key] = value
    return rest


def toml_entry(key: str, value: object, comment: str = "") -> str:
    """One `key = value` line under its comment."""
    return f"{toml_comment(comment)}{key} = {_toml_value(value)}\n"


def toml_comment(text: str) -> str:
    return "".join(f"# {line}\n" for line in textwrap.wrap(text, 98, break_on_hyphens=False))


def _toml_value(value: object) -> str:
    if isinstance(value, Mapping):
        return "{ " + ", ".join(f"{key} = {_toml_value(item)}" for key, item in value.items()) + " }"
    return json.dumps(value, ensure_ascii=False)  # JSON's numbers, booleans, strings and lists are TOML's too
