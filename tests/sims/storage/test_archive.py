"""However an archive is damaged, the message says so."""

import io
import json
import random
import zipfile
from contextlib import suppress

import pytest

from tricklab.sims import InputError
from tricklab.sims.storage.archive import read_archive

HEADER = "{'descr': '<i2', 'fortran_order': False, 'shape': (3,), }"
NOTES = json.dumps({"format": 1, "kind": "weights", "game": "any"})


def archive(header=HEADER, notes=NOTES, method=zipfile.ZIP_STORED):
    with zipfile.ZipFile(data := io.BytesIO(), "w") as file:
        array = b"\x93NUMPY\1\0" + len(header).to_bytes(2, "little") + header.encode() + bytes(6)
        file.writestr(zipfile.ZipInfo("header.json"), notes, method)
        file.writestr(zipfile.ZipInfo("layer.npy"), array, method)
    return data.getvalue()


def read(data, folder):
    (folder / "file.npz").write_bytes(data)
    return read_archive(folder / "file.npz", "weights", "any", 1)[1]


@pytest.mark.parametrize(
    "header",
    [
        HEADER.replace(")", ""),
        HEADER.replace("}", ""),
        HEADER.replace("'<i2'", "'''<i2"),
        HEADER.replace("<i2", "i2,,("),
        HEADER.replace("'<i2'", "()"),
        HEADER.replace("3,", "-1, -3"),
        HEADER.replace("3,", "9" * 30 + ","),
        "  a\n b",
        "-" * 9000 + "1",
        "(" * 9000,
        "",
    ],
    ids=range(11),
)
def test_a_damaged_array_header(header, tmp_path):
    with pytest.raises(InputError, match="damaged"):
        read(archive(header), tmp_path)


@pytest.mark.parametrize("notes", ["", "[]", "{}", NOTES[:-1], "[" * 100_000], ids=len)
def test_a_damaged_json_header(notes, tmp_path):
    with pytest.raises(InputError, match="damaged"):
        read(archive(notes=notes), tmp_path)


@pytest.mark.parametrize("method", [zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED, zipfile.ZIP_BZIP2, zipfile.ZIP_LZMA])
def test_any_byte_changed_is_harmless_or_refused(method, tmp_path):
    chance = random.Random(0)
    whole = archive(method=method)
    assert read(whole, tmp_path)["layer"].tolist() == [0, 0, 0]
    for place in range(len(whole)):
        with suppress(InputError):
            arrays = read(whole[:place] + chance.randbytes(1) + whole[place + 1 :], tmp_path)
            assert not any(array.any() for array in arrays.values())
