"""The sentence at the top of a report, and how its figures are printed."""

import pytest

from comparisons import QUALITY, described, of_quality, tallies
from sumlab.evaluation.evaluator import TASK
from sumlab.methods.position.formula import evaluate
from sumlab.report.first_screen import verdict
from sumlab.report.paper_caption import budget_in_words
from sumlab.report.positions import as_scored
from sumlab.report.sheets.cells import Interval, Number

FIRST = "ranks first on the test set (12 documents), with Quality"


@pytest.mark.parametrize(
    ("figures", "start"),
    [
        ({"lead": 1, "new": 3}, f"new {FIRST} 3.00, and is 2.00 above lead, which is significant"),
        ({"lead": 3, "a": 1, "b": 2}, f"lead {FIRST} 3.00, and is 1.00 above b, which is sign"),
        ({"lead": 3, "a": 3}, "lead and a tie for first on the test set (12 documents), with"),
        ({"lead": 3}, "lead is the only system on the test set (12 documents), with Quality 3.00."),
    ],
)
def test_it_says_who_won_and_how_surely(figures, start):
    results = described(of_quality({name: [value] * 12 for name, value in figures.items()}))
    assert verdict(results, TASK).startswith(start)


def test_it_says_when_the_lead_is_unsure_and_another_system_was_chosen():
    counted = of_quality({"lead": [1] * 12, "new": [2] + [1] * 11})
    counted += of_quality({"lead": [2] * 12, "new": [1] * 12}, "dev")
    said = verdict(described(counted), TASK)
    assert "not significant" in said and "but lead was the choice on the validation split." in said


def test_a_budget_names_the_system_that_exceeds_it():
    results = described(tallies("long", {"quality": [1] * 8, "words": [950] * 8}))
    assert budget_in_words(results, results.table_of(TASK)).endswith("(long averages 950)")


@pytest.mark.parametrize(("scale", "offset"), [(0.25, -0.125), (1, 0), (-2e-7, 0.5)])
def test_the_printed_equation_is_the_one_that_was_scored(scale, offset):
    printed = as_scored({"formula": "1 / i + 2", "scale": scale, "offset": offset})
    assert evaluate(printed, [4], 9)[0] == pytest.approx(scale * 2.25 + offset, rel=1e-9)


def test_no_figure_is_minus_zero():
    texts = QUALITY.shown(-0.001, "+"), Number(-0.01, 1).text, Interval(-0.01, 1, 1).text
    assert texts == ("+0.00", "0.0", "[0.0, 1.0]")
