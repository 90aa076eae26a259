"""Choosing four learned equations on validation documents, with the baselines beside them."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from sumlab.core.errors import CannotWork, InputError
from sumlab.methods.position.algebra import fit_constants, latex, size
from sumlab.methods.position.formula import LEARNED, POWER_LAW, PUBLISHED, check_finite, evaluate
from sumlab.methods.position.table import (
    Credits,
    Points,
    line_fit,
    regression_points,
    sentence_rows,
)

NO_EFFECT = "the toplines show no effect of position"
Equation = dict[str, Any]


def choose_equations(
    candidates: Sequence[str],
    fitted_on: Credits,
    chosen_on: Credits,
    target: str,
    users_formulas: Mapping[str, str],
) -> list[Equation]:
    """Rows of the equations table. `learned1` has the least validation error."""
    if not candidates:
        raise CannotWork(NO_EFFECT)
    training, validation = sentence_rows(fitted_on), sentence_rows(chosen_on)
    power_law = fit_constants("i ** -0.5", regression_points(fitted_on, target)) or "i ** -0.5"
    baselines = {**PUBLISHED, POWER_LAW: power_law, **users_formulas}
    rows = [_measure(f, training, validation) | {"name": name} for name, f in baselines.items()]
    for row in rows:
        if not np.isfinite(row["validation_error"]):
            raise CannotWork(_where_it_fails(row["formula"], [*fitted_on, *chosen_on]))
    measured = [_measure(formula, training, validation) for formula in sorted(set(candidates))]
    measured = [row for row in measured if np.isfinite(row["validation_error"])]
    if not measured:
        raise CannotWork(NO_EFFECT)
    for row in pareto_front(measured):
        row["on_front"] = True
    # Where the front has fewer than four members, the next best equations fill up.
    ranked = sorted(measured, key=lambda row: (not row["on_front"], row["validation_error"]))
    rows += [ranked[rank % len(ranked)] | {"name": name} for rank, name in enumerate(LEARNED)]
    rows += [row | {"name": f"candidate-{k:03}"} for k, row in enumerate(ranked[len(LEARNED) :], 1)]
    return [row | {"latex": latex(row["formula"])} for row in rows]


def pareto_front(equations: Sequence[Equation]) -> list[Equation]:
    """Those with less error than every equation of their size or smaller."""
    front: list[Equation] = []
    for row in sorted(equations, key=lambda row: (row["size"], row["validation_error"])):
        if not front or row["validation_error"] < front[-1]["validation_error"]:
            front.append(row)
    return front


def _where_it_fails(formula: str, credits: Credits) -> str:
    for length in sorted(set(map(len, credits))):
        try:
            check_finite(formula, evaluate(formula, np.arange(1, length + 1), length))
        except InputError as error:
            return str(error)
    return f"the formula '{formula}' is too large to fit"


def _measure(formula: str, training: Points, validation: Points) -> Equation:
    with np.errstate(all="ignore"):
        scale, offset = line_fit(evaluate(formula, training.i, training.n), training)
        rates = scale * evaluate(formula, validation.i, validation.n) + offset
    return {
        "formula": formula,
        "size": size(formula),
        "scale": scale,
        "offset": offset,
        "validation_error": float(np.mean((np.clip(rates, 0, 1) - validation.target) ** 2)),
        "on_front": False,
    }
