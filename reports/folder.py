"""Put a report's files into a folder, all or none. Files there that are not a report's own are never touched."""

import os
import re
import shutil
import signal
import tempfile
import threading
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from ..analysis.studies.saved import FILE_NAME
from ..sims.errors import InputError, quote
from ..sims.files import FilePath, write_through, writing

PAGE, CRIB = "index.html", "crib.html"
FOLDERS = "figures", "tables"
_LISTED = re.compile(rb'<meta name="tricklab-files" content="([^"]*)">')
_OWN_NAME = re.compile(r"(figures|tables)/[\w-]+\.(png|svg|csv)|crib\.html|results\.json")
_HEAD_BYTES = 1 << 16


def check_folder(out: FilePath, *, force: bool = False) -> None:
    """Refuse, before any long work, a folder that cannot be written or has another's files of a report's names."""
    if not os.fspath(out).strip():
        raise InputError("Name a folder for the report.")
    with writing(out), ExitStack() as undo:
        for folder in (Path(out), *(Path(out, name) for name in FOLDERS)):
            _make(folder, undo)
            tempfile.TemporaryFile(dir=folder).close()
        own = _earlier_files(Path(out))
        for name in (PAGE, CRIB, FILE_NAME):
            if Path(out, name).is_dir():
                raise OSError(f"{name} there is a folder")
            # A folder may hold only the saved results, to be made into a report again.
            if (
                name not in own
                and not force
                and os.path.lexists(Path(out, name))
                and not _is_saved_study(Path(out, name))
            ):
                raise InputError(
                    f"{quote(os.fspath(out))} has a file {name} that is not from a report. Choose another folder, or "
                    "add --force to replace it."
                )


def replace_files(out: FilePath, files: Mapping[str, str | bytes]) -> None:
    """All are written beside the earlier ones first. Then they change places, the page last; a failure undoes that."""
    folder = Path(out)
    with writing(out), _uninterrupted(), ExitStack() as undo:
        for needed in sorted({(folder / name).parent for name in files}):
            _make(needed, undo)
        drafts = Path(tempfile.mkdtemp(prefix=".tricklab-", dir=folder))
        undo.callback(shutil.rmtree, drafts, ignore_errors=True)
        names = sorted({*files, *_earlier_files(folder)}, key=lambda name: name == PAGE)
        for number, name in enumerate(names):
            if (folder / name).is_dir():
                raise OSError(f"{name} there is a folder")
            if name in files:
                write_through(drafts / f"new-{number}", files[name])
        for number, name in enumerate(names):
            target, kept = folder / name, drafts / f"old-{number}"
            if os.path.lexists(target):
                os.replace(target, kept)
                undo.callback(os.replace, kept, target)
            if name in files:
                os.replace(drafts / f"new-{number}", target)
                undo.callback(target.unlink)
        undo.pop_all()
        shutil.rmtree(drafts, ignore_errors=True)


def _make(folder: Path, undo: ExitStack) -> None:
    if not folder.is_dir():
        if os.path.lexists(folder):
            raise OSError(f"{folder.name} is not a folder")
        _make(folder.parent, undo)
        folder.mkdir(exist_ok=True)
        undo.callback(_remove_if_empty, folder)


def _remove_if_empty(folder: Path) -> None:
    with suppress(OSError):
        folder.rmdir()


def _head(path: Path) -> bytes:
    if not path.is_file():
        return b""
    with open(path, "rb") as file:
        return file.read(_HEAD_BYTES)


def _earlier_files(folder: Path) -> set[str]:
    """A report's page lists the files that came with it."""
    if listed := _LISTED.search(_head(folder / PAGE)):
        return {PAGE, *filter(_OWN_NAME.fullmatch, listed[1].decode(errors="replace").split())}
    return set()


def _is_saved_study(path: Path) -> bool:
    return path.name == FILE_NAME and b'"$study"' in _head(path)


@contextmanager
def _uninterrupted() -> Iterator[None]:
    """Ctrl-C waits until the files are in place."""
    if threading.current_thread() is not threading.main_thread() or (usual := signal.getsignal(signal.SIGINT)) is None:
        yield
        return
    caught: list[int] = []
    signal.signal(signal.SIGINT, lambda number, _: caught.append(number))
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, usual)
        if caught:
            signal.raise_signal(signal.SIGINT)
