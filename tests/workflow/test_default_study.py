"""The whole graph on a slice of ACLSum, run from a built wheel, and what users do with its results."""

import csv
import json
import re
import shutil
import subprocess
import sys
import sysconfig
from collections import Counter
from pathlib import Path

import pytest
import yaml

import reports
import sumlab
from samples import write
from sumlab.report.explorer import explorer_data
from sumlab.report.findings import findings
from sumlab.report.leaderboards import leaderboards
from sumlab.report.paper_table import paper_sheet
from sumlab.report.results import Results
from workflows import QUICK, ROOT, Project, copy_tree

pytestmark = pytest.mark.xdist_group("default study")


def lend_compiled_code(installed):
    """numba takes its cache for good where the source file has the same date."""
    for cached in ROOT.glob("workflow_scripts/**/*.nb[ic]"):
        source = cached.parents[1] / f"{cached.name.split('.')[0]}.py"
        if source.exists():
            shutil.copy(cached, installed / cached.relative_to(ROOT))
            shutil.copystat(source, installed / source.relative_to(ROOT))


@pytest.fixture(scope="module")
def study(tmp_path_factory):
    folder = tmp_path_factory.mktemp("wheel")
    source = copy_tree(folder / "source", ["pyproject.toml", "README.md", "LICENSE", "sumlab.pth"])
    python = folder / "venv/bin/python"
    subprocess.run([sys.executable, "-m", "build", "--wheel", "-o", folder, source], check=True)
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", folder / "venv"], check=True)
    wheel = next(folder.glob("*.whl"))
    subprocess.run(
        [sys.executable, "-m", "pip", "--python", python, "install", "--no-deps", wheel], check=True
    )
    # The dependencies are borrowed from this environment; its own sumlab is not.
    write(next(folder.glob("venv/lib/*/site-packages")) / "zz.pth", sysconfig.get_path("purelib"))
    shutil.rmtree(source)
    lend_compiled_code(next(folder.glob("venv/lib/*/site-packages/sumlab_workflow")))

    full = yaml.safe_load((ROOT / "studies/full.yaml").read_text())
    # test_clscisumm_study.py has the first two. The others are like a method that stays.
    left_out = re.compile("njust|jadavpur|tfidf|logistic|linear|textrank|lsa|sumbasic")
    config = QUICK | {"study": "slice", "corpus": {"limit": 6}, "validation": "cross"}
    for family in ("linkers", "facets", "summarizers"):
        config[family] = [entry for entry in full[family] if not left_out.search(str(entry))]
    grid = {"position": ["eq1", "eq2", "eq4", "learned1", "mine"], "unit": "1gram"}
    config["summarizers"][-1] |= grid
    config["position"] = QUICK["position"] | {"formulas": {"mine": "1 / (i + 2)"}}
    project = Project(folder / "empty", config)
    project.command = [str(folder / "venv/bin/sumlab"), "run"]
    project.output = project.run("all", "bundle").stdout
    return project


def test_the_run_prints_its_headlines_and_a_second_does_nothing(study):
    assert "Cited sentences: " in study.output and "results/slice/report/index.html" in study.output
    assert "sumlab_workflow" in study.output
    assert study.jobs_of_a_run("--cores", "16") == set()


def test_every_stage_has_its_scores_with_intervals_and_signatures(study):
    scores = sumlab.load_scores(study.results).to_pylist()
    assert {row["task"] for row in scores} == {"linking", "facets", "summarization", "position"}
    assert all(row["ci_low"] <= row["ci_high"] and "sumlab:" in row["signature"] for row in scores)
    keys = [tuple(row.values())[:9] for row in scores]
    assert len(set(keys)) == len(keys)
    assert {row["protocol"] for row in scores if row["system"] == "citances"} == {"query-guided"}


def test_a_random_system_is_the_mean_of_its_seeds(study):
    mean, *seeds = (
        study.score(system="random", metric="rouge1_f1", seed=s)["value"] for s in (None, 1, 2)
    )
    assert seeds[0] != seeds[1] and mean == pytest.approx(sum(seeds) / 2)


