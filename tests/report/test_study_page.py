"""The report of a study of meetings, each with three queries, in a browser."""

import json
import random
import shutil

import pytest

import reports
import samples
from sumlab.report import explorer
from sumlab.report.results import Results
from sumlab.report.study_page import write_report
from workflows import Project

LAPTOP = {"width": 1366, "height": 768}


def meetings():
    rng = random.Random(0)
    for number in range(14):
        said = samples.sentences(rng, 60)
        turns = [f"{('Ann', 'Bo')[k // 2 % 2]}: {text}" for k, text in enumerate(said)]
        for query in range(3):
            yield {
                "id": f"m{number:02}-{query}",
                "group": f"m{number}",
                "split": "test" if number > 1 else "validation",
                "sentences": turns,
                "query": f"What of <b>item</b> {query}?",
                "summaries": [" ".join(said[20 * query : 20 * query + 2])],
            }


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    folder = tmp_path_factory.mktemp("meetings")
    project = Project.tiny(folder, summarizers=["lead", "random"], seeds=[1, 2, 3], linkers=[])
    samples.write_jsonl(folder / "corpus.jsonl", meetings())
    project.output = project.run("report", "--cores", "1").stdout
    return project


@pytest.fixture
def page(project, browser):
    page = reports.open_page(browser, project.results / "report/index.html")
    page.set_viewport_size(LAPTOP)
    yield page
    assert not page.errors


def test_the_console_shows_each_warning_once(project):
    warnings = json.loads((project.results / "study.json").read_text())["warnings"]
    printed = "".join(project.output.split())
    assert warnings and all(printed.count("".join(text.split())) == 1 for text in warnings)


def test_the_first_screen_has_the_ranking_beside_the_table_under_one_sentence(page):
    parts = "#verdict", ".pair .plot img:visible", "#table-paper-summarization table"
    sentence, plot, table = (page.locator(part).bounding_box() for part in parts)
    assert sentence["y"] < plot["y"] and plot["x"] + plot["width"] <= table["x"]
    assert plot["width"] > 550 and all(box["y"] + box["height"] < 768 for box in (plot, table))
    winner = page.locator("#table-paper-summarization td").first.inner_text()
    said = page.inner_text("#verdict")
    assert said.startswith(f"{winner} ranks first on the test set (36 documents)")
    assert "significant (Holm's p" in said and ". " not in said
    assert page.evaluate("document.documentElement.scrollHeight") < 4000


@pytest.mark.parametrize("width", [390, 1366])
def test_the_navigation_stays_in_reach_and_opens_what_is_folded(page, width):
    page.set_viewport_size({"width": width, "height": 768})
    for _ in range(2):  # the second time, the address already points there
        assert page.locator("#table-time").is_hidden()
        page.locator("nav a[href='#run']").press("Enter")
        page.locator("#table-time").wait_for()
        nav, heading = (page.locator(part).bounding_box() for part in ("nav", "#run h2"))
        assert nav["y"] == pytest.approx(0, abs=1) and nav["height"] <= heading["y"] < 768
        page.locator("#run summary").press("Enter")


def test_the_papers_tables_lie_apart_and_every_link_has_its_file(project, page):
    report = project.results / "report"
    kinds = {path.name.split("-")[0] for path in (report / "tables").glob("[!.]*")}
    assert kinds == {"paper", "intervals", "documents", "more"}
    links = page.locator(".files a").evaluate_all("(all) => all.map((a) => a.getAttribute('href'))")
    assert all((report / link).is_file() for link in links)


def test_printing_cuts_no_table_and_opens_the_folds(page):
    page.evaluate("dispatchEvent(new Event('beforeprint'))")
    assert page.locator("#table-time").is_visible()
    page.emulate_media(media="print")
    if not page.evaluate("matchMedia('print').matches"):
        pytest.skip("Firefox cannot be made to show a page as it prints")
    page.set_viewport_size({"width": 718, "height": 1000})  # A4, less its margins
    assert all(t.bounding_box()["width"] <= 718 for t in page.locator("table:visible").all())


def test_no_figure_is_minus_zero_and_one_document_is_singular(page):
    assert page.evaluate("[shown(-0.0001, 100), shown(-0.001, 100)]") == ["0.0", "-0.1"]
    said = page.evaluate("tally(data.scores[0], [{difference: 1}], 'a', 'b')")
    assert "beats b on 1 document," in said


