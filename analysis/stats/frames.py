"""Tidy tables that hold estimates. pandas is slow to import, so that waits until one is made."""

from __future__ import annotations

import sys
from collections.abc import Iterable, Mapping
from math import isnan
from typing import TYPE_CHECKING, Any, TypeGuard, cast

from .estimates import Estimate

if TYPE_CHECKING:
    import pandas as pd

_ENDS = ("", "_low", "_high")


class Rows(list[dict[str, Any]]):
    """A table that has not been made a frame yet."""


def deferred(rows: Iterable[dict[str, Any]]) -> pd.DataFrame:
    """For a field of a result, which makes the frame when that field is first read."""
    return cast("pd.DataFrame", Rows(rows))


def is_frame(value: object) -> TypeGuard[pd.DataFrame]:
    return "pandas" in sys.modules and isinstance(value, sys.modules["pandas"].DataFrame)


def to_frame(rows: Iterable[Mapping[str, Any]]) -> pd.DataFrame:
    """A table in which an estimate `x` takes the columns `x`, `x_low` and `x_high`."""
    import pandas as pd

    return pd.DataFrame([dict(cell for name, value in row.items() for cell in _cells(name, value)) for row in rows])


def rows_of(frame: pd.DataFrame) -> list[dict[str, Any]]:
    """The rows that `frame` was given."""
    estimates = [name for name in frame if f"{name}_low" in frame]
    ends = {f"{name}{end}" for name in estimates for end in _ENDS[1:]}
    return [
        {
            str(name): Estimate(*(row[f"{name}{end}"] for end in _ENDS)) if name in estimates else _or_none(value)
            for name, value in row.items()
            if name not in ends
        }
        for row in frame.to_dict("records")
    ]


def _or_none(value: Any) -> Any:
    """pandas keeps a missing word as NaN."""
    return None if isinstance(value, float) and isnan(value) else value


def _cells(name: str, value: Any) -> Iterable[tuple[str, Any]]:
    return zip((name + end for end in _ENDS), value, strict=True) if isinstance(value, Estimate) else [(name, value)]
