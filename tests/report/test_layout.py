"""The layout that all pages share, in a browser."""

import numpy as np

import reports
from samples import write
from sumlab import Measure
from sumlab.report.plots import Plot, ranking_figure, scatter_figure
from sumlab.report.rendering import Switched, page_text
from sumlab.report.sheets import Sheet


def page_of(browser, folder, sheet, plots=()):
    blocks = [Switched("table", [sheet]), Switched("plot", list(plots))]
    text = page_text("web/agreement.html", name="n", findings=[], notes=[], blocks=blocks)
    return reports.open_page(browser, write(folder / "page.html", text))


def test_a_long_name_wraps_before_a_figure_is_hidden(browser, tmp_path):
    name = "BART, abstractive (published)"
    page = page_of(browser, tmp_path, Sheet("s", "", ["System", *"x" * 30], [[name, *[0.5] * 30]]))
    assert page.locator("td").first.bounding_box()["width"] < 160


def test_a_phone_shows_the_whole_ranking_under_its_heading(browser, tmp_path):
    ranked = [{"system": "expected-rouge", "ci_low": 1, "value": 2, "ci_high": 3}]
    plot = Plot("p", "Ranking", "", ranking_figure(ranked, Measure("f", "F"), "", "expected-rouge"))
    page = page_of(browser, tmp_path, Sheet("s", "", ["System"], [["a"]]), [plot])
    page.set_viewport_size({"width": 390, "height": 800})
    assert page.locator(".plot").evaluate("(box) => box.scrollWidth <= box.clientWidth")
    assert page.inner_text("figure:has(.plot) figcaption") == "Ranking"
    reports.check_widths(page)


def test_each_systems_dot_has_its_name():
    scores, ratings, systems = np.array([[1, 3, 7, np.nan], [1, 1, 5, 2], [0, 0, 2, 1]])
    figure = scatter_figure(scores, ratings, systems.astype(int), ["a", "b", "$c"], "x", "y")
    assert [text.get_text() for text in figure.legends[0].texts] == ["1  $c", "2  a"]
    dots = {text.get_text(): text.get_position() for text in figure.axes[0].texts}
    assert dots == {"1": (7, 5), "2": (2, 1)}
