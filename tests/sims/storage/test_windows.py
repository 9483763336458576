"""Writing, under the refusals that Windows gives."""

import os
import tempfile
import time
from collections import Counter

import pytest

from tricklab.reports.pages.folder import check_folder, replace_files
from tricklab.sims import InputError
from tricklab.sims.storage.files import check_writable, write_atomically


def hold(monkeypatch, is_held):
    """Refuse to move a file while `is_held(name, tries so far)`."""
    real = os.replace
    tries = Counter()

    def replace(source, target):
        tries[source, target] += 1
        if any(is_held(path.name, tries[source, target]) for path in (source, target)):
            raise PermissionError(13, "Access is denied")
        real(source, target)

    monkeypatch.setattr(os, "replace", replace)
    monkeypatch.setattr(time, "sleep", lambda seconds: None)


def contents(folder):
    return {path.name: path.read_text() for path in folder.iterdir()}


def test_a_file_held_for_a_moment_is_replaced(tmp_path, monkeypatch):
    hold(monkeypatch, lambda name, tries: tries < 4)
    for text in ("old", "new"):
        write_atomically(tmp_path / "run", text)
        replace_files(tmp_path, {"index.html": text})
    assert contents(tmp_path) == {"run": "new", "index.html": "new"}


def test_a_file_held_for_good_is_named_and_nothing_changes(tmp_path, monkeypatch):
    old = {"crib.html": "old", "index.html": "old"}
    replace_files(tmp_path, old)
    hold(monkeypatch, lambda name, tries: name == "index.html" or tries < 2)
    with pytest.raises(InputError, match="access is denied"):
        write_atomically(tmp_path / "index.html", "new")
    with pytest.raises(InputError, match="access is denied"):
        replace_files(tmp_path, dict.fromkeys(old, "new"))
    assert contents(tmp_path) == old


@pytest.mark.parametrize("check", [lambda out: check_writable(out / "run"), lambda out: check_folder(out, "any")])
def test_a_folder_that_refuses_files_is_tried_once(check, tmp_path, monkeypatch):
    tries = []

    def refuse(path, *_):
        tries.append(path)
        raise PermissionError(13, "Access is denied")

    check(tmp_path)
    assert contents(tmp_path) == {}
    with monkeypatch.context() as patch:
        patch.setattr(os, "open", refuse)
        patch.delattr(tempfile, "TemporaryFile")
        with pytest.raises(InputError, match="access is denied"):
            check(tmp_path)
    assert len(tries) == 1


def test_a_reports_drafts_have_an_ordinary_folders_permissions(tmp_path, monkeypatch):
    """On Windows a file keeps those of the folder that it was made in."""
    (tmp_path / "usual").mkdir()
    modes = []
    monkeypatch.setattr(os, "replace", lambda source, target: modes.append(source.parent.stat().st_mode))
    replace_files(tmp_path, {"index.html": "new"})
    assert modes == [(tmp_path / "usual").stat().st_mode]
