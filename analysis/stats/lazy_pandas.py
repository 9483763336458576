"""Stands for pandas in the annotations of results, which `typing.get_type_hints` must be able to read.

pandas is slow to import, so that waits until a name is asked for.
"""

from importlib import import_module
from typing import TYPE_CHECKING

__all__ = ["DataFrame"]

if TYPE_CHECKING:
    from pandas import DataFrame
else:

    def __getattr__(name: str) -> object:
        if name not in __all__:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module("pandas"), name)
