"""What every report must do, in a real browser and in LaTeX. Each kind of study calls these."""

import csv
import re
import shutil
import subprocess

import pytest

from samples import write

PHONE, DESKTOP = 360, 1200
# On the screen, with nothing over it.
IS_SEEN = """(part) => [...part.getClientRects()].some((box) =>
    part.contains(document.elementFromPoint(box.x + box.width / 2, box.y + box.height / 2)))"""


def open_page(browser, path):
    page = browser.new_page(viewport={"width": DESKTOP, "height": 800}, offline=True)
    page.errors = []
    page.on("pageerror", lambda error: page.errors.append(error))
    page.on("requestfailed", lambda request: page.errors.append(request.url))
    page.goto(path.as_uri())
    return page


def check_widths(page):
    """Nothing scrolls sideways but a table, and a row's name stays in view."""
    page.evaluate("document.querySelectorAll('details').forEach((each) => (each.open = true))")
    for width in (PHONE, 390, DESKTOP):
        page.set_viewport_size({"width": width, "height": 800})
        assert page.evaluate("document.documentElement.scrollWidth") <= width
        for text in page.locator("dd:visible").all()[:3]:
            assert text.bounding_box()["width"] > 0.8 * PHONE
        for table in page.locator(".scroll:has(table):visible").all()[:3]:
            table.evaluate("(box) => (box.scrollLeft = box.scrollWidth)")
            name = table.locator("tbody tr:visible td").first.bounding_box()
            assert name["x"] >= table.bounding_box()["x"] - 1
        for plot in page.locator(".plot img:visible").all()[:2]:
            wanted = plot.evaluate("(p) => p.naturalWidth") * (1 if width == DESKTOP else 0.75)
            assert plot.bounding_box()["width"] > wanted - 1  # naturalWidth is in whole pixels
    assert not page.errors


def go_back(page):
    """Playwright's own waits for a load that Firefox does not always announce."""
    address = page.evaluate("location.href")
    page.evaluate("setTimeout(() => history.back())")  # this call must end before its page does
    has_arrived = "(old) => location.href !== old && document.readyState === 'complete'"
    page.wait_for_function(has_arrived, arg=address)


def check_back_and_reload(page, link, shown):
    """`shown` reads off the page what the user has chosen, and what is displayed for it."""
    before = shown()
    page.locator(link).first.click()
    page.wait_for_url(lambda url: "?" not in url)
    go_back(page)
    assert shown() == before
    page.reload()
    assert shown() == before and not page.errors


def press_down_in(page, menu):
    """Changes a menu with the keyboard alone, which then keeps the focus."""
    before = page.input_value(menu)
    page.focus(menu)
    page.keyboard.press("Tab")
    page.keyboard.press("Shift+Tab")
    page.keyboard.press("ArrowDown")
    assert page.input_value(menu) != before
    assert page.evaluate("'#' + document.activeElement.id") == menu


def check_explorer(page, summaries):
    """`summaries` is the study's table of them."""
    stored = {}
    for row in summaries:
        stored.setdefault((row["document_id"], row["system"]), row)

    def shown():
        name, systems = page.input_value("#document"), {}
        for slot in "AB":
            systems[slot] = page.input_value(f"#{slot}")
            row = stored[name, systems[slot]]
            assert page.text_content(f"#{slot}-summary") == row["text"]
            marked = page.locator(f"#paper [data-slots*={slot}]").all_text_contents()
            # The last sentence may be cut at the budget.
            assert "\n".join(marked).startswith(row["text"])
            assert len(marked) == len(row["sentences"])
        return name, systems

    # In the study's language, whatever the page's own is.
    assert page.locator("#document[lang], #paper[lang], #A-summary[lang]").count() == 3
    if page.is_visible("#seed"):
        page.select_option("#seed", index=0)
    first = shown()
    press_down_in(page, "#document")
    page.select_option("#A", "lead")
    page.select_option("#B", first[1]["A"])
    chosen = shown()
    assert chosen[0] != first[0]
    press_down_in(page, "#B")
    go_back(page)
    assert shown() == chosen
    check_back_and_reload(page, "a[href$='.svg']:visible", shown)


def check_document_scores(page, study):
    """The keyboard sorts the table, and opens its first document in the explorer."""
    path = study / "report/tables/documents-summarization.csv"
    with path.open(encoding="utf-8-sig") as file:
        rows = list(csv.DictReader(file))
    system, rival = page.input_value("#system"), page.input_value("#rival")
    differences = [100 * (float(row[system]) - float(row[rival])) for row in rows]
    top = page.locator("#document-scores tbody tr").first
    assert float(top.locator("td").last.inner_text()) == pytest.approx(min(differences), abs=0.07)
    page.focus("#sort-difference")
    page.keyboard.press("Enter")
    assert float(top.locator("td").last.inner_text()) == pytest.approx(max(differences), abs=0.07)
    page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    opened = [page.input_value(f"#{menu}") for menu in ("document", "A", "B")]
    assert opened == [top.locator("a").inner_text(), system, rival]
    other = page.locator("#document-scores tbody a").nth(1)
    tab = page.context.browser.new_page()
    tab.goto(other.get_attribute("href"))
    assert tab.input_value("#document") == other.inner_text()


# Makes LaTeX print each table's own width, and the room that it has.
MEASURING = r"""\let\shrink\resizebox
\renewcommand\resizebox[3]{\sbox0{#3}\typeout{\the\wd0 : in \the\linewidth}\shrink{#1}{#2}{#3}}"""


def check_tables_fit(texts, folder, columns="onecolumn", least_scale=0.9):
    if not shutil.which("pdflatex"):
        pytest.skip("needs pdflatex")
    body = "\n\\clearpage\n".join(texts)
    head = rf"\documentclass[{columns}]{{article}}\usepackage{{booktabs,graphicx}}{MEASURING}"
    write(folder / "all.tex", f"{head}\n\\begin{{document}}\n{body}\n\\end{{document}}")
    command = ["pdflatex", "-halt-on-error", "-interaction=nonstopmode", "all.tex"]
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True, errors="replace")
    assert done.returncode == 0, done.stdout[-2000:]
    assert not re.findall("Overfull.*|Float too large.*", done.stdout)
    sizes = re.findall(r"([\d.]+)pt: in ([\d.]+)pt", done.stdout)
    assert min(float(room) / float(width) for width, room in sizes) >= least_scale


def latex_tables(study):
    return [path.read_text() for path in sorted(study.glob("report/**/*.tex"))]
