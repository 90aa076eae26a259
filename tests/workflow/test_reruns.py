"""After each kind of change to a finished study, exactly these jobs run."""

import copy
import hashlib
import json
import shutil
from importlib.metadata import version

import pytest

import samples
from workflows import Project, copy_tree

pytestmark = pytest.mark.xdist_group("reruns")

REPORT = {"gather_scores", "record_study", "write_report"}
AFTER_A_SUMMARIZER = REPORT | {
    "gather_predictions/summarizers",
    "score_shard/dev-0",
    "aggregate_scores/dev",
}


def predicting(*names):
    return {f"predict_shard/summarizers/{name}.dev-0" for name in names}


@pytest.fixture(scope="module")
def finished(tmp_path_factory):
    """A study that has run, and a copy of its folder that no test changes."""
    folder = copy_tree(tmp_path_factory.mktemp("reruns") / "project")
    project = Project.tiny(folder, snakefile=folder / "Snakefile")
    project.run()
    return project, shutil.copytree(folder, folder.with_name("untouched"), symlinks=True)


@pytest.fixture
def project(finished):
    """The finished study, put back where it ran, with the times of its files."""
    original, untouched = finished
    shutil.rmtree(original.folder)
    shutil.copytree(untouched, original.folder, symlinks=True)
    return copy.deepcopy(original)


def edit(project, file, old, new):
    path = project.folder / file
    assert old in path.read_text()
    path.write_text(path.read_text().replace(old, new, 1))


def test_an_overlay_replaces_the_list_of_methods(project):
    assert {row["system"] for row in project.table()} == {"lead", "lexrank"}


def test_a_finished_study_runs_nothing_and_ends_with_its_table_and_findings(project):
    assert project.jobs_of_a_run() == set()
    table, findings = project.printed.split("Summaries: corpus, dev documents\n")[1].split("\n\n")
    ranked = sorted(
        (-project.score(system=name, metric="rouge2_f1", split="dev")["value"], name)
        for name in ("lead", "lexrank")
    )
    for line, (value, name) in zip(table.splitlines()[2:4], ranked, strict=True):
        assert line.startswith(name) and f" {-100 * value:.1f}" in line
    assert findings.endswith("Report: results/tiny/report/index.html\n")


@pytest.mark.parametrize(("target", "has_table"), [("dev", True), ("corpus", False)])
def test_a_target_prints_only_what_it_has_brought_up_to_date(project, target, has_table):
    printed = project.run(target, "--logger", "sumlab").stdout
    assert ("dev documents\nSystem" in printed) == has_table
    assert "Report: " not in printed


def test_editing_a_comment_in_the_library(project):
    edit(project, "workflow_scripts/sumlab/text/graph.py", '    """', '    # New.\n    """New. ')
    assert project.jobs_of_a_run() == set()


def test_editing_one_method(project):
    before = project.table()
    edit(
        project,
        "workflow_scripts/sumlab/methods/summarizers/lead.py",
        "[-position for",
        "[position for",
    )
    assert project.jobs_of_a_run() == predicting("lead") | AFTER_A_SUMMARIZER
    assert project.printed.count("dev documents\nSystem") == 1
    # The job ran the edited file, not that of the installed sumlab.
    pairs = zip(before, project.table(), strict=True)
    assert {new["system"] for old, new in pairs if old["value"] != new["value"]} == {"lead"}


@pytest.mark.slow
def test_editing_the_scorer_reruns_no_method(project):
    with (project.folder / "workflow_scripts/sumlab/statistics/formulas.py").open("a") as file:
        file.write("MORE = 1\n")
    scoring = {"score_shard/dev-0", "aggregate_scores/dev", "aggregate_scores/test"}
    assert project.jobs_of_a_run() == scoring | REPORT


def test_losing_snakemakes_records_or_saving_the_corpus_again(project):
    shutil.rmtree(project.folder / ".snakemake")
    samples.write_jsonl(project.folder / "corpus.jsonl", samples.records(12))
    assert project.jobs_of_a_run() == set()


def test_editing_a_template(project):
    edit(project, "workflow_scripts/sumlab/report/web/style.css", "white", "ivory")
    assert project.jobs_of_a_run() == {"write_report"}


@pytest.mark.slow
def test_changing_one_parameter(project):
    project.config["summarizers"] = ["lead", {"method": "lexrank", "threshold": 0.3}]
    assert project.jobs_of_a_run() == predicting("lexrank") | AFTER_A_SUMMARIZER


@pytest.mark.slow
def test_adding_a_method(project):
    project.config["summarizers"] += ["mmr"]
    assert project.jobs_of_a_run() == predicting("mmr") | AFTER_A_SUMMARIZER


@pytest.mark.slow
def test_removing_a_method_leaves_nothing_of_it_in_the_results(project):
    project.config["summarizers"] = ["lead"]
    assert project.jobs_of_a_run() == AFTER_A_SUMMARIZER
    for table in ("scores.parquet", "predictions/summarizers.parquet"):
        assert {row["system"] for row in project.table(table)} == {"lead"}


def test_editing_one_rule(project):
    edit(
        project,
        "rules/report.smk",
        "job=job_of(ReportJob.of),",
        "job=job_of(ReportJob.of),\n        more=1,",
    )
    assert project.jobs_of_a_run() == {"write_report"}


@pytest.mark.slow
def test_deleting_one_output(project):
    (project.results / "scores.parquet").unlink()
    assert project.jobs_of_a_run() == {"gather_scores", "write_report"}


@pytest.mark.slow
def test_changing_a_corpus_file(project):
    samples.write_jsonl(project.folder / "corpus.jsonl", samples.records(13))
    reading = {"read_corpus", "plan_study", "check_corpus", "aggregate_scores/test"}
    assert project.jobs_of_a_run() == reading | predicting("lead", "lexrank") | AFTER_A_SUMMARIZER
    assert {row["n"] for row in project.table()} == {13}


@pytest.mark.slow
def test_a_second_study_in_the_folder_leaves_the_first_alone(project):
    second = project.config | {"study": "second", "words": 10, "summarizers": ["lead"]}
    other = Project(project.folder, second, project.folder / "Snakefile")
    other.run("scores")
    assert other.score(system="lead", metric="words", split="dev")["value"] <= 10
    assert project.jobs_of_a_run() == set()
    assert project.score(system="lead", metric="words", split="dev")["value"] > 10


def test_the_record_has_the_config_seeds_versions_and_checksums(project):
    record = json.loads((project.results / "study.json").read_text())
    assert (record["config"]["words"], record["config"]["seeds"]) == (20, [1, 2, 3])
    (environment,) = record["versions"]["environments"]
    assert (environment["packages"]["numpy"], environment["device"]) == (version("numpy"), "cpu")
    assert {"read_corpus", "predict_shard", "score_shard"} <= set(environment["rules"])
    sentences = "results/tiny/corpus/sentences.parquet"
    checksum = hashlib.sha256((project.folder / sentences).read_bytes()).hexdigest()
    assert record["checksums"][sentences] == checksum


def test_a_misspelling_stops_the_run_before_any_job(tmp_path):
    done = Project.tiny(tmp_path, summarizers=["lexrnak"]).run(check=False)
    assert done.returncode == 2 and "did you mean 'lexrank'" in done.stdout
    assert not (tmp_path / "results").exists()
