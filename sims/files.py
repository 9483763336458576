"""Read and write the files that users keep. Rules and players are TOML."""

import codecs
import json
import os
import re
import shutil
import tempfile
import textwrap
import tomllib
import uuid
import zlib
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from .errors import InputError, quote
from .typed import slug

FilePath = str | os.PathLike[str]

MOST_BYTES = 64 * 1024
MOST_NESTING = 16

# What a word processor does to quotation marks and spaces.
_TYPOGRAPHY = str.maketrans({"“": '"', "”": '"', "„": '"', "\u00a0": " "})


def looks_like_file(source: object) -> bool:
    """Whether a user meant a path, as opposed to the name of a preset or a player."""
    return isinstance(source, os.PathLike) or (isinstance(source, str) and re.search(r"[./\\]", source) is not None)


def read_toml(path: FilePath) -> dict[str, Any]:
    text = read_text(path, MOST_BYTES)
    if max(map(len, re.findall(r"(?:[\[{][^\]}\[{]*)+", re.sub(r"[^\[\]{}]", "", text))), default=0) > MOST_NESTING:
        raise InputError(f"{path} is nested more than {MOST_NESTING} deep.")
    if re.search(rf"(?m)^[^=#.\n]*(?:\.[^=#.\n]*){{{MOST_NESTING}}}", text):
        raise InputError(f"{path} has a key nested more than {MOST_NESTING} deep.")
    try:
        try:
            return tomllib.loads(text)
        except tomllib.TOMLDecodeError:
            return tomllib.loads(text.translate(_TYPOGRAPHY))
    except RecursionError:
        raise InputError(f"{path} is nested more than {MOST_NESTING} deep.") from None
    except ValueError as error:
        raise InputError(
            f'{path} is not valid TOML: {error}. Write one key = value a line, with words in quotes: hook = "off".'
        ) from None


def read_json(data: bytes, what: str) -> Any:
    def without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
        if len(found := dict(pairs)) < len(pairs):
            raise InputError(f"{what} gives a key twice. Keep one.")
        return found

    if b"\0" in data:
        raise InputError(f"{what} is not UTF-8 text. It may be UTF-16: send UTF-8.")
    depth = 0
    for bracket in re.findall(rb"[\[\]{}]", data):
        if (depth := depth + (1 if bracket in b"[{" else -1)) > MOST_NESTING:
            raise InputError(f"{what} is nested more than {MOST_NESTING} deep.")
    try:
        return json.loads(data.decode(), object_pairs_hook=without_repeats)
    except InputError:
        raise
    except (ValueError, RecursionError) as error:
        raise InputError(f"{what} is not valid JSON: {error}. Send one whole object.") from None


def read_bytes(path: FilePath, most: int) -> bytes:
    if not isinstance(path, str | os.PathLike):
        raise InputError(f"Name a file, not {quote(path)}.")
    try:
        with open(path, "rb") as file:
            data = file.read(most + 1)
    except (OSError, ValueError) as error:
        raise InputError(f"Cannot read {quote(os.fspath(path))}: {_reason(error)}.") from None
    if len(data) > most:
        raise InputError(f"{path} is too large: the limit is {most // 1024:,} KiB.")
    return data


def read_text(path: FilePath, most: int) -> str:
    return decoded(read_bytes(path, most), path)


def decoded(data: bytes, path: FilePath) -> str:
    wide = data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    try:
        text = data.decode("utf-16" if wide else "utf-8-sig")
    except UnicodeDecodeError:
        text = data.decode("cp1252", errors="replace")
    if "\0" in text:
        raise InputError(f"{path} is not plain text. Save it as UTF-8.")
    return re.sub(r"\r+\n?", "\n", text).rstrip("\x1a")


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


def write_atomically(path: FilePath, contents: str | bytes) -> None:
    """Replace the file only once all of the new contents are on disk."""
    with writing(path):
        target = _ordinary(path)
        draft = target.with_name(_drafts_of(target) + uuid.uuid4().hex)
        try:
            write_through(draft, contents)
            if target.exists():
                shutil.copymode(target, draft)
            os.replace(draft, target)
        finally:
            draft.unlink(missing_ok=True)


def remove_drafts(path: FilePath) -> None:
    """Those that were left by a program that was killed as it wrote this file."""
    target = Path(os.path.realpath(path))
    with suppress(OSError):
        for draft in target.parent.glob(f"{_drafts_of(target)}*"):
            draft.unlink()


def _drafts_of(target: Path) -> str:
    return f".tricklab-{zlib.crc32(os.fsencode(target.name)):08x}-"


def write_through(path: Path, contents: str | bytes) -> None:
    """Write a new file, and wait until it is on disk."""
    with open(path, "xb") as file:
        file.write(contents.encode() if isinstance(contents, str) else contents)
        file.flush()
        os.fsync(file.fileno())


@contextmanager
def writing(path: FilePath) -> Iterator[None]:
    """Say in a user's terms why something could not be written."""
    try:
        yield
    except InputError:
        raise
    except (OSError, ValueError) as error:
        raise InputError(f"Cannot write {quote(os.fspath(path))}: {_reason(error)}.") from None


def check_writable(path: FilePath) -> None:
    """Refuse, before any long work, a file that could not be written after it."""
    with writing(path):
        tempfile.TemporaryFile(dir=_ordinary(path).parent).close()


def _ordinary(path: FilePath) -> Path:
    if (target := Path(os.path.realpath(path))).exists() and not target.is_file():
        raise OSError("it is not an ordinary file")
    return target


def _reason(error: Exception) -> str:
    return str(getattr(error, "strerror", None) or error).lower()
