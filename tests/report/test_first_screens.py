"""What the pages of `sumlab correlate` and `sumlab check` say first."""

import pytest

import reports
from samples import write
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


def test_a_correlation_that_rounds_to_zero_has_no_sign():
    same = {"criterion": "q", "level": "summary", "coefficient": "spearman", "ci_low": None}
    figures = [("a", 0.5), ("words", -0.0002)]
    rows = [same | {"metric": name, "value": value, "p": None} for name, value in figures]
    assert best_metrics(rows)[0][1].endswith("Length alone gives 0.000.")


def test_a_phone_shows_the_least_supported_sentence_at_once(browser, tmp_path, sumlab_command):
    text = "The dam broke in May. " * 30
    files = write(tmp_path / "s.txt", text), write(tmp_path / "t.txt", f"{text}Zebras sing.")
    sumlab_command("check", *files, "--html", tmp_path / "p.html")
    page = reports.open_page(browser, tmp_path / "p.html")
    page.set_viewport_size({"width": 390, "height": 700})
    assert page.inner_text("#verdict q") == "Zebras sing."
    with page.expect_navigation():
        page.locator("#verdict a").press("Enter")
    assert 0 <= page.locator("[aria-expanded=true]").bounding_box()["y"] < 700