def test_the_topline_is_what_the_scorer_gives_it_and_no_extract_beats_it(study):
    found = [
        row["score"] for row in study.table("toplines/toplines.parquet") if row["part"] == "test"
    ]
    best = study.score(system="topline", metric="rouge1_f1")["value"]
    assert best == pytest.approx(sum(found) / len(found), abs=1e-12)
    assert f"The best extracts score ROUGE-1 {100 * best:.1f}" in study.output
    for system in ("topline-greedy", "lead", "ga-learned1-1gram", "ga-mine-1gram"):
        assert study.score(system=system, metric="rouge1_f1")["value"] <= best


def test_query_guided_systems_are_never_tested_against_the_others(study):
    protocols = {
        row["protocol"] for row in study.table("comparisons.parquet") if row["baseline"] == "lead"
    }
    assert protocols == {"document"}


@pytest.mark.parametrize("system", ["sumlab", "ga-learned1-1gram"])
def test_a_stored_model_gives_new_documents_what_it_gave_the_test_set(study, system):
    documents = [e.document for e in sumlab.read_corpus(limit=6) if e.split == "test"]
    rows = study.table("predictions/summarizers.parquet")
    stored = {r["document_id"]: r["text"] for r in rows if (r["system"], r["seed"]) == (system, 1)}
    summaries = sumlab.summarize(documents, system, model=study.results)
    assert [summary.text for summary in summaries] == [
        stored[document.id] for document in documents
    ]


@pytest.mark.parametrize("system", ["sumlab", "bm25"])
def test_link_uses_the_studys_models(study, system, tmp_path, sumlab_command):
    paper = write(
        tmp_path / "p.txt",
        "Abstract\nWe propose a lattice decoder. Cats sleep.\n1 Results\nIt is fast.",
    )
    citances = write(tmp_path / "c.txt", "They propose a lattice decoder.")
    code, out, err = sumlab_command(
        "link", paper, citances, "--model", study.results, "--system", system, "--json"
    )
    assert code == 0, err
    (citance,) = json.loads(out)["citances"]
    assert max(citance["sentences"], key=lambda sentence: sentence["score"])["index"] == 0
    assert citance["facets"]


def test_the_latex_tables_fit_an_article(study, tmp_path):
    tables = reports.latex_tables(study.results)
    assert len(tables) > 10
    reports.check_tables_fit(tables, tmp_path)


def test_the_paper_table_is_in_points_with_the_best_in_bold(study):
    lines = (study.results / "report/tables/paper-summarization.tex").read_text().splitlines()
    rows = {line.split(" & ")[0]: line.split(" & ")[1:] for line in lines if " & " in line}
    assert rows.pop("System")[:3] == ["R-1", "R-2", "R-L"] and list(rows)[-1] == "topline"
    assert sum(name.startswith("ga-") for name in rows) == 1
    values = {name: 100 * study.score(system=name, metric="rouge1_f1")["value"] for name in rows}
    assert all(f"{value:.1f}" in rows[name][0] for name, value in values.items())
    del values["topline"]
    best = {name for name in values if round(values[name], 1) == round(max(values.values()), 1)}
    assert {name for name in rows if "textbf" in rows[name][0]} == best


def test_a_system_that_saw_more_is_in_the_paper_table_on_request_but_never_bold(study):
    results = Results.read(study.results, [])
    results.config["table"]["systems"] = ["citances", "random", "lead"]
    sheet = paper_sheet({"aclsum": results.with_only(results.all_scores)}, "summarization")
    guided, random, lead, _ = sheet.rows
    assert (guided[0], random[0]) == ("citances", "random")
    value = study.score(system="citances", metric="rouge1_f1")["value"]
    assert guided[1].value == pytest.approx(100 * value) and guided[1].value > random[1].value
    assert (random[1].is_best or lead[1].is_best) and not guided[1].is_best
    assert "Not ranked with the others: citances (query-guided" in sheet.note


def test_a_baseline_that_is_chosen_is_set_against_the_best_of_the_others(study):
    results = Results.read(study.results, [])
    results.first_on_dev = lambda task, **scope: ["bm25"]
    others = {row["system"]: row["value"] for row in results.ranked("linking")}
    own, rival = others.pop("bm25"), max(others, key=others.get)
    side = "above" if own >= others[rival] else "below"
    said = dict(findings(results))["Cited sentences"]
    assert f"{100 * abs(own - others[rival]):.1f} {side} {rival}," in said and "Holm's p" in said


