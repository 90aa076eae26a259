"""A metric, a corpus and an ensemble, each one file outside the package, as the manual has them."""

import json

import pytest

import samples
from workflows import Project, files_in

pytestmark = pytest.mark.xdist_group("plug-ins")


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    folder = tmp_path_factory.mktemp("plugins")
    for page in ("adding-a-metric.md", "adding-a-corpus.md", "adding-a-method.md"):
        for name, code in files_in(page).items():
            samples.write(folder / name, code)
    records = [
        {"url": r["id"], "paragraphs": [" ".join(r["sentences"])], "headline": r["sentences"][1], "year": 2015 + n}
        for n, r in enumerate(samples.records(12))
    ]  # fmt: skip
    samples.write_jsonl(folder / "news.jsonl", records)
    config = {
        "corpus": {"format": "my_corpus.py", "path": "news.jsonl"},
        "summarizers": ["lead", "lexrank", "blend.py", {"method": "mmr", "relevance": [1, 0.1]}],
        "topline": None,
        "scoring": {
            "metrics": [{"metric": "my_metric.py", "n": 1}],
            "objective": "repetition",
            "rouge_score": False,
        },
    }
    project = Project(folder, config, name="my_corpus")
    project.run("all", "bundle")
    return project


def summaries(project, system):
    rows = project.table("predictions/summarizers.parquet")
    return [row for row in rows if (row["system"], row["part"]) == (system, "test")]


def test_the_corpus_brings_its_splits_its_budget_and_its_credit(project):
    row = project.score(system="lead", metric="rouge2_f1")
    assert (row["corpus"], row["n"]) == ("my_corpus", 6) and "|words:15|" in row["signature"]
    assert "the town archive" in (project.results / "report/index.html").read_text()


def test_the_metric_is_in_the_scores_the_tests_and_the_report(project):
    texts = [row["text"].lower().split() for row in summaries(project, "lead")]
    expected = sum(1 - len(set(words)) / len(words) for words in texts) / len(texts)
    row = project.score(system="lead", metric="repetition")
    assert row["value"] == pytest.approx(expected) and "metric:my_metric#" in row["signature"]
    tested = {
        (r["metric"], r["system"], r["baseline"]) for r in project.table("comparisons.parquet")
    }
    assert {("repetition", "blend", "lead"), ("rouge1_f1", "blend", "lead")} <= tested
    table = project.results / "report/tables/more/summarization-test-document-human-corrected.csv"
    header, *rows = (line.split(",") for line in table.read_text("utf-8-sig").splitlines())
    values = [float(row[1]) for row in rows]
    assert header[1] == "Repetition" and values == sorted(values)


def test_a_bundle_verifies_without_the_metrics_code(project, sumlab_command):
    code, out, err = sumlab_command("verify", project.results / "bundle.zip")
    assert code == 0 and "repetition" in out, out + err


def test_the_metric_can_choose_a_sweep(project):
    choice = json.loads((project.results / "models/summarizers/mmr/choice.json").read_text())
    assert choice["metric"] == "repetition" and len(set(choice["values"])) == 2
    assert choice["values"][choice["chosen"]] == min(choice["values"])


def test_an_ensemble_gets_the_other_summarizers_scores(project):
    from scipy.stats import rankdata

    rows = zip(*(summaries(project, name) for name in ("lead", "lexrank", "blend")), strict=True)
    for lead, lexrank, blend in rows:
        assert lead["scores"][:3] == [0, -1, -2]
        assert blend["scores"] == list(rankdata(lead["scores"]) + rankdata(lexrank["scores"]))


def test_editing_the_metric_reruns_only_what_it_decides(project):
    path = project.folder / "my_metric.py"
    path.write_text(path.read_text().replace(".lower()", ""))
    jobs = project.jobs_of_a_run("dev")
    assert {"score_metric/my_metric.dev-0", "choose_candidate/summarizers/mmr"} <= jobs
    assert not [job for job in jobs if job.startswith(("predict", "read"))]


@pytest.mark.slow
def test_a_sweep_without_gold_to_choose_by_takes_its_first_setting_and_says_so(tmp_path):
    code = files_in("adding-a-corpus.md")["my_corpus.py"].replace(
        "Example, Reference", "Example, Query, Reference"
    )
    samples.write(
        tmp_path / "asked.py",
        code.replace(", sentences),", ', sentences, queries=[Query("q", "dam")]),'),
    )
    record = {"url": "a", "paragraphs": ["The dam broke. " * 9], "headline": "Flood.", "year": 2021}
    samples.write_jsonl(tmp_path / "news.jsonl", [record])
    config = {
        "corpus": {"format": "asked.py", "path": "news.jsonl"},
        "summarizers": [],
        "topline": None,
    }
    project = Project(
        tmp_path, config | {"linkers": [{"method": "bm25", "span": [3, 4, 5]}]}, name="asked"
    )
    assert (
        "bm25 takes its first setting, span = 3" in project.run("results/asked/study.json").stdout
    )
    assert [row["sentences"] for row in project.table("predictions/linkers.parquet")] == [[0, 1, 2]]
