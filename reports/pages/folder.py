"""Put a report's files into a folder, all or none. Files there that are not a report's own are never touched."""

import os
import re
import shutil
import signal
import threading
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from ...analysis.studies.saved import FILE_NAME, as_text, load_study
from ...sims.errors import InputError, quote
from ...sims.storage.files import FilePath, probe, replace, scratch_path, write_through, writing

PAGE = "index.html"
CRIB = "crib.html"
FOLDERS = "figures", "tables"
_LISTED = re.compile(rb'<meta name="tricklab-files" content="([^"]*)">')
_SUBJECT = re.compile(rb'<meta name="tricklab-subject" content="([a-z -]*)">')
_OWN_NAME = re.compile(r"(figures|tables)/[\w-]+\.(png|svg|csv)|crib\.html|results\.json")
_HEAD_BYTES = 1 << 16


def check_folder(out: FilePath, subject: str, *, force: bool = False, saved: str = "") -> None:
    """Refuse, before any long work, a folder that cannot be written or in which something would be lost.

    A report replaces only one on the same subject. The folder may also hold the `saved` results that it is made from.
    """
    if not os.fspath(out).strip():
        raise InputError("Name a folder for the report.")
    with writing(out), ExitStack() as undo:
        for folder in (Path(out), *(Path(out, name) for name in FOLDERS)):
            _make(folder, undo)
            probe(folder)
        own = _earlier_files(Path(out))
        earlier = _SUBJECT.search(_head(Path(out, PAGE)))
        if saved and FILE_NAME not in own and _holds(out, saved):
            own.add(FILE_NAME)
        lost = [f"a report on {earlier[1].decode()}"] if earlier and earlier[1].decode() != subject else []
        for name in (PAGE, CRIB, FILE_NAME):
            if Path(out, name).is_dir():
                raise OSError(f"{name} there is a folder")
            if name not in own and os.path.lexists(Path(out, name)):
                lost.append(f"a file {name} that is not from a report")
    if lost and not force:
        raise InputError(f"{quote(os.fspath(out))} has {lost[0]}. Choose another folder, or use `force` to replace it.")


def _holds(out: FilePath, saved: str) -> bool:
    """Whether the folder has these results, as any release wrote them."""
    try:
        return as_text(load_study(out)) == saved
    except InputError:
        return False


def subject_of(game: str, kind: str) -> str:
    return f"{game} {'as a whole' if kind == 'survey' else kind.removeprefix(f'{game}-')}"


def replace_files(out: FilePath, files: Mapping[str, str | bytes]) -> None:
    """All are written beside the earlier ones first. Then they change places, the page last; a failure undoes that."""
    folder = Path(out)
    with writing(out), _uninterrupted(), ExitStack() as undo:
        for needed in sorted({(folder / name).parent for name in files}):
            _make(needed, undo)
        drafts = scratch_path(folder)
        drafts.mkdir()
        undo.callback(shutil.rmtree, drafts, ignore_errors=True)
        names = sorted({*files, *_earlier_files(folder)}, key=lambda name: name == PAGE)
        for number, name in enumerate(names):
            if (folder / name).is_dir():
                raise OSError(f"{name} there is a folder")
            if name in files:
                write_through(drafts / f"new-{number}", files[name])
        for number, name in enumerate(names):
            target = folder / name
            if os.path.lexists(target):
                _move(target, drafts / f"old-{number}", undo)
            if name in files:
                _move(drafts / f"new-{number}", target, undo)
        undo.pop_all()
        shutil.rmtree(drafts, ignore_errors=True)


def _move(source: Path, target: Path, undo: ExitStack) -> None:
    replace(source, target)
    undo.callback(replace, target, source)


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