def test_the_explorer_names_a_system_fitted_on_the_scored_documents(study):
    results = Results.read(study.results, [])
    for row in results.find(task="summarization", system="lead"):
        row["protocol"] = "same-corpus"
    saw = explorer_data(results, [], Counter())["saw"]
    assert saw["lead"] == "fitted on these documents' toplines" and "mmr" not in saw


def test_tables_and_findings_name_a_documents_query(study):
    results, plain = Results.read(study.results, []), Results.read(study.results, [])
    assert plain.record["corpus"]["has_query"] is False
    results.record["corpus"]["has_query"] = True
    assert [paper_sheet({"a": results}, task).title for task in ("summarization", "linking")] == [
        "Summaries, from the document and its query",
        "Sentences for the query, on whole documents",
    ]
    assert "and any query" in paper_sheet({"a": results, "b": plain}, "summarization").title
    assert "the document and its query" in leaderboards(results, "summarization")[0].title
    assert "Summaries from the document and its query" in dict(findings(results))


def test_a_large_grid_counts_once_in_the_correction_on_the_test_set(study):
    tests = [
        row
        for row in study.table("comparisons.parquet")
        if (row["split"], row["baseline"], row["metric"], row["profile"])
        == ("test", "lead", "rouge1_f1", "corrected")
    ]
    grid = [row["system"] for row in tests if row["system"].startswith("ga-")]
    on_dev = {name: study.score(system=name, metric="rouge2_f1", split="dev") for name in grid}
    chosen = max(sorted(grid), key=lambda name: on_dev[name]["value"])
    counted = [row for row in tests if row["system"] not in grid or row["system"] == chosen]
    holm, expected = 0, {}
    for rank, row in enumerate(sorted(counted, key=lambda row: row["p"])):
        holm = expected[row["system"]] = max(holm, min(1, (len(counted) - rank) * row["p"]))
    assert {row["system"]: row["p_holm"] for row in counted} == pytest.approx(expected)
    # Otherwise the figures would not tell one correction from another, or from none.
    assert len(on_dev) == 5 and any(row["p"] < row["p_holm"] < 1 for row in counted)
    table = (study.results / "report/tables/paper-summarization.csv").read_text()
    assert [name for name in grid if name in table] == [chosen]


def test_the_page_says_what_to_cite(study):
    cited = (study.results / "report/references.bib").read_text()
    assert all(
        key in cited
        for key in (
            "takeshita2024",
            "lin2004",
            "erkan2004",
            "vazquez2019",
            "{sumlab,",
            "% For aclsum",
        )
    )
    assert "cachola" not in cited and "keywords" not in cited
    page = (study.results / "report/index.html").read_text()
    record = json.loads((study.results / "study.json").read_text())
    assert all(checksum in page for checksum in record["checksums"].values())
    assert "on the test set (6 of 100 documents)" in page and "2-fold cross-validation" in page
    assert "F1, from counts pooled over all queries" in page and "ranked by ROUGE-2" in page
    assert (study.results / "report/plots/summarization-rougel-f1.pdf").is_file()


def test_the_report_in_a_browser(study, browser):
    page = reports.open_page(browser, study.results / "report/index.html")
    main = page.locator("#summarization-tables figure:visible").first
    assert main.locator("td:text-matches('^ga-'):visible").count() == 1
    page.check("#summarization-variants")
    reports.press_down_in(page, "#summarization-documents")
    assert main.locator("td:text-matches('^ga-'):visible").count() == 5
    assert main.inner_text().startswith("Cross-validation")
    page.select_option("#system", "sumlab")
    page.select_option("#rival", "lead")
    reports.check_document_scores(page, study.results)
    page.select_option("#document", index=0)
    reports.check_explorer(page, study.table("predictions/summarizers.parquet"))
    reports.check_widths(page)


