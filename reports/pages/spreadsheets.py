"""Tables as CSV files that are safe to open in a spreadsheet."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING

from ...sims.storage.text import as_cell

if TYPE_CHECKING:
    import pandas as pd


def as_csv(frame: pd.DataFrame, source: Mapping[str, object]) -> bytes:
    """Every row also gets the columns of `source` that it lacks. Text that would be read as a formula gets a quote."""
    whole = frame.assign(**{name: str(value) for name, value in source.items() if name not in frame})
    for name in whole.select_dtypes(exclude=["number", "bool"]):
        whole[name] = whole[name].map(as_cell)
    text = whole.to_csv(index=False, lineterminator="\n")
    return text.encode("utf-8" if text.isascii() else "utf-8-sig")  # without the mark, Excel misreads accents
