"""One study over several corpora, with held-out validation and a heavy method."""

import csv
import json
import re

import pytest

import reports
import samples
import sumlab
from sumlab.bundle.archive import read_archive
from workflows import QUICK, Project

pytestmark = [pytest.mark.slow, pytest.mark.xdist_group("several corpora")]

HEAVY = """
import json, os
from sumlab import Declaration, Summarizer

class Heavy(Summarizer):
    def declare(self):
        return Declaration(random=True, fit_apart=True, fit_mem_mb=777, mem_mb=555, batch_size=3)

    def fit(self, examples, context):
        return {"seen": [example.document.id for example in examples], "seed": context.seed}

    def open_model(self, context):
        print("opened", context.model["seed"])
        return context.model | {"opened": True}

    def predict_batch(self, documents, context):
        print("batch", len(documents))
        assert context.model["opened"] and context.model["seed"] == context.seed
        assert not {document.id for document in documents} & set(context.model["seen"])
        return [[len(text) for text in document.sentences] for document in documents]
"""
SPLITS = ["train"] * 8 + ["validation"] * 4 + ["test"] * 5


def write_corpus(path, seed):
    records = zip(samples.records(len(SPLITS), seed), SPLITS, strict=True)
    samples.write_jsonl(path, [r | {"id": f"{path.stem}{r['id']}", "split": s} for r, s in records])


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    folder = tmp_path_factory.mktemp("several")
    samples.write(folder / "heavy.py", HEAVY)
    for seed, name in enumerate("ab"):
        write_corpus(folder / f"{name}.jsonl", seed)
    config = QUICK | {
        "corpora": {
            "a": {"path": "a.jsonl", "words": 20, "validation": "holdout", "shareable": False},
            "b": {
                "path": "b.jsonl",
                "words": 12,
                "validation": "cross",
                "position": None,
                "scoring": {"stem": False},
            },
        },
        "summarizers": [
            "lead",
            "heavy.py",
            {"name": "from-a", "method": "sumlab", "rounds": [1, 20], "train_on": "a"},
            {"name": "ga", "method": "genetic", "position": "learned1", "train_on": "a"},
            {"name": "only-b", "method": "sumlab", "rounds": 1, "train_on": "a", "only_on": "b"},
        ],
        "scoring": {"rouge_score": False, "resamples": 100},
        "table": {"systems": ["from-a", "lead"], "measures": ["rouge2_f1", "words"]},
    }
    project = Project(folder, config, name="combined")
    project.output = project.run("all", "bundle").stdout
    return project


def test_each_corpus_has_its_own_budget_scoring_and_validation(project):
    a, b = (project.score(corpus=name, system="lead", metric="rouge1_f1") for name in "ab")
    assert "|words:20|validation:holdout|" in a["signature"] and "stem:porter" in a["signature"]
    assert "|words:12|validation:cross|" in b["signature"] and "stem:none" in b["signature"]
    sizes = [project.score(corpus=c, system="lead", metric="words", split="dev")["n"] for c in "ab"]
    assert sizes == [4, 12]
    assert {row["corpus"] for row in project.table("comparisons.parquet")} == {"a", "b"}


def test_the_report_has_a_table_of_systems_by_corpora(project):
    path = project.results / "report/tables/more/summarization-document-rouge2-f1.csv"
    with path.open(encoding="utf-8-sig") as file:
        table = {row["System"]: row for row in csv.DictReader(file)}
    only_b = table.pop("only-b")
    assert not only_b["a"] and float(only_b["b"]) > 0
    assert table.keys() == {"lead", "heavy", "from-a", "ga"}
    for corpus in "ab":
        for system, row in table.items():
            score = project.score(corpus=corpus, system=system, metric="rouge2_f1")
            assert float(row[corpus]) == score["value"]
        assert (project.results / f"report/corpora/{corpus}/index.html").is_file()


