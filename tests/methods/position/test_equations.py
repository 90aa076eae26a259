import math

import numpy as np
import pytest
from gplearn.functions import _function_map
from hypothesis import given
from hypothesis import strategies as st

from sumlab import InputError
from sumlab.methods.position import algebra, regression
from sumlab.methods.position.choice import choose_equations, pareto_front
from sumlab.methods.position.formula import PUBLISHED, check, evaluate
from sumlab.methods.position.table import Points, position_table, regression_points


def elsewhere(formula, i, n):
    """Plain Python, which shares nothing with our evaluator."""
    return eval(formula, {"i": i, "n": n, "sqrt": math.sqrt, "log": math.log, "exp": math.exp})


def test_the_published_equations():
    values = {
        name: evaluate(formula, np.array([1, 4]), 5).tolist() for name, formula in PUBLISHED.items()
    }
    assert values == {
        "eq1": [1, 0.4],
        "eq2": [1, 0.25],
        "eq3": [1, 0.125],
        "eq4": [1, 0.5],
        "eq5": [4.25, 2.375],
    }


@pytest.mark.parametrize(
    "formula", ["__import__('os')", "i.real", "x + 1", "sqrt(i, n)", "1 +", "'a'", "i" * 600]
)
def test_anything_but_arithmetic_is_refused(formula):
    with pytest.raises(InputError, match="formula"):
        check(formula)


def test_a_huge_power_is_infinite_rather_than_slow():
    assert evaluate("9^9^9^9", np.array([1]), 1).tolist() == [math.inf]


def test_the_rate_allows_for_short_documents_and_the_frequency_does_not():
    table = position_table([[1, 0], [0.5, 0.5, 1]])
    assert table["rate"].tolist() == [0.75, 0.25, 1]
    assert table["frequency"].tolist() == [0.5, 0.5 / 3, 1 / 3]


def test_a_program_that_is_not_finite_gets_the_worst_fitness():
    i = np.arange(1.0, 801)
    with np.errstate(all="ignore"):
        values = np.exp(i) - np.exp(i)
    assert regression.absolute_error(1 / i, values, np.ones(800)) == regression.WORST_ERROR
    points = Points(i, np.full(800, 800), 1 / i, np.ones(800))
    assert algebra.fit_constants("exp(i) - exp(i)", points) is None
    formulas = regression.evolve(points, 1, 100, 2)
    assert formulas and all(np.isfinite(evaluate(formula, i, 800)).all() for formula in formulas)


def test_a_protected_root_is_printed_as_it_is_computed():
    root, minus = _function_map["sqrt"], _function_map["sub"]
    formula = algebra.simplify(regression.program_formula([root, minus, 0, 5.0]))
    assert (
        elsewhere(formula, 1, 9)
        == evaluate(formula, np.array([1]), 9)[0]
        == root(np.array([-4.0]))[0]
        == 2
    )


@given(
    st.sampled_from(["min(i, max(n / 3, 2.5)) / i", "log(abs(i - 0.5)) * exp(1)", "-(i) ** -0.5"]),
    st.integers(1, 50),
)
def test_simplifying_keeps_the_value(formula, i):
    assert elsewhere(algebra.simplify(formula), i, 60) == pytest.approx(elsewhere(formula, i, 60))


def test_a_planted_formula_is_recovered_from_noisy_data():
    rng, planted = np.random.default_rng(0), "0.6 / i + 0.3 * i / n"
    rates = [evaluate(planted, np.arange(1, n + 1), n) for n in np.repeat([10, 20, 40, 60], 300)]
    credits = [(rng.random(len(rate)) < rate).astype(float).tolist() for rate in rates]
    training, validation = credits[::2], credits[1::2]
    points = regression_points(training, "rate")
    candidates = [
        formula for seed in (1, 2, 3) for formula in regression.evolve(points, seed, 400, 10)
    ]
    rows = {
        row["name"]: row for row in choose_equations(candidates, training, validation, "rate", {})
    }
    i = np.arange(1, 31)  # a length that no document had
    assert (
        np.abs(evaluate(rows["learned1"]["formula"], i, 30) - evaluate(planted, i, 30)).mean()
        < 0.015
    )
    assert all(
        rows["learned1"]["validation_error"] < rows[name]["validation_error"]
        for name in [*PUBLISHED, "power"]
    )


def test_the_pareto_front():
    rows = [
        {"size": size, "validation_error": error}
        for size, error in [(3, 5), (3, 4), (5, 4), (7, 1), (9, 2)]
    ]
    assert pareto_front(rows) == [rows[1], rows[3]]


def test_a_formula_that_sympy_cannot_typeset_is_shown_as_text():
    credits = [[1, 0.5, 0, 0], [1, 0, 0]]
    own = {"mine": "2*exp(min(-1, log(n))) + i^-1  # 100%"}
    rows = choose_equations(["1 / i"], credits, credits, "rate", own)
    (mine,) = (row for row in rows if row["name"] == "mine")
    assert mine["latex"] == r"\mathtt{2 * exp(min(-1, log(n))) + i ** (-1)}"


@pytest.mark.parametrize("seed", range(5))
def test_redundant_constants_are_fitted_alike_whatever_the_memory_holds(seed):
    rng, found = np.random.default_rng(seed), set()
    lengths = rng.integers(8, 14, 60)
    credits = [1.0 * (rng.random(n) < 0.6 / np.arange(1, n + 1)) for n in lengths]
    points = regression_points(credits, "rate")
    for _ in range(8):
        litter = [1000 * rng.normal(size=size) for size in range(20, 400)]
        del litter
        found.add(algebra._refit("-2.5 * (exp(min(-0.5, log(n))) + 1/(1/i - 4.1)) + 0.7", points))
    assert len(found) == 1
