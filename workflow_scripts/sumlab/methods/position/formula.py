"""Formulas in the position `i` (from 1) and the length `n`, evaluated without `eval`.

Published, learned and users' equations all take this one form.
"""

import ast
import math
import operator
from collections.abc import Callable, Mapping, Sequence
from functools import lru_cache
from importlib.util import find_spec
from typing import Any

from sumlab.core.counts import Measure
from sumlab.core.documents import Array
from sumlab.core.errors import InputError

PUBLISHED = {
    "eq1": "(n - i + 1) / n",
    "eq2": "1 / i",
    "eq3": "0.5 ** (i - 1)",
    "eq4": "sqrt(1 / i)",
    "eq5": "-0.625 * (i - (1 + (n - 1) / 2)) + (1 + (n - 1) / 2)",
}
POWER_LAW = "power"
LEARNED = ("learned1", "learned2", "learned3", "learned4")

# How well an equation predicts the toplines. The first ranks them.
ERRORS = (
    Measure("squared_error", "Squared error", lower_is_better=True, digits=4),
    Measure("absolute_error", "Absolute error", lower_is_better=True, digits=4),
)

MAX_CHARACTERS = 500
FUNCTIONS = {"sqrt": 1, "log": 1, "exp": 1, "abs": 1, "min": 2, "max": 2}
_OPERATORS: dict[type, Callable[..., Any]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
    ast.USub: operator.neg,
    ast.UAdd: operator.pos,
}


@lru_cache(256)  # fitting a formula's constants computes it hundreds of times
def parse(formula: str) -> ast.expr:
    return ast.parse(formula.strip().replace("^", "**"), mode="eval").body


def interpret(formula: str, names: Mapping[str, Any], number: Callable[[float], Any]) -> Any:
    """Compute a formula, with `names` for variables and functions and `number` for constants."""

    def walk(node: ast.AST) -> Any:
        match node:
            case ast.Constant(value=int() | float() as constant):
                return number(constant)
            case ast.Name(id=name) if name in ("i", "n"):
                return names[name]
            case ast.BinOp(op=ast.Pow()):
                return names.get("**", operator.pow)(walk(node.left), walk(node.right))
            case ast.BinOp(op=op) if type(op) in _OPERATORS:
                return _OPERATORS[type(op)](walk(node.left), walk(node.right))
            case ast.UnaryOp(op=op) if type(op) in _OPERATORS:
                return _OPERATORS[type(op)](walk(node.operand))
            case ast.Call(ast.Name(id=name), args, []) if FUNCTIONS.get(name) == len(args):
                return names[name](*map(walk, args))
        raise InputError(
            f"the formula '{formula}' holds '{ast.unparse(node)}'; use only numbers, i, n, "
            f"+ - * / ^ and {', '.join(FUNCTIONS)}"
        )

    if len(formula) > MAX_CHARACTERS:
        raise InputError(f"a formula may have {MAX_CHARACTERS} characters, not {len(formula)}")
    try:
        return walk(parse(formula))
    except (SyntaxError, OverflowError) as error:
        raise InputError(f"the formula '{formula}' cannot be read: {error.args[0]}") from error


def check(formula: str) -> str:
    """Refuse a formula that cannot be read or that fits no document. A sound one loads no NumPy."""
    nan = float("nan")  # it passes through every operation quietly
    interpret(
        formula, {"i": nan, "n": nan} | dict.fromkeys(FUNCTIONS, lambda *_: nan), lambda _: nan
    )
    by_length = [[_value_at(formula, i, n) for i in range(1, n + 1)] for n in (10, 11, 100)]
    if not any(all(map(math.isfinite, values)) for values in by_length):
        check_finite(formula, by_length[0])
    return formula


def check_finite(formula: str, values: "Sequence[float] | Array") -> None:
    """`values` are those at each position of one document."""
    for position, value in enumerate(values, 1):
        if not math.isfinite(value):
            raise InputError(
                f"the formula '{formula}' has no finite value at position i = {position} "
                f"of n = {len(values)}"
            )


def _value_at(formula: str, i: int, n: int) -> float:
    """Python stops at a step like 1 / 0, from which NumPy may still reach a finite value."""
    names = {"i": float(i), "n": float(n), "abs": abs, "min": min, "max": max}
    names |= {"sqrt": math.sqrt, "log": math.log, "exp": math.exp}
    try:
        return float(interpret(formula, names, float))
    except (ArithmeticError, ValueError, TypeError):
        return float(evaluate(formula, [i], n)[0]) if find_spec("numpy") else math.nan


def evaluate(
    formula: str, i: "Array | list[int]", n: "Array | int", number: Callable[[float], Any] = float
) -> Array:
    import numpy as np

    from sumlab.core.rounding import exp, log, power

    names = {"i": np.asarray(i, float), "n": np.asarray(n, float), "min": np.minimum, "**": power}
    names |= {"max": np.maximum, "sqrt": np.sqrt, "log": log, "exp": exp, "abs": np.abs}
    with np.errstate(all="ignore"):
        return interpret(formula, names, lambda value: np.float64(number(value))) + np.zeros(len(i))