def test_the_overview_in_a_browser_and_in_latex(project, browser, tmp_path):
    page = reports.open_page(browser, project.results / "report/index.html")
    names = page.locator("#table-paper-summarization td:first-child").all_text_contents()
    assert names == ["from-a", "lead", "topline"]
    first = page.locator("section").first
    assert first.get_attribute("id") == "findings" and "ROUGE-2 decides" in first.inner_text()
    assert page.locator("#table-paper-summarization colgroup").count() == 3
    for more in first.locator("details").all():
        label, warnings = more.locator("summary").inner_text(), more.locator(".warning").count()
        assert (f"and {warnings} warning" in label) == bool(warnings)
    assert page.locator("#table-paper-summarization table").bounding_box()["y"] < 500
    paragraphs = page.locator(".methods").all_text_contents()
    assert ["20 words" in paragraphs[0], "12 words" in paragraphs[1]] == [True, True]
    cited = (project.results / "report/references.bib").read_text()
    assert cited.count("{lin2004") == 1 and page.text_content("#cite pre") == cited
    reports.press_down_in(page, "#summarization-measure")

    def shown():
        caption = page.locator("#summarization-tables figcaption:visible").first.inner_text()
        assert page.input_value("#summarization-measure") in caption
        return caption

    reports.check_back_and_reload(page, "nav a", shown)
    reports.check_widths(page)
    page.locator("nav a").nth(1).click()
    reports.check_explorer(page, project.table("corpora/b/predictions/summarizers.parquet"))
    page.get_by_text("All corpora").click()
    assert page.inner_text("h1") == "Study combined"
    tables = set(reports.latex_tables(project.results))
    labels = re.findall(r"label\{(.*?paper.*?)\}", "".join(tables))
    assert len(set(labels)) == len(labels) == 3
    reports.check_tables_fit(tables, tmp_path)


def test_holdout_trains_once_a_seed_and_on_the_train_split_alone(project):
    models = sorted(project.results.glob("corpora/a/models/summarizers/heavy/**/model.json"))
    assert [path.parts[-3:-1] for path in models] == [("test", "seed-1"), ("test", "seed-2")]
    assert json.loads(models[0].read_text())["values"]["seen"] == [f"ad{n:04}" for n in range(8)]


def test_a_heavy_method_has_a_job_a_model_and_a_light_one_does_not(project):
    jobs = [str(path) for path in project.results.glob("corpora/b/benchmarks/fit_*/**/*.tsv")]
    assert len(jobs) == 2 * (2 + 1) and all("fit_one_model/summarizers/heavy" in j for j in jobs)
    assert len(list(project.results.glob("corpora/a/benchmarks/fit_system/*/from-a*"))) == 1
    assert "mem_mb=777" in project.output and "mem_mb=555" in project.output


def test_a_heavy_method_opens_each_model_once_and_gets_batches(project):
    log = project.results / "corpora/b/logs/predict_shard/summarizers/heavy.test-0.log"
    assert log.read_text().splitlines() == [
        *("opened 1", "batch 3", "batch 2"),
        *("opened 2", "batch 3", "batch 2"),
    ]


@pytest.mark.parametrize("system", ["from-a", "ga", "only-b"])
def test_a_system_trained_on_one_corpus_gives_another_what_its_stored_model_does(project, system):
    documents = [example.document for example in sumlab.read_corpus(project.folder / "b.jsonl")]
    rows = project.table("corpora/b/predictions/summarizers.parquet")
    stored = sorted(
        (r["document_id"], r["text"]) for r in rows if (r["system"], r["seed"]) == (system, 1)
    )
    for folder, words in (("a", 12), ("b", None)):
        model = project.results / "corpora" / folder
        summaries = sumlab.summarize(documents, system, model=model, words=words)
        assert [summary.text for summary in summaries] == [text for _, text in stored]
    assert not (project.results / "corpora/b/models/summarizers" / system).exists()
    assert (
        "train:a-holdout" in project.score(corpus="b", system=system, metric="words")["signature"]
    )


def test_a_corpus_that_may_not_be_passed_on_is_supplied_by_the_reader(project, sumlab_command):
    bundle, corpus = project.results / "bundle.zip", project.folder / "a.jsonl"
    files = read_archive(bundle).files
    held = "".join(text for name, text in files.items() if "corpora/b/" not in name)
    assert not any(s[:30] in held for r in samples.records(len(SPLITS)) for s in r["sentences"])
    assert "--corpus a=PATH" in files["README.txt"]
    assert "add --corpus a=PATH" in sumlab_command("verify", bundle)[2]
    assert sumlab_command("verify", bundle, "--corpus", f"a={corpus}")[0] == 0
    other = samples.write(corpus.with_name("other.jsonl"), corpus.read_text().replace("e", "a"))
    assert sumlab_command("verify", bundle, "--corpus", f"a={other}")[0] == 2


def test_the_whole_study_is_no_model(project):
    with pytest.raises(sumlab.InputError, match=r"several corpora; name one of .*corpora/a"):
        sumlab.summarize([sumlab.Document("d", ["Text."])], "lead", model=project.results)


def test_one_corpuss_change_reruns_nothing_of_anothers(project):
    def corpora_with_jobs():
        planned = project.run("--dry-run").stdout
        return set(re.findall(r"wildcards: study=combined/corpora/(\w+)", planned))

    assert corpora_with_jobs() == set()
    project.config["corpora"]["b"]["words"] = 14
    assert corpora_with_jobs() == {"b"}
    write_corpus(project.folder / "b.jsonl", 5)
    project.run("results/combined/corpora/b/corpus/plan.json")
    assert corpora_with_jobs() == {"b"}
