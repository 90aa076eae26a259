"""Symbolic regression of the position table, with gplearn."""

from typing import Any

import numpy as np
from gplearn.fitness import make_fitness
from gplearn.functions import make_function
from gplearn.genetic import SymbolicRegressor

from sumlab.core.documents import Array
from sumlab.core.rounding import dot, exp, log
from sumlab.methods.position.algebra import fit_constants
from sumlab.methods.position.table import Points, line_fit

WORST_ERROR = 1e6
LONGEST_PROGRAM = 22
# gplearn's own sqrt and log take the absolute value; the formula must say so.
_TEMPLATES = {
    "add": "({} + {})",
    "sub": "({} - {})",
    "mul": "({} * {})",
    "div": "({} / {})",
    "inv": "(1 / {})",
    "sqrt": "sqrt(abs({}))",
    "log": "log(abs({}))",
    "min": "min({}, {})",
    "max": "max({}, {})",
    "exp": "exp({})",
}


def absolute_error(target: Array, values: Array, weight: Array) -> float:
    """After the best scale and offset, so that evolution need only find the shape."""
    with np.errstate(all="ignore"):
        scale, offset = line_fit(values, Points(values, values, target, weight))
        error = dot(weight, np.abs(scale * values + offset - target)) / weight.sum()
    return float(error) if np.isfinite(error) else WORST_ERROR


def evolve(points: Points, seed: int, population: int, generations: int) -> list[str]:
    """The best formula of each size, with fitted constants and simplified."""
    if len(points.i) < 2 or np.ptp(points.target) == 0:
        return []
    # In units of the target's mean, so that one parsimony coefficient suits any table.
    target = points.target / max(np.average(points.target, weights=points.weight), 1e-12)
    own = {"log": _log, "exp": _exp}
    regressor = SymbolicRegressor(
        population_size=population,
        generations=generations,
        tournament_size=7,
        const_range=(-10, 10),
        init_depth=(1, 4),
        function_set=[
            make_function(function=own[name], name=name, arity=1, wrap=False)
            if name in own
            else name
            for name in _TEMPLATES
        ],
        metric=make_fitness(function=absolute_error, greater_is_better=False, wrap=False),
        parsimony_coefficient=0.001,
        p_crossover=0.6,
        p_subtree_mutation=0.15,
        p_hoist_mutation=0.05,
        p_point_mutation=0.15,
        p_point_replace=0.2,
        random_state=seed,
    )
    with np.errstate(all="ignore"):
        regressor.fit(np.column_stack([points.i, points.n]).astype(float), target, points.weight)
    programs = [p for generation in regressor._programs for p in generation or () if p is not None]
    best: dict[int, Any] = {}
    for program in sorted(programs, key=lambda program: program.raw_fitness_):
        if program.length_ <= LONGEST_PROGRAM and program.raw_fitness_ < WORST_ERROR:
            best.setdefault(program.length_, program)
    fitted = (fit_constants(program_formula(p.program), points) for p in best.values())
    return sorted({formula for formula in fitted if formula})


def program_formula(program: list[Any]) -> str:
    """From gplearn's prefix list. From here on, the formula itself is the model."""
    stack: list[str] = []
    for node in reversed(program):
        if isinstance(node, int):
            stack.append("in"[node])
        elif isinstance(node, float):
            stack.append(f"({node:.4g})")
        else:
            stack.append(_TEMPLATES[node.name].format(*(stack.pop() for _ in range(node.arity))))
    return stack[0]


def _exp(values: Array) -> Array:
    return exp(values)


def _log(values: Array) -> Array:
    """As gplearn's own, but the same on every processor."""
    is_defined = np.abs(values) > 0.001
    return log(np.where(is_defined, np.abs(values), 1))
