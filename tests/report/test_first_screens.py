"""What the pages of `sumlab check` and `sumlab correlate` show first."""

import base64

import reports
from samples import write, write_jsonl


def test_a_phone_shows_the_least_supported_sentence_at_once(browser, tmp_path, sumlab_command):
    text = "The dam broke in May. " * 30
    files = write(tmp_path / "s.txt", text), write(tmp_path / "t.txt", f"{text}Zebras sing.")
    sumlab_command("check", *files, "--html", tmp_path / "p.html")
    page = reports.open_page(browser, tmp_path / "p.html")
    page.set_viewport_size({"width": 390, "height": 700})
    assert page.inner_text("#verdict q") == "Zebras sing."
    with page.expect_navigation():
        page.locator("#verdict a").press("Enter")
    assert 0 <= page.locator("[aria-current=true]").bounding_box()["y"] < 700


def test_a_weak_sentence_looks_unlike_a_sound_one(browser, tmp_path, sumlab_command):
    source = write(tmp_path / "s.txt", "The dam broke in May. Repairs cost ten million euros.")
    summary = write(tmp_path / "t.txt", "In May the dam broke. Repairs cost forty million euros.")
    sumlab_command("check", source, summary, "--html", tmp_path / "p.html")
    page = reports.open_page(browser, tmp_path / "p.html")
    badges = page.locator("#items .badge")
    assert badges.all_inner_texts() == ["supported", "doubtful"]
    colours = badges.evaluate_all("(all) => all.map((b) => getComputedStyle(b).backgroundColor)")
    assert len(set(colours)) == 2


def test_the_correlation_page_opens_at_the_terminals_table(browser, tmp_path, sumlab_command):
    """`close` follows people within each system, and `far` ranks the systems as they do."""
    rows = [
        {"id": k, "system": name, "quality": 10 * k + place, "close": k, "far": place}
        for k in range(8)
        for place, name in enumerate(["bart", "pegasus", "gpt"])
    ]
    command = "correlate", write_jsonl(tmp_path / "j.jsonl", rows), "--metrics", "close,far"
    for level, winner in (("global", "close"), ("system", "far")):
        options = "--level", level, "--coefficient", "kendall", "--html", tmp_path / "p.html"
        assert sumlab_command(*command, *options)[0] == 0
        page = reports.open_page(browser, tmp_path / "p.html")
        assert page.locator("#findings dd").first.inner_text().startswith(winner)
        title = page.locator("figcaption:visible").first.inner_text().lower()
        assert level in title and "kendall" in title
    plot = page.locator("img:visible").get_attribute("src").partition(",")[2]
    assert b"pegasus" in base64.b64decode(plot)
