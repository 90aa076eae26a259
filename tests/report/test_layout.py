"""The layout that all pages share, in a browser."""

import reports
from samples import write
from sumlab.report.rendering import Switched, page_text
from sumlab.sheets import Sheet


def page_of(browser, folder, sheet, plots=()):
    blocks = [Switched("table", [sheet]), Switched("plot", list(plots))]
    text = page_text("web/agreement.html", name="n", findings=[], notes=[], blocks=blocks)
    return reports.open_page(browser, write(folder / "page.html", text))


def test_a_long_name_wraps_before_a_figure_is_hidden(browser, tmp_path):
    name = "BART, abstractive (published)"
    page = page_of(browser, tmp_path, Sheet("s", "", ["System", *"x" * 30], [[name, *[0.5] * 30]]))
    assert page.locator("td").first.bounding_box()["width"] < 160
