"""A user's own corpus and method, as docs/adding-a-method.md shows them."""

import os
import re
import subprocess
import sys

import pytest
import yaml

import reports
import samples
from sumlab.core.random_streams import stream_seed
from workflows import QUICK, ROOT, Project

pytestmark = pytest.mark.xdist_group("own study")
TESTED = sum(stream_seed("split", r["id"]) % 5 == 0 for r in samples.records(100))
MARKUP = "<script>window.ran = true</script> </script><img src=x onerror='window.ran = true'>."


def own_project(folder, **config):
    code, entry = re.findall(
        r"```\w+\n(.*?)```", (ROOT / "docs/adding-a-method.md").read_text(), re.S
    )[:2]
    samples.write(folder / "my_idea.py", code)
    summarizers = [*yaml.safe_load(entry)["summarizers"], "random"]
    project = Project.tiny(
        folder, **QUICK | {"summarizers": summarizers, "validation": "cross"} | config
    )
    unlabelled = {"id": "=<b>", "title": MARKUP, "sentences": [MARKUP, "Blåbær."]}
    samples.write_jsonl(folder / "corpus.jsonl", [*samples.records(100), unlabelled])
    return project


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    project = own_project(tmp_path_factory.mktemp("own"))
    project.output = project.run("--cores", "16").stdout
    return project


def test_the_method_is_swept_cross_validated_tested_and_reported(project):
    assert project.score(system="my_idea", metric="rouge2_f1", split="dev")["n"] == 100 - TESTED
    assert project.score(system="my_idea", metric="rouge2_f1")["n"] == TESTED
    assert ("my_idea", "lead") in {
        (row["system"], row["baseline"]) for row in project.table("comparisons.parquet")
    }
    assert "chosen by validation split" in (project.results / "report/index.html").read_text()


def test_an_unlabelled_document_gets_predictions_and_stages_that_nobody_asked_for_no_note(project):
    assert "=<b>" in {
        row["document_id"] for row in project.table("predictions/summarizers.parquet")
    }
    assert "linkers/bm25" not in project.output


def test_the_report_in_a_browser(project, browser):
    page = reports.open_page(browser, project.results / "report/index.html")
    assert not page.locator(".linking:visible").count()
    reports.check_explorer(page, project.table("predictions/summarizers.parquet"))
    reports.check_document_scores(page, project.results)
    reports.check_widths(page)


def test_the_explorer_says_that_a_summary_is_empty(project, browser):
    page = reports.open_page(browser, project.results / "report/index.html")
    page.evaluate("data.explorer.documents[0].summaries.lead = {sentences: []}")
    page.select_option("#A", "lead")
    said = page.evaluate("getComputedStyle(byId('A-summary'), '::before').content")
    if said == "attr(data-empty)":  # Firefox gives the rule, and Chromium its value
        said = page.get_attribute("#A-summary", "data-empty")
    assert "This summary is empty" in said


def test_markup_in_a_document_stays_text(project, browser):
    page = reports.open_page(browser, project.results / "report/index.html")
    page.select_option("#document", "=<b>")
    page.select_option("#B", "lead")
    assert MARKUP in page.inner_text("#paper") and MARKUP in page.inner_text("#B-summary")
    assert page.evaluate("window.ran") is None
    page.select_option("#document", index=1)
    name, reference = page.input_value("#document"), page.inner_text("#reference-summary")
    gold = project.table("corpus/gold/test/references.parquet")
    assert reference == next(row["text"] for row in gold if row["document_id"] == name)


@pytest.mark.slow
def test_cores_shards_and_use_as_a_module_change_no_table(project, tmp_path):
    other = own_project(tmp_path, shard_size=50)
    samples.write(
        tmp_path / "Snakefile",
        "from sumlab import SNAKEFILE\nmodule lab:\n    snakefile: SNAKEFILE\n    config: config\nuse rule * from lab as lab_*\n",
    )
    other.command[-1] = "Snakefile"
    other.run("lab_all", "--cores", "1")
    assert other.tables() == project.tables()


@pytest.mark.slow
def test_a_report_without_the_test_set(tmp_path):
    project = Project.tiny(tmp_path, 100, summarizers=["lead"], validation="cross")
    output = project.run("--config", "score_test=false").stdout
    assert f"on the development set ({100 - TESTED} documents)" in " ".join(output.split())
    assert {row["split"] for row in project.table()} == {"dev"}
    assert {row["part"] for row in project.table("predictions/summarizers.parquet")} == {"dev"}


def test_a_failed_job_names_its_cause_and_its_log(tmp_path):
    source = "from sumlab import Summarizer\nclass Bad(Summarizer):\n    def predict(self, d, c): return [1]\n"
    samples.write(tmp_path / "bad.py", source)
    done = Project.tiny(tmp_path, summarizers=["bad.py"]).run("predictions", check=False)
    assert re.search(
        r"predict_shard failed: summarizers/bad, document 'd0000': .* shape \(1,\).*\(bad.py, line 3\) \(log: results/tiny/logs/",
        done.stdout,
    )
    assert "RuleException" not in done.stdout and "CalledProcessError" not in done.stdout


def test_vectors_do_not_depend_on_the_hash_seed_or_on_threads():
    code = """
import hashlib, random, samples
from sumlab import Context
from sumlab.core.plugins.registry import plugin_class
lines = [sentence.split() for sentence in samples.sentences(random.Random(0), 300)]
for name, more in (("word2vec", {}), ("fasttext", {"buckets": 100})):
    words, vectors = plugin_class("vectors", name)(**more).embed(lines, ["unseen"], Context(name, 1, 0, None))
    print(words, hashlib.sha256(vectors.tobytes()).hexdigest())
"""
    first, second = (
        subprocess.check_output(
            [sys.executable, "-c", code],
            cwd=ROOT / "tests",
            env=os.environ | dict.fromkeys(["PYTHONHASHSEED", "OPENBLAS_NUM_THREADS"], number),
        )
        for number in "14"
    )
    assert first == second
