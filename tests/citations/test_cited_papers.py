"""`sumlab citations`, on the example manuscript."""

import json
import shutil

import pytest

import reports
import sumlab
from samples import write
from sumlab.citations.error_rates import caveat
from workflows import ROOT

pytestmark = pytest.mark.filterwarnings("always::sumlab.core.errors.InputWarning")


@pytest.fixture
def folder(tmp_path, monkeypatch):
    """With no model at hand."""
    monkeypatch.setattr("huggingface_hub.constants.HF_HUB_CACHE", str(tmp_path / "no-models"))
    return shutil.copytree(ROOT / "examples/manuscript", tmp_path / "example")


@pytest.fixture
def run(folder, sumlab_command):
    files = folder / "manuscript.tex", folder / "papers"
    return lambda *options: sumlab_command("citations", *files, *options)


def add_to_manuscript(folder, sentence):
    path = folder / "manuscript.tex"
    path.write_text(path.read_text().replace("Residents water", f"{sentence} Residents water"))


def test_the_planted_citations_come_first(run, folder):
    code, out, err = run("--json")
    false, wrong_number, *sound, missing = found = list(map(json.loads, out.splitlines()))
    assert code == 0 and list(false) == [
        "text",
        "reference",
        "paper",
        "evidence",
        "score",
        "verdict",
    ]
    assert "asthma" in false["text"]
    assert (false["paper"], false["verdict"]) == ("brekke", "no-evidence")
    assert "95%" in wrong_number["text"] and wrong_number["verdict"] == "doubtful"
    assert "71% survived" in wrong_number["evidence"][0]
    assert [each["verdict"] for each in sound] == ["supported"] * 6
    assert "Quist" in missing["reference"]
    assert [missing[key] for key in ("paper", "score", "verdict")] == [None, None, "no-paper"]
    assert "no model is at hand" in err and caveat("citation", False, "en") in err
    with pytest.warns(UserWarning, match="no paper was found for: .*Quist"):
        files = folder / "manuscript.tex", folder / "papers"
        assert sumlab.check_citations(*files, "support") == found
    terminal = run()[1]
    assert terminal.startswith("no-evidence") and "does not bear out: 95%" in terminal
    assert "9 citations: 1 no-evidence, 1 doubtful, 6 supported, 1 no-paper." in terminal
    assert caveat("citation", False, "en") in terminal


def test_bad_files_and_keys_get_a_line_each_and_lose_nothing(run, folder):
    import pypdfium2

    before = run("--json")[1].splitlines()
    (folder / "papers/damaged.pdf").write_bytes(b"%PDF-1.4\nbroken")
    scan = pypdfium2.PdfDocument.new()
    scan.new_page(200, 200)
    scan.save(folder / "papers/scan.pdf")
    write(folder / "papers/other.md", "# A history of harbours\n\nOtters avoid them.")
    add_to_manuscript(folder, r"Elms grow fast \cite{nobody}.")
    code, out, err = run("--json")
    (added,) = (json.loads(line) for line in out.splitlines() if line not in before)
    assert code == 0 and len(out.splitlines()) == len(before) + 1
    assert added["verdict"] == "no-paper" and "nobody" in added["reference"]
    for name in ("damaged.pdf", "scan.pdf", "other.md", r"\cite{nobody}", "Quist"):
        assert err.count(name) == 1


def test_a_model_that_is_named_is_asked(folder, entailer):
    files = folder / "manuscript.tex", folder / "papers"
    with pytest.warns(UserWarning, match="Quist"):
        without = sumlab.check_citations(*files, "support")
        found = sumlab.check_citations(*files, {"metric": "entailment", "model": str(entailer)})
    assert found[0]["text"] == without[0]["text"] and found[1]["score"] != without[1]["score"]


def test_what_cannot_be_checked_at_all_is_an_error(run, folder, sumlab_command):
    plain = write(folder / "plain.txt", "It rained. We left.")
    code, _, err = sumlab_command("citations", plain, folder / "papers")
    assert code == 2 and "plain.txt: found no bibliography" in err
    code, _, err = sumlab_command("citations", folder / "manuscript.tex", folder / "nowhere")
    assert code == 2 and "nowhere: no such file or folder" in err
    for name in ("papers/aldana.md", "manuscript.tex"):
        assert "would overwrite an input" in run("--html", folder / name)[2]


def test_a_page_among_the_papers_is_no_paper(run, folder):
    page = folder / "papers/page.html"
    assert run("--html", page) == run("--html", page)


@pytest.mark.parametrize("width", [390, 1366])
def test_the_page_works_by_keyboard(run, folder, browser, width):
    add_to_manuscript(folder, r"Oaks <b>host</b> nesting birds </script> \cite{corvin2020}.")
    run("--html", folder / "page.html")
    page = reports.open_page(browser, folder / "page.html")
    page.set_viewport_size({"width": width, "height": 700})
    shown = page.locator("#citations > li:visible")
    assert shown.count() == 10 and "<b>host</b>" in page.inner_text("#citations")
    assert page.inner_text(".warning") == caveat("citation", False, "en")
    claim = shown.first.locator(".claim")
    assert "asthma" in claim.inner_text() and claim.bounding_box()["y"] < 600
    reports.press_down_in(page, "#show")
    assert shown.count() == 1
    page.select_option("#show", "supported")
    page.keyboard.press("Tab")
    assert not shown.first.locator("blockquote").first.is_visible()
    page.keyboard.press("Enter")
    assert shown.first.locator("blockquote").first.is_visible()
    reports.go_back(page)
    assert shown.count() == 1
    reports.check_widths(page)
