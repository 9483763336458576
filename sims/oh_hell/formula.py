"""Scoring formulas: arithmetic over a few named numbers, computed exactly and never executed.

Python's parser builds the tree. Only the node types listed here are accepted, and each becomes a small closure.
"""

import ast
import operator
import re
import warnings
from collections.abc import Callable, Mapping
from fractions import Fraction
from functools import lru_cache
from typing import Any

from ..errors import InputError, quote
from ..inputs.typed import plain_text

MOST_CHARACTERS = 300
MOST_NESTING = 40
MOST_EXPONENT = 64
MOST_BITS = 256

VARIABLES = {
    "b": "the bid",
    "t": "the tricks taken",
    "d": "the difference between them",
    "h": "the cards in each hand",
    "n": "the players",
    "H": "the largest hand of the schedule",
}

Formula = Callable[[Mapping[str, int]], Fraction]


def _power(base: Fraction, exponent: Fraction) -> Fraction:
    if exponent.denominator != 1 or abs(exponent) > MOST_EXPONENT:
        raise ArithmeticError(f"has a power that is not a whole number up to {MOST_EXPONENT}")
    return base ** int(exponent)


_OPERATORS: dict[type, Callable[..., Any]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.MatMult: operator.mul,  # stands for a product with no sign
    ast.Div: operator.truediv,
    ast.FloorDiv: operator.floordiv,
    ast.Mod: operator.mod,
    ast.Pow: _power,
    ast.USub: operator.neg,
    ast.UAdd: operator.pos,
    ast.Eq: operator.eq,
    ast.NotEq: operator.ne,
    ast.Lt: operator.lt,
    ast.LtE: operator.le,
    ast.Gt: operator.gt,
    ast.GtE: operator.ge,
    ast.And: lambda *tests: all(tests),
    ast.Or: lambda *tests: any(tests),
}
_RAISED = "⁰¹²³⁴⁵⁶⁷⁸⁹"
_SIGNS = {"^": "**", "×": "*", "·": "*", "÷": "/", "≥": ">=", "≤": "<=", "≠": "!="}
_HELP = f"Use numbers, {', '.join(VARIABLES)}, + - * / // % ^, min, max, abs and `x if b >= 10 else y`."


@lru_cache(maxsize=256)
def parse(text: str) -> Formula:
    """The function that a formula describes. It raises ArithmeticError where it has no modest value."""
    if len(text) > MOST_CHARACTERS:
        raise InputError(f"The formula {quote(text)} is too long: the limit is {MOST_CHARACTERS} characters.")
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # the parser warns about some texts that are refused just below
            tree = ast.parse(source := _as_python(text), mode="eval")
        _check_products(tree, source)
        return _compile(tree.body, depth=0)
    except (SyntaxError, MemoryError, RecursionError):
        problem = "is not arithmetic"
    except ValueError as error:
        problem = str(error)
    raise InputError(f"The formula {quote(text)} {problem}. {_HELP}")


def mentions(text: str, variable: str) -> bool:
    return re.search(rf"\b{variable}\b", _as_python(text)) is not None


def _as_python(text: str) -> str:
    """Spell out the signs and the unwritten products of `5 - 15d`, `b²` and `d(d + 1)`."""
    text = re.sub(f"[{_RAISED}]+", lambda run: f"**({run[0].translate(str.maketrans(_RAISED, '0123456789'))})", text)
    text = " ".join(plain_text(text.translate(str.maketrans(_SIGNS)), "a formula").split())
    # To Python, 0b10 and 0xb are numbers.
    if not re.fullmatch(r"[0-9A-Za-z+\-*/%().,<>=! ]*", text) or re.search(r"0([xXB]|[oO][0-9]|b[0-9])", text):
        raise SyntaxError
    name = f"[{''.join(VARIABLES)}]"
    return re.sub(rf"((?<![A-Za-z]){name}|[0-9)]) ?(?={name}(?![A-Za-z0-9])|\(|(?:min|max|abs)\b)", r"\1@", text)


def _check_products(tree: ast.AST, source: str) -> None:
    """People read `1/2b` and `2^2b` in two ways."""
    divisions = (
        node
        for node in ast.walk(tree)
        if isinstance(node, ast.BinOp) and type(node.op) in (ast.Div, ast.FloorDiv, ast.Mod)
    )
    if re.search(r"\*\*[-+ ]*[\w.]+@", source) or any(source[each.end_col_offset :][:1] == "@" for each in divisions):
        raise ValueError("is ambiguous where a product follows a division or a power: add brackets or a *")


def _compile(node: ast.expr, depth: int) -> Formula:
    if depth > MOST_NESTING:
        raise ValueError(f"is nested more than {MOST_NESTING} deep")

    def applied(function: Callable[..., Any], *operands: ast.expr) -> Formula:
        parts = [_compile(operand, depth + 1) for operand in operands]
        return lambda values: _modest(Fraction(function(*[part(values) for part in parts])))

    match node:
        case ast.Constant(value=int() | float() as number) if not isinstance(number, bool):
            if not abs(number) < 2**64:
                raise ValueError("holds a number that is too large")
            constant = Fraction(str(number))
            return lambda values: constant
        case ast.Name(id=name):
            if name not in VARIABLES:
                raise ValueError(f"is not arithmetic: {quote(name)} is not a known number")
            return lambda values: Fraction(values[name])
        case ast.BinOp(left, op, right) if type(op) in _OPERATORS:
            return applied(_OPERATORS[type(op)], left, right)
        case ast.UnaryOp(op, operand) if type(op) in _OPERATORS:
            return applied(_OPERATORS[type(op)], operand)
        case ast.BoolOp(op, operands):
            return applied(_OPERATORS[type(op)], *operands)
        case ast.Compare(left, ops, rest) if all(type(op) in _OPERATORS for op in ops):
            tests = [_OPERATORS[type(op)] for op in ops]
            return applied(lambda *sides: all(map(operator.call, tests, sides, sides[1:])), left, *rest)
        case ast.Call(ast.Name(id="abs"), [operand], []):
            return applied(abs, operand)
        case ast.Call(ast.Name(id="min" | "max" as name), [_, _, *_] as operands, []):
            return applied(min if name == "min" else max, *operands)
        case ast.IfExp(test, body, orelse):
            holds, yes, no = (_compile(part, depth + 1) for part in (test, body, orelse))
            return lambda values: yes(values) if holds(values) else no(values)
    raise ValueError("is not arithmetic")


def _modest(number: Fraction) -> Fraction:
    if max(number.numerator.bit_length(), number.denominator.bit_length()) > MOST_BITS:
        raise ArithmeticError("grows too large")
    return number
