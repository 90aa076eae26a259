"""Choosing four learned equations on validation documents, with the baselines beside them."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from sumlab.core.errors import InputError
from sumlab.position.algebra import fit_constants, latex, size
from sumlab.position.folds import Fold
from sumlab.position.formula import LEARNED, POWER_LAW, PUBLISHED, evaluate
from sumlab.position.table import Points, line_fit, regression_points, sentence_rows

Equation = dict[str, Any]


def choose_equations(
    candidates: Sequence[str], fold: Fold, target: str, users_formulas: Mapping[str, str]
) -> list[Equation]:
    """Rows of the equations table. `learned1` has the least validation error."""
    training, validation = sentence_rows(fold.training), sentence_rows(fold.validation)
    power_law = fit_constants("i ** -0.5", regression_points(fold.training, target)) or "i ** -0.5"
    baselines = {**PUBLISHED, POWER_LAW: power_law, **users_formulas}
    rows = [_measure(f, training, validation) | {"name": name} for name, f in baselines.items()]
    for row in rows:
        if not np.isfinite(row["validation_error"]):
            raise InputError(f"the formula '{row['formula']}' is not finite at every position")
    measured = [_measure(formula, training, validation) for formula in sorted(set(candidates))]
    measured = [row for row in measured if np.isfinite(row["validation_error"])]
    if not measured:
        raise InputError("no equation could be learned: the toplines show no effect of position")
    for row in pareto_front(measured):
        row["on_front"] = True
    # Where the front has fewer than four members, the next best equations fill up.
    ranked = sorted(measured, key=lambda row: (not row["on_front"], row["validation_error"]))
    rows += [ranked[rank % len(ranked)] | {"name": name} for rank, name in enumerate(LEARNED)]
    rows += [row | {"name": f"candidate-{k:03}"} for k, row in enumerate(ranked[len(LEARNED) :], 1)]
    return [row | {"fold": fold.number, "latex": latex(row["formula"])} for row in rows]


def pareto_front(equations: Sequence[Equation]) -> list[Equation]:
    """Those with less error than every equation of their size or smaller."""
    front: list[Equation] = []
    for row in sorted(equations, key=lambda row: (row["size"], row["validation_error"])):
        if not front or row["validation_error"] < front[-1]["validation_error"]:
            front.append(row)
    return front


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
