"""Read what users keep, within limits, and write it so that nothing is lost."""

import codecs
import json
import os
import re
import shutil
import tempfile
import uuid
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from ..errors import InputError, quote

FilePath = str | os.PathLike[str]

MOST_NESTING = 16


def looks_like_file(source: object) -> bool:
    """Whether a user meant a path, as opposed to the name of a preset or a player."""
    return isinstance(source, os.PathLike) or (isinstance(source, str) and re.search(r"[./\\]", source) is not None)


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


def protect(path: str, force: bool) -> None:
    if os.path.isfile(path) and os.path.getsize(path) and not force:
        raise InputError(f"{quote(path)} exists already. Choose another name, or add `force` to replace it.")
