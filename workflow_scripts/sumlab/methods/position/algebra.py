"""Fitting a formula's constants, and simplifying and typesetting it with SymPy."""

import ast
import re
from functools import lru_cache, reduce
from typing import Any

import numpy as np
import sympy
from scipy.optimize import leastsq
from sympy.printing.str import StrPrinter

from sumlab.core.documents import Array
from sumlab.methods.position.formula import evaluate, interpret, parse
from sumlab.methods.position.table import Points, line_fit

DIGITS = 5
_SYMPY_ERRORS = (ValueError, TypeError, ArithmeticError, AttributeError, RecursionError)
_NAMES = {
    "i": sympy.Symbol("i", positive=True),
    "n": sympy.Symbol("n", positive=True),
    "sqrt": sympy.sqrt,
    "log": sympy.log,
    "exp": sympy.exp,
    "abs": sympy.Abs,
    "min": sympy.Min,
    "max": sympy.Max,
}
# Whole numbers are structure, such as a power or the 1 of 1/i; only decimals are fitted.
_DECIMAL = re.compile(r"\d+\.\d*(?:e[-+]?\d+)?|\d+e[-+]?\d+")


class _Printer(StrPrinter):
    def _print_Float(self, number: Any) -> str:
        return repr(float(f"{float(number):.{DIGITS}g}"))

    def _print_Exp1(self, _: Any) -> str:
        return "exp(1)"

    def _print_Abs(self, call: Any) -> str:
        return f"abs({self._print(call.args[0])})"

    def _print_LatticeOp(self, call: Any) -> str:
        name, arguments = type(call).__name__.lower(), sorted(map(self._print, call.args))
        return reduce(lambda first, second: f"{name}({first}, {second})", arguments)


@lru_cache(1024)  # SymPy is slow to build min and max
def to_sympy(formula: str) -> Any:
    return interpret(formula, _NAMES, sympy.S)


def simplify(formula: str) -> str:
    """The shortest of a few rewritings; `sympy.simplify` itself can take minutes."""
    expression = to_sympy(formula)
    forms = (expression, sympy.factor_terms(expression), sympy.expand_mul(expression))
    return _Printer().doprint(min(forms, key=_nodes))


def latex(formula: str) -> str:
    try:
        return sympy.latex(to_sympy(formula))
    except _SYMPY_ERRORS:
        # SymPy cannot print some forms, such as 2 * exp(min(-1, log(n))).
        return rf"\mathtt{{{ast.unparse(parse(formula))}}}"


def size(formula: str) -> int:
    try:
        return _nodes(to_sympy(formula))
    except _SYMPY_ERRORS:
        return sum(isinstance(node, ast.expr) for node in ast.walk(parse(formula)))


def fit_constants(formula: str, points: Points) -> str | None:
    """The formula with a scale, an offset and constants of least squared error, simplified.

    None where it is constant, or not finite and moderate at every position of every length.
    """
    try:
        shape = simplify(formula)
        values = evaluate(shape, points.i, points.n)
        if not np.isfinite(values).all() or np.abs(values).max() > 1e100 or np.ptp(values) == 0:
            return None
        scale, offset = line_fit(values, points)
        fitted = simplify(_refit(f"{scale:e} * ({shape}) + {offset:e}", points))
        return fitted if _is_tame(fitted, points) else None
    except _SYMPY_ERRORS:
        # SymPy has met an infinity or a complex number, or the formula grew too long.
        return None


def _refit(formula: str, points: Points) -> str:
    def residuals(constants: Array) -> Array:
        remaining = iter(constants)
        values = evaluate(
            formula,
            points.i,
            points.n,
            lambda old: next(remaining) if isinstance(old, float) else old,
        )
        errors = np.clip(np.nan_to_num(values - points.target, nan=1e3), -1e3, 1e3)
        # MINPACK wants no fewer residuals than constants.
        return np.append(np.sqrt(points.weight) * errors, np.zeros(len(constants)))

    start = [float(text) for text in _DECIMAL.findall(formula)]
    # Where constants are redundant, SciPy 1.17 reads one number past the Jacobian's end, and its
    # answer varies from call to call. A constant that nothing uses puts zeros there.
    start.append(0.0)
    # MINPACK uses no BLAS. The steps allow for the rounding of `evaluate`.
    found = leastsq(residuals, start, maxfev=60 * (len(start) + 1), epsfcn=1e-12, full_output=True)
    best = iter(found[0])
    return _DECIMAL.sub(lambda _: f"({next(best):.9e})", formula)


def _is_tame(formula: str, points: Points) -> bool:
    """Documents to come may be shorter or longer than those seen."""
    lengths = np.unique(np.geomspace(1, 4 * points.i.max(), 60).astype(int))
    i = np.concatenate([np.arange(1, length + 1) for length in lengths])
    values = evaluate(formula, i, np.repeat(lengths, lengths))
    return bool((np.abs(values) <= 5 * max(1, np.abs(points.target).max())).all())


def _nodes(expression: Any) -> int:
    return sum(1 for _ in sympy.preorder_traversal(expression))
