"""The page of `sumlab link --html`, in a browser."""

import json
import shutil

import pytest

import reports
from reports import IS_SEEN
from samples import write
from workflows import ROOT

PAPER = (
    "We build a lattice decoder. Cats <b>sleep</b> a lot. The tagger is fast. It uses a lattice."
)
CITANCES = ["They build a lattice decoder.", "Their tagger is fast.", "A lattice </script> helps."]


def test_a_citance_can_be_picked_to_see_its_sentences(browser, tmp_path, sumlab_command):
    files = write(tmp_path / "p.txt", PAPER), write(tmp_path / "c.txt", "\n".join(CITANCES))
    out = sumlab_command("link", *files, "--json", "--html", tmp_path / "link.html")[1]
    citances = json.loads(out)["citances"]
    page = reports.open_page(browser, tmp_path / "link.html")
    assert "predictions by the linker bm25" in page.inner_text(".warning")
    assert "Cats <b>sleep</b>" in page.inner_text("#text")
    assert page.locator("#most-cited li").first.inner_text().startswith("2 of 3 citances: We build")

    assert "A citance is" in page.inner_text(".warning")
    assert page.locator("#items button").all_text_contents() == CITANCES

    def shown():
        item = page.locator("#items li:has(> [aria-current=true])")
        citance = citances[int(item.locator("button").get_attribute("value")) - 1]
        sentences, panel = citance["sentences"], item.inner_text()
        assert page.locator("#text .picked").all_text_contents() == [s["text"] for s in sentences]
        assert all(f"{s['score']:.3f}" in panel for s in sentences)
        return citance["citance"]

    page.locator("#item-2 button").press("Enter")
    assert shown() == CITANCES[1]
    page.locator("#text button[value='3']").first.press("Enter")
    assert shown() == CITANCES[2]
    page.locator("#most-cited a").nth(2).click()
    page.wait_for_url(lambda url: url.endswith("#sentence-2"))
    assert shown() == CITANCES[1] and page.locator("#sentence-2.picked").count() == 1
    reports.go_back(page)
    assert shown() == CITANCES[2]
    for width in (reports.PHONE, reports.DESKTOP):  # the list never lies over the paper
        page.set_viewport_size({"width": width, "height": 300})
        page.keyboard.press("End")
        # Both at once, since the page is still scrolling.
        items, text = page.locator("#items, #text").evaluate_all(
            "(parts) => parts.map((part) => part.getBoundingClientRect().toJSON())"
        )
        assert items["x"] + items["width"] <= text["x"] or items["y"] + items["height"] <= text["y"]
    reports.check_widths(page)


@pytest.mark.parametrize("width", [390, 1366])
def test_the_keyboard_reaches_all_of_a_long_paper(browser, tmp_path, sumlab_command, width):
    sentences = [f"Setning {k} handler om ord{k} og lite annet enn det." for k in range(150)]
    paper = write(tmp_path / "p.txt", " ".join(sentences))
    citances = write(tmp_path / "c.txt", "De nevner ord140.\nDe nevner ord70 og ord70.")
    sumlab_command("link", paper, citances, "--language", "no", "--html", tmp_path / "link.html")
    page = reports.open_page(browser, tmp_path / "link.html")
    page.set_viewport_size({"width": width, "height": 700})
    assert page.get_attribute("#text", "lang") == "no"
    # Each is cited once, so they stand in the paper's order.
    links = page.locator("#most-cited a").all()
    places = [int(link.get_attribute("href").rpartition("-")[2]) for link in links]
    assert places == sorted(places) and {70, 140} <= set(places)

    unseen = page.evaluate_handle("new Set(document.querySelectorAll('#text > span'))")
    cross_off = f"(unseen) => unseen.forEach((each) => ({IS_SEEN})(each) && unseen.delete(each))"
    unseen.evaluate(cross_off)
    while page.evaluate("scrollY + innerHeight < document.documentElement.scrollHeight - 1"):
        page.evaluate("rested = false; onscrollend = () => (rested = true); null")
        page.keyboard.press("PageDown")
        page.wait_for_function("rested")
        unseen.evaluate(cross_off)
    assert unseen.evaluate("(unseen) => unseen.size") == 0
    for _ in range(page.locator("a:visible, button:visible").count()):
        page.keyboard.press("Tab")
        assert page.locator(":focus").evaluate(IS_SEEN)


def test_each_citance_shows_the_paper_that_it_is_from(browser, tmp_path, sumlab_command):
    citing = shutil.copytree(ROOT / "examples/citances/citing", tmp_path / "citing")
    name = "<b>" + "long" * 40
    (citing / "storm-water.xml").rename(citing / f"{name}.xml")
    sumlab_command(
        "link", ROOT / "examples/citances/paper.md", citing, "--html", tmp_path / "p.html"
    )
    page = reports.open_page(browser, tmp_path / "p.html")
    shown = page.locator("#items cite:visible").all_text_contents()
    assert shown == [name] + ["heat-islands"] * 3 + ["old-buildings"] * 2
    page.locator("#item-5 button").press("Enter")
    assert "a fifth of the weight" in " ".join(page.locator("#text .picked").all_text_contents())
    reports.check_widths(page)


@pytest.fixture
def many(browser, tmp_path, sumlab_command):
    """The first 30 citances cite one sentence, and the last ten cite one each."""
    sentences = [f"Sentence {k} is about word{k} and little else." for k in range(150)]
    cited = [3] * 30 + list(range(100, 150, 5))
    rows = "".join(f"<i>c{n},They name word{k}.\n" for n, k in enumerate(cited, 1))
    files = (
        write(tmp_path / "p.txt", " ".join(sentences)),
        write(tmp_path / "c.csv", f"id,text\n{rows}"),
    )
    sumlab_command("link", *files, "--html", tmp_path / "link.html")
    return reports.open_page(browser, tmp_path / "link.html")


def test_citances_keep_their_ids_and_a_sentence_shows_few_of_them(many):
    assert many.inner_text("#item-40 .label") == "<i>c40"
    marks = many.locator("span:has(#sentence-3) + sup button:visible")
    assert marks.all_inner_texts() == [*(f"<i>c{n}" for n in range(1, 5)), "and 26 more"]
    marks.last.press("Enter")
    many.keyboard.press("Enter")
    assert marks.count() == 30 and many.locator("#item-5 [aria-current=true]").count() == 1


def test_the_picked_citance_wins_over_a_stale_place(many):
    many.goto(f"{many.url}?citance=40#sentence-3")
    assert "#" not in many.url and many.locator("#sentence-145").evaluate(IS_SEEN)
    many.locator("#item-40 a[href$='-145']").click()
    many.wait_for_url(lambda url: url.endswith("#sentence-145"))
    many.locator("#item-39 button").click()
    assert many.url.endswith("?citance=39")


@pytest.mark.parametrize("width", [390, 1366])
def test_a_picked_item_stays_where_it_is(many, width):
    many.set_viewport_size({"width": width, "height": 700})
    for number in (2, 3, 31, 32, 40):
        button = many.locator(f"#item-{number} button")
        button.focus()
        before = button.bounding_box()["y"]
        many.keyboard.press("Enter")
        assert button.bounding_box()["y"] == pytest.approx(before, abs=1)
