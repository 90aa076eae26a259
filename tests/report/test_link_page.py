"""The page of `sumlab link --html`, in a browser."""

import json

import reports
from samples import write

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

    def shown():
        citance = citances[int(page.input_value("#citance")) - 1]
        sentences, panel = citance["sentences"], page.inner_text("#picked")
        assert page.locator("#text .picked").all_text_contents() == [s["text"] for s in sentences]
        assert citance["citance"] in panel and all(f"{s['score']:.3f}" in panel for s in sentences)
        return citance["citance"]

    reports.press_down_in(page, "#citance")
    assert shown() == CITANCES[1]
    page.locator("#text button[value='3']").first.press("Enter")
    assert shown() == CITANCES[2]
    page.locator("#picked a").first.click()
    page.go_back()
    page.reload()
    assert shown() == CITANCES[2]
    reports.check_widths(page)
