"""What the page of `sumlab check` says first."""

import reports
from samples import write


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
