"""Have each `return` of a decision say what kind of answer it is.

Numba gives a function one type for all its returns, so a whole bid in one branch would become an estimate if another
branch had a float. Each is therefore wrapped where it stands, and all are then a value and its kind.
"""

import ast
from collections.abc import Callable
from typing import Any

import numba
from numba import types
from numba.extending import overload

from ..players.code_files import Code
from .view import A_CARD, CARD, ESTIMATE, NO_ANSWER, WHOLE_NUMBER

CHOOSES_A_CARD = "play", "discard"


def _card_answer(answer: Any) -> None:
    """Only compiled code calls it, in the form that suits the answer's type."""


def _number_answer(answer: Any) -> None:
    """Likewise."""


@overload(_card_answer)
def _of_a_card(answer: Any) -> Any:
    def card(answer: Any) -> Any:
        return (0.0, NO_ANSWER) if answer is None else (answer.code + 0.0, A_CARD)

    if isinstance(answer, types.NoneType):
        return _nothing
    return card if _unwrapped(answer) == numba.from_dtype(CARD) else None


@overload(_number_answer)
def _of_a_number(answer: Any) -> Any:
    kind = ESTIMATE if isinstance(_unwrapped(answer), types.Float) else WHOLE_NUMBER

    def number(answer: Any) -> Any:
        return (0.0, NO_ANSWER) if answer is None else (answer + 0.0, kind)

    if isinstance(answer, types.NoneType):
        return _nothing
    return number if isinstance(_unwrapped(answer), types.Integer | types.Boolean | types.Float) else None


def _nothing(answer: Any) -> Any:
    return 0.0, NO_ANSWER


def _unwrapped(kind: Any) -> Any:
    return kind.type if isinstance(kind, types.Optional) else kind


def wrapper_of(decision: str) -> Callable[[Any], None]:
    return _card_answer if decision in CHOOSES_A_CARD else _number_answer


class _Wrapping(ast.NodeTransformer):
    def __init__(self, wrapper: str) -> None:
        self._wrapper = wrapper

    def visit_FunctionDef(self, node: ast.FunctionDef) -> ast.AST:
        return node  # one within the decision has returns of its own

    def visit_Return(self, node: ast.Return) -> ast.AST:
        return ast.copy_location(ast.Return(self._wrapped(node.value or ast.Constant(None))), node)

    def _wrapped(self, value: ast.expr) -> ast.expr:
        if isinstance(value, ast.IfExp):
            return ast.IfExp(value.test, self._wrapped(value.body), self._wrapped(value.orelse))
        return ast.Call(ast.Name(self._wrapper, ast.Load()), [value], [])


def answering(code: Code, decision: str, names: dict[str, Any]) -> Any:
    """The file's function of that name, with its lines as they were. `names` are what it may refer to."""
    tree = ast.parse(code.text)
    function = [each for each in tree.body if isinstance(each, ast.FunctionDef) and each.name == decision][-1]
    wrapper = wrapper_of(decision)
    function.decorator_list = []
    function.body.append(ast.copy_location(ast.Return(None), function.body[-1]))
    _Wrapping(wrapper.__name__).generic_visit(function)
    own = names | {wrapper.__name__: wrapper}
    exec(compile(ast.fix_missing_locations(ast.Module([function], [])), code.path, "exec"), own)
    return own[decision]
