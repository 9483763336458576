"""Tables as CSV files that are safe to open in a spreadsheet."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    import pandas as pd


_FORMULA = "=", "+", "-", "@", "\t", "\r"


def as_csv(frame: pd.DataFrame, source: Mapping[str, object]) -> bytes:
    """Every row also gets the columns of `source` that it lacks. Text that would be read as a formula gets a quote."""
    whole = frame.assign(**{name: str(value) for name, value in source.items() if name not in frame})
    for name in whole.select_dtypes(exclude=["number", "bool"]):
        whole[name] = whole[name].map(_as_text)
    text = whole.to_csv(index=False, lineterminator="\n")
    return text.encode("utf-8" if text.isascii() else "utf-8-sig")  # without the mark, Excel misreads accents


def _as_text(cell: object) -> object:
    return f"'{cell}" if isinstance(cell, str) and cell.lstrip(" ").startswith(_FORMULA) else cell
