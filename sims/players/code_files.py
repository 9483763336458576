"""A player of one's own as a Python file. Its settings are read here without running it."""

import ast
import keyword
import os
from collections.abc import Mapping, Sequence
from hashlib import sha256
from typing import Any, NamedTuple

from ..errors import InputError, listing, quote
from ..inputs import typed
from ..storage.files import FilePath
from ..storage.text import read_text
from .parameter import Parameter

ENDING = ".py"
MOST_BYTES = 256 << 10
MOST_PARAMETERS = 64
_LARGEST = 1e9
_FORM = 'Write it out as PARAMETERS = {"name": (value, least, most), ...}, with plain numbers.'


class Code(NamedTuple):
    path: str
    text: str
    decisions: tuple[str, ...]  # the functions of it that the engine calls
    parameters: tuple[Parameter, ...]
    game: str | None
    helper: str  # the shipped player who makes the other decisions

    @property
    def digest(self) -> str:
        """Of what it does, whatever its comments and its parameters' values."""
        tree = ast.parse(self.with_values({each.name: 0 for each in self.parameters}))
        return sha256(ast.unparse(tree).encode()).hexdigest()[:12]

    def may_read(self, decision: str, field: str) -> bool:
        """Whether that function names the field of its view, or does anything with the view but name its fields."""
        functions = [each for each in ast.parse(self.text).body if isinstance(each, ast.FunctionDef)]
        for function in (each for each in functions if each.name == decision):
            view = [*function.args.posonlyargs, *function.args.args][0].arg
            nodes = list(ast.walk(function))
            harmless = {each.value for each in nodes if isinstance(each, ast.Attribute) and each.attr != field}
            if any(isinstance(each, ast.Name) and each.id == view and each not in harmless for each in nodes):
                return True
        return False

    def with_values(self, values: Mapping[str, float]) -> str:
        """The text, with nothing changed but the parameters' values."""
        lines = self.text.encode().split(b"\n")  # Python counts columns in bytes
        entries = _settings(ast.parse(self.text)).get("PARAMETERS")
        pairs: list[Any] = [*zip(entries.keys, entries.values, strict=True)] if isinstance(entries, ast.Dict) else []
        for name, entry in reversed(pairs):
            old = entry.elts[0]
            changed = lines[old.lineno - 1][: old.col_offset] + f"{values[name.value]:.15g}".encode()
            lines[old.lineno - 1 : old.end_lineno] = [changed + lines[old.end_lineno - 1][old.end_col_offset :]]
        return b"\n".join(lines).decode()


def holds_code(path: FilePath) -> bool:
    return os.fspath(path).lower().endswith(ENDING)


def read_code(path: FilePath, decisions: Sequence[str]) -> Code:
    """`decisions` are those that the game has."""
    text = read_text(path, MOST_BYTES)
    try:
        tree = ast.parse(text, os.fspath(path))
    except SyntaxError as error:
        raise InputError(f"In {path}, line {error.lineno}: {error.msg}.") from None
    except (RecursionError, MemoryError):
        raise InputError(f"{path} is nested too deeply for Python to read.") from None
    functions = [each.name for each in tree.body if isinstance(each, ast.FunctionDef)]
    if not (made := tuple(name for name in decisions if name in functions)):
        wanted = listing(f"{name}(view, p)" for name in decisions)
        raise InputError(f"{path} makes no decision. Give it a function {wanted}.")
    settings = _settings(tree)
    for name in settings.keys() - (known := {"PARAMETERS", "GAME", "PLAYER"}):
        if name.upper() in known:
            raise InputError(f"In {path}, line {settings[name].lineno}: write {name.upper()}, in capitals.")

    def setting(name: str, read: Any, default: Any) -> Any:
        try:
            return read(settings[name]) if name in settings else default
        except InputError as error:
            raise InputError(f"In {path}, line {settings[name].lineno}: {error}") from None

    return Code(
        os.fspath(path),
        text,
        made,
        setting("PARAMETERS", _parameters, ()),
        setting("GAME", _name, None),
        setting("PLAYER", _name, "heuristic"),
    )


def _settings(tree: ast.Module) -> dict[str, ast.expr]:
    return {
        target.id: each.value
        for each in tree.body
        if isinstance(each, ast.Assign | ast.AnnAssign) and each.value
        for target in (each.targets if isinstance(each, ast.Assign) else [each.target])
        if isinstance(target, ast.Name)
    }


def _name(node: ast.expr) -> str:
    if not (isinstance(node, ast.Constant) and isinstance(node.value, str)):
        raise InputError("Give the name in quotes.")
    return node.value


def _parameters(node: ast.expr) -> tuple[Parameter, ...]:
    try:
        entries = ast.literal_eval(node)
    except (ValueError, TypeError):
        raise InputError(_FORM) from None
    if not isinstance(node, ast.Dict):
        raise InputError(_FORM)
    if len(node.keys) > MOST_PARAMETERS:
        raise InputError(f"There are too many parameters: the limit is {MOST_PARAMETERS}.")
    parameters = tuple(_parameter(name, entry) for name, entry in entries.items())
    if len({typed.slug(each.name) for each in parameters}) < len(node.keys):
        raise InputError("A parameter is given twice. Keep one.")
    return parameters


def _parameter(name: object, entry: object) -> Parameter:
    is_word = isinstance(name, str) and name.isidentifier() and name.isascii() and not name.startswith("_")
    if not (isinstance(name, str) and is_word) or keyword.iskeyword(name) or name.lower() == "weights":
        raise InputError(f"{quote(name)} cannot name a parameter. Use a plain word, such as small_trump.")
    if not (isinstance(entry, tuple | list) and len(entry) in (3, 4)):
        raise InputError(_FORM)
    low, high = (typed.real_number(end, f"each end of {name}'s range", -_LARGEST, _LARGEST) for end in entry[1:3])
    if low >= high:
        raise InputError(f"The range of {name} is empty. {_FORM}")
    meaning = typed.plain_text(entry[3], f"the meaning of {name}") if entry[3:] else ""
    return Parameter(name, typed.real_number(entry[0], f"the value of {name}", low, high), low, high, meaning)
