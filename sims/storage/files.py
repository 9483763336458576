"""Read what users keep, within limits, and write it so that nothing is lost."""

import os
import re
import shutil
import time
import uuid
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from ..errors import InputError, quote

FilePath = str | os.PathLike[str]

_SECONDS_BEFORE_RETRIES = 0.01, 0.05, 0.2, 0.5


def looks_like_file(source: object) -> bool:
    """Whether a user meant a path, as opposed to the name of a preset or a player."""
    return isinstance(source, os.PathLike) or (isinstance(source, str) and re.search(r"[./\\]", source) is not None)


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


def write_atomically(path: FilePath, contents: str | bytes) -> None:
    """Replace the file only once all of the new contents are on disk."""
    with writing(path):
        target = _ordinary(path)
        draft = _draft_for(target)
        try:
            write_through(draft, contents)
            _put_in_place(draft, target)
        finally:
            draft.unlink(missing_ok=True)


@contextmanager
def drafting(path: FilePath) -> Iterator[BinaryIO]:
    """For contents that come bit by bit. They replace the file when the block ends, and are dropped if it fails."""
    with writing(path):
        target = _ordinary(path)
        draft = _draft_for(target)
        file = open(draft, "xb")  # noqa: SIM115
    try:
        yield file
        with writing(path):
            file.flush()
            os.fsync(file.fileno())
            file.close()
            _put_in_place(draft, target)
    finally:
        with suppress(OSError):  # what is still buffered may not fit either
            file.close()
        draft.unlink(missing_ok=True)


def _draft_for(target: Path) -> Path:
    return target.with_name(_drafts_of(target) + uuid.uuid4().hex)


def _put_in_place(draft: Path, target: Path) -> None:
    if target.exists():
        shutil.copymode(target, draft)
    replace(draft, target)


def replace(source: Path, target: Path) -> None:
    """Windows refuses while another program has either file open, as a virus scanner does for a moment."""
    for seconds in _SECONDS_BEFORE_RETRIES:
        with suppress(PermissionError):
            os.replace(source, target)
            return
        time.sleep(seconds)
    os.replace(source, target)


def scratch_path(folder: FilePath) -> Path:
    """On Windows, `tempfile` tries names without end where it may not write, and its folders shut other users out."""
    return Path(folder, f".tricklab-{uuid.uuid4().hex}")


def probe(folder: FilePath) -> None:
    """Raise OSError unless a file can be made in the folder."""
    path = scratch_path(folder)
    path.touch(exist_ok=False)
    path.unlink()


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
        probe(_ordinary(path).parent)


def _ordinary(path: FilePath) -> Path:
    if (target := Path(os.path.realpath(path))).exists() and not target.is_file():
        raise OSError("it is not an ordinary file")
    return target


def _reason(error: Exception) -> str:
    return str(getattr(error, "strerror", None) or error).lower()


def protect(path: str, force: bool) -> None:
    if os.path.isfile(path) and os.path.getsize(path) and not force:
        raise InputError(f"{quote(path)} exists already. Choose another name, or add `force` to replace it.")
