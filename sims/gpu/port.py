"""Compile the engine's own functions for a GPU: the same code, with some of the names in it standing for others."""

import dis
from collections.abc import Mapping
from types import FunctionType, ModuleType
from typing import Any

from numba.cuda.extending import register_jitable

_OURS = __name__.rsplit(".", 2)[0]


class Port:
    def __init__(self, substitutes: Mapping[Any, Any]) -> None:
        """A substitute takes the place of a function, or of a constant that is given by its name."""
        self._substitutes = substitutes
        self._ported: dict[Any, Any] = {}

    def __call__(self, value: Any) -> Any:
        if not callable(value) and not isinstance(value, ModuleType):
            return value
        if value not in self._ported:
            self._ported[value] = self._port(self._substitutes.get(value, value))
        return self._ported[value]

    def copy_of(self, function: Any) -> FunctionType:
        """The function, with all that it refers to ported."""
        known = function.__globals__
        names = [each.argval for each in dis.get_instructions(function) if each.opname == "LOAD_GLOBAL"]
        scope = {name: self._substitutes.get(name, self(known[name])) for name in names if name in known}
        cells = [type(cell)(self(cell.cell_contents)) for cell in function.__closure__ or ()]
        return FunctionType(function.__code__, scope | {"__name__": function.__module__}, closure=tuple(cells))

    def _port(self, value: Any) -> Any:
        value = getattr(value, "py_func", value)
        if isinstance(value, FunctionType) and value.__module__.startswith(_OURS):
            return register_jitable(forceinline=True)(self.copy_of(value))
        if isinstance(value, ModuleType) and value.__name__.startswith(_OURS):
            module = ModuleType(value.__name__)
            vars(module)["__getattr__"] = lambda name: self(getattr(value, name))
            return module
        return value
