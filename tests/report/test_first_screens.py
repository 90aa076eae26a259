"""What the pages of `sumlab correlate` and `sumlab check` say first."""

import pytest

from sumlab.report.correlations import best_metrics


@pytest.mark.parametrize(
    ("first", "said"),
    [
        (0.5, "That is not significantly above c, the next best (p = 0.300)."),
        (0.1, "That is not significantly above a (p = 0.300)."),
    ],
)
def test_the_best_metric_has_a_rival_and_a_test(first, said):
    same = {"criterion": "q", "level": "summary", "coefficient": "spearman", "ci_low": None}
    figures = [("a", first, None), ("b", 0.2, 0.01), ("c", 0.4, 0.3)]
    rows = [same | {"metric": name, "value": value, "p": p} for name, value, p in figures]
    assert best_metrics(rows)[0][1].endswith(said)
