"""Raw rows as a frame, or streamed to a CSV or Parquet file."""

from __future__ import annotations

import codecs
import json
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING, Any, BinaryIO

from ..sims.errors import InputError, quote
from ..sims.storage.files import FilePath, check_writable, drafting, remove_drafts, writing
from ..sims.storage.text import as_cell

if TYPE_CHECKING:
    import pandas as pd

    from ..sims.records.rows import Chunk

FORMAT = 1
_CSV_ROWS = 50_000  # at a time, since pandas holds them all as text


def check_rows_file(path: FilePath) -> None:
    if _ending(path) not in (".csv", ".parquet"):
        raise InputError(f"The file for `rows` must end in .csv or .parquet, not {quote(Path(path).name)}.")
    if _ending(path) == ".parquet" and find_spec("pyarrow") is None:
        raise InputError(
            "A Parquet file needs the extra: pip install 'tricklab[parquet]'. Or name a .csv file, which needs none."
        )
    check_writable(path)


def frame_of(chunk: Chunk) -> pd.DataFrame:
    import pandas as pd

    def series(column: Any) -> Any:
        if isinstance(column, tuple):
            return pd.Categorical.from_codes(*column)
        return column.astype(str) if column.dtype.kind == "S" else column

    return pd.DataFrame({name: series(column) for name, column in chunk.items()})


@contextmanager
def rows_file(path: FilePath, source: Mapping[str, Any]) -> Iterator[Callable[[Chunk], None]]:
    """Gives the function that adds rows. The file appears whole, or not at all. Only Parquet keeps the `source`."""
    remove_drafts(path)
    with drafting(path) as file:
        writer = _Csv(file) if _ending(path) == ".csv" else _Parquet(file, source)

        def add(chunk: Chunk) -> None:
            with writing(path):
                writer.add(chunk)

        try:
            yield add
            with writing(path):
                writer.close()
        finally:
            with suppress(OSError):
                writer.close()


def _ending(path: FilePath) -> str:
    return Path(path).suffix.lower()


class _Csv:
    def __init__(self, file: BinaryIO) -> None:
        self._file = file

    def add(self, chunk: Chunk) -> None:
        frame = frame_of(chunk)
        frame["player"] = frame["player"].map(as_cell)
        is_first = not self._file.tell()
        if is_first and not "".join(frame["player"].unique()).isascii():
            self._file.write(codecs.BOM_UTF8)  # without the mark, Excel misreads accents
        text = {"index": False, "lineterminator": "\n", "encoding": "utf-8", "chunksize": _CSV_ROWS}
        frame.to_csv(self._file, header=is_first, **text)  # type: ignore[call-overload]

    def close(self) -> None:
        self._file.flush()


class _Parquet:
    def __init__(self, file: BinaryIO, source: Mapping[str, Any]) -> None:
        self._file = file
        self._metadata = {"tricklab": json.dumps(source)}
        self._writer: Any = None

    def add(self, chunk: Chunk) -> None:
        import pyarrow as pa
        from pyarrow import parquet

        def array(column: Any) -> Any:
            if isinstance(column, tuple):
                codes, names = column
                return pa.DictionaryArray.from_arrays(codes, list(names), mask=codes < 0)
            # Asked for strings outright, Arrow keeps the padding.
            return pa.array(column).cast(pa.string()) if column.dtype.kind == "S" else pa.array(column)

        table = pa.table({name: array(column) for name, column in chunk.items()}, metadata=self._metadata)
        if self._writer is None:
            repeating = [each.name for each in table.schema if each.name != "deal" and each.type != pa.string()]
            self._writer = parquet.ParquetWriter(self._file, table.schema, use_dictionary=repeating)
        self._writer.write_table(table)

    def close(self) -> None:
        writer = self._writer
        self._writer = None
        if writer is not None:
            writer.close()