def test_the_first_screen_and_the_tables_read_at_a_glance(study, browser):
    page = reports.open_page(browser, study.results / "report/index.html")
    page.set_viewport_size({"width": 1366, "height": 768})
    finding = page.locator("#verdict")
    assert finding.bounding_box()["y"] < 300 and re.search(
        r"(above|below) (lead|mmr|abstract)", finding.inner_text()
    )
    main = page.locator("#summarization-tables figure:visible").first
    assert main.locator(".scroll").evaluate("(box) => box.scrollWidth <= box.clientWidth")
    paper = page.locator("#table-paper-summarization")
    rows = [
        table.locator("tbody tr:visible").first.locator("td").all_inner_texts()
        for table in (main, paper)
    ]
    assert rows[0][0] == rows[1][0] and rows[0][1] == rows[1][2].rstrip("↑↓")
    assert "Gap closed on ROUGE-1" in main.inner_text()
    assert page.locator("#table-equations").is_hidden()
    page.locator(".cards a[href='#position']").press("Enter")
    page.locator("#table-equations").wait_for()
    assert "learned1 (chosen)" in page.inner_text("#table-equations")
    linking = page.locator("#linking-tables figure").first
    cells = (linking.locator(f"{part} tr").first.locator("> *") for part in ("thead", "tbody"))
    shown = dict(zip(*(each.all_text_contents() for each in cells), strict=True))
    assert all(re.fullmatch(r"\d+\.\d", shown[recall]) for recall in ("R", "R@5"))
    assert re.search(r"bm25~\d \(chosen\)", page.text_content("#table-systems"))
    assert "citances (saw parts of the reference)" in page.locator("#A option").all_text_contents()
    terms = page.text_content("#terms")
    assert "first words, or its first sentences" in terms and "Krippendorff" not in terms
    assert "Python package" in terms and "CL-SciSumm scorer" not in terms
    assert re.search(r"bm25 \(span = \d\)", page.inner_text("#methods"))
    tables = study.results / "report/tables"
    with (tables / "intervals-summarization.csv").open(encoding="utf-8-sig") as file:
        first = next(csv.DictReader(file))
    assert (
        float(first["R-1 interval: low"]) < float(first["R-1"]) < float(first["R-1 interval: high"])
    )
    compact = (tables / "intervals-summarization.tex").read_text()
    assert compact.count("begin{tabular}") == 1 and compact.count("ga-") == 1 and "{[}" in compact
    assert (tables / "more/summarization-test-document-human-corrected.tex").read_text().count(
        "ga-eq1"
    ) < 5
    assert r"$\frac{1}{\sqrt{i}}$" in (tables / "more/equations.tex").read_text()
    assert not re.search(r"\.\d\d", (tables / "more/time.csv").read_text())


def test_the_explorer_shows_gold_and_predicted_spans(study, browser):
    page = reports.open_page(browser, study.results / "report/index.html")
    page.select_option("#document", index=1)
    page.select_option("#query", index=2)
    page.select_option("#linker", "bm25")
    marked = [page.locator(f"#paper .{kind}").all_text_contents() for kind in ("gold", "predicted")]
    name = page.input_value("#document")
    example = next(e for e in sumlab.read_corpus(limit=6) if e.document.id == name)
    rows = study.table("predictions/linkers.parquet")
    (row,) = (
        r for r in rows if (r["system"], r["document_id"], r["query_id"]) == ("bm25", name, "q3")
    )
    spans = (example.links[2].sentences, row["sentences"])
    assert marked == [[example.document.sentences[k] for k in span] for span in spans]


def test_the_explorer_shows_the_score_of_the_text_that_it_shows(study, browser):
    page = reports.open_page(browser, study.results / "report/index.html")
    page.select_option("#A", "random")
    for index in range(3):
        page.select_option("#document", index=index)
        (example,) = (
            e for e in sumlab.read_corpus(limit=6) if e.document.id == page.input_value("#document")
        )
        own = sumlab.rouge(page.text_content("#A-summary"), example.summaries(), stem=True)
        assert page.inner_text("#A-score") == f"ROUGE-2 {100 * own['rouge2']['f1']:.1f}"


def test_the_bundle_verifies_in_an_empty_folder_from_the_wheel(study, tmp_path):
    shutil.copy(study.results / "bundle.zip", tmp_path)
    done = subprocess.run(
        [study.command[0], "verify", "bundle.zip"], cwd=tmp_path, capture_output=True, text=True
    )
    assert done.returncode == 0, done.stdout + done.stderr
    assert "the stored counts, with their signatures, behind facets" in done.stdout
    assert [path.name for path in tmp_path.iterdir()] == ["bundle.zip"]


def test_snakemakes_own_report_works(study):
    study.run("--report", "own.html")
    assert "scores.parquet" in Path(study.folder, "own.html").read_text()