def test_a_copied_link_lands_on_the_explorer(page):
    page.locator("nav a[href='#errors']").click()
    link = page.locator("#document-scores tbody a").nth(3)
    name = link.inner_text()
    link.press("Enter")
    tab = page.context.browser.new_page(viewport=LAPTOP)
    tab.goto(page.url)
    assert tab.input_value("#document") == name
    assert 0 < tab.locator("#document").bounding_box()["y"] < 300


def test_an_unknown_document_is_not_replaced_by_another(page):
    page.goto(f"{page.url}?document=<b>gone")
    assert "no document “<b>gone”" in page.inner_text("#absent")
    assert page.locator("#paper").is_hidden()
    reports.press_down_in(page, "#document")
    assert page.locator("#paper").is_visible() and page.locator("#absent").is_hidden()


def test_a_difference_in_the_mean_opens_at_a_seed_that_shows_it(project, page):
    rows = project.table("test/document_scores.parquet")
    rows = [r for r in rows if (r["system"], r["metric"]) == ("random", "rouge2_f1")]
    page.select_option("#system", "lead")
    page.select_option("#rival", "random")
    page.locator("#document-scores tbody a").first.press("Enter")
    name = page.input_value("#document")
    scores = {row["seed"]: row["value"] for row in rows if row["document_id"] == name}
    mean, seed = scores.pop(None), max(scores, key=scores.get)
    assert page.inner_text("#B-seed") == f"Seed {seed}; the mean over seeds is {100 * mean:.1f}"
    for row in project.table("predictions/summarizers.parquet"):
        if (row["system"], row["document_id"]) == ("random", name):
            page.select_option("#seed", str(row["seed"]))
            assert page.text_content("#B-summary") == row["text"]
            assert page.inner_text("#B-score") == f"ROUGE-2 {100 * scores[row['seed']]:.1f}"


def test_the_summaries_share_a_row_and_say_their_lengths(page):
    assert page.locator(".columns > div:visible").count() == 3
    for slot in "CT":
        page.select_option(f"#{slot}", "lead")
    tops = [column.bounding_box()["y"] for column in page.locator(".columns > div:visible").all()]
    assert len(tops) == 5 and len(set(tops)) == 1
    assert page.inner_text("#T-length") == f"({len(page.inner_text('#T-summary').split())} words)"
    reports.check_widths(page)


def test_a_meeting_is_stored_once_and_shown_in_turns_with_its_query(page):
    assert page.evaluate("Object.keys(data.explorer.texts).length") == 14
    assert page.locator("#paper .turn").count() == 29
    assert page.locator("#document option").first.inner_text().endswith("What of <b>item</b> 0?")
    assert "What of <b>item</b>" in page.locator("#document-scores tbody td").first.inner_text()


@pytest.mark.parametrize("width", [390, 1366])
def test_a_summarys_sentence_leads_to_its_place(page, width):
    page.set_viewport_size({"width": width, "height": 768})
    page.select_option("#A", "random")
    sentence = page.locator("#A-summary a").last
    sentence.press("Enter")
    assert page.inner_text("#paper :focus").startswith(sentence.inner_text())
    assert page.locator("#paper :focus").evaluate(reports.IS_SEEN)


def test_the_worst_documents_open_where_the_page_has_no_room(
    project, browser, tmp_path, monkeypatch
):
    monkeypatch.setattr(explorer, "MOST_BYTES", 10_000)
    study = shutil.copytree(project.results, tmp_path / "study")
    write_report(Results.read(study, [study / "predictions/summarizers.parquet"]), tmp_path / "r")
    page = reports.open_page(browser, tmp_path / "r/index.html")
    assert page.evaluate("data.explorer.documents.filter((each) => !each.file).length") < 5
    page.select_option("#system", "random")
    page.select_option("#rival", "lead")
    links = page.locator("#document-scores tbody a")
    assert links.count() == 10
    said = {row["id"]: row["sentences"][0] for row in meetings()}
    for number in range(10):
        links.nth(number).press("Enter")
        page.locator("#paper").wait_for()
        assert page.inner_text("#sentence-0") == said[links.nth(number).inner_text()]
    assert not page.errors
    shutil.rmtree(tmp_path / "r/documents")
    page.reload()
    name = page.evaluate("data.explorer.documents.find((each) => each.file).id")
    page.select_option("#document", name)
    page.get_by_text("does not lie beside the page").wait_for()


def test_the_table_and_the_explorer_work_by_keyboard(project, page):
    reports.check_document_scores(page, project.results)
    page.select_option("#document", index=0)
    reports.check_explorer(page, project.table("predictions/summarizers.parquet"))
