"""The whole graph of studies/clscisumm.yaml, on the small sample corpus."""

import json
import re
import shutil
from pathlib import Path

import pytest
import yaml

import reports
from samples import write
from sumlab.clscisumm.citance_files import read_citances
from sumlab.core.plugins.registry import TASKS
from sumlab.reading.contents import Repairs
from sumlab.workflow.fingerprints import fingerprints_behind
from workflows import QUICK, ROOT, Project

pytestmark = [pytest.mark.slow, pytest.mark.xdist_group("clscisumm study")]
STUDY = ROOT / "studies/clscisumm.yaml"


@pytest.fixture(scope="module")
def study(tmp_path_factory, mirror):
    folder = tmp_path_factory.mktemp("clscisumm")
    shutil.make_archive(folder / "mirror/scisumm-corpus", "gztar", mirror)
    gold = mirror / "scisumm-corpus/data/Test-Set-2018-Gold"
    for paper in ("E00-1000", "E00-1001"):
        write(folder / f"other/task1/{paper}.csv", (gold / f"Task1/{paper}_a.csv").read_text())
    listed = yaml.safe_load(STUDY.read_text())

    config = QUICK | {
        "study": "slice",
        "mirror": "mirror",
        "seeds": [1],
        "words": 40,
        "position": None,
    }
    # Variants and sweeps of one method, and the classic summarizers, would only add time.
    linkers = [
        "bm25",
        "njust",
        "jadavpur",
        {"method": "sumlab", "features": ["lexical", "structure"]},
    ]
    summarizers = [
        "lead",
        "njust",
        "jadavpur",
        "abstract",
        {"method": "expected-rouge", "rounds": 10},
        {"name": "sumlab-community", "method": "community", "selection": "expected"},
    ]
    summarizers.append({"name": "njust-gold", "method": "njust", "linker": "gold"})
    config |= {
        "linkers": linkers,
        "summarizers": summarizers,
        "submissions": listed["submissions"][:5],
    }
    config |= {"facets": ["majority", "njust", "jadavpur", listed["facets"][-1]]}
    scoring = {
        "rouge_score": False,
        "baselines": {"facets": ["majority"], "summarization": ["lead", "abstract"]},
    }
    config |= {
        "vectors": [{"method": "word2vec", "dimensions": 8}, {"method": "fasttext", "buckets": 100}]
    }
    project = Project(folder, config | {"runs": {"other": "other"}, "scoring": scoring})
    project.run("dev", overlays=[STUDY])
    project.after_dev = [path.relative_to(project.results) for path in project.results.rglob("*")]
    project.output = project.run("all", "bundle", overlays=[STUDY]).stdout
    return project


def test_the_dev_target_leaves_the_test_set_alone(study):
    assert any(path.name == "scores.parquet" for path in study.after_dev)
    assert not [path for path in study.after_dev if "test" in str(path)]


@pytest.mark.parametrize("system", ["bm25", "njust", "jadavpur", "sumlab", "sumlab-community"])
def test_a_submission_covers_every_paper_and_citance(study, system):
    folder = study.results / "submissions" / system
    assert [len(read_citances(path, Repairs())) for path in folder.glob("Task1/*.csv")] == [8, 8, 8]
    assert [len(path.read_text().split()) <= 40 for path in folder.glob("Task2/*.txt")] == [
        True
    ] * 3


def test_the_command_line_gives_the_workflows_figures(study, mirror, sumlab_command):
    arguments = [
        study.results / "submissions/bm25",
        "--gold",
        mirror / "scisumm-corpus/data/Test-Set-2018-Gold",
    ]
    for profile, facets, summarizer in (
        ("official", "bm25", "bm25"),
        ("corrected", "majority@bm25", "lead"),
    ):
        result = json.loads(sumlab_command("score", *arguments, "--profile", profile, "--json")[1])
        for figure, wanted in (
            (result["task1a"], {"system": "bm25", "metric": "sentence_f1"}),
            (result["task1b"], {"system": facets, "metric": "facet_f1"}),
            (
                result["task2"]["human"]["rouge2"],
                {"system": summarizer, "metric": "rouge2_f1", "reference": "human"},
            ),
        ):
            assert (
                0 < figure["f1"] == pytest.approx(study.score(profile=profile, **wanted)["value"])
            )


def test_link_uses_a_model_that_needs_word_vectors(study, tmp_path, sumlab_command):
    paper = write(tmp_path / "p.txt", "Abstract\nWe propose a parser. Cats sleep.")
    citances = write(tmp_path / "c.txt", "They propose a parser.")
    arguments = ["--model", study.results, "--system", "njust", "--json"]
    code, out, err = sumlab_command("link", paper, citances, *arguments)
    assert code == 0 and len(json.loads(out)["citances"]) == 1, err


def test_the_bundle_verifies_with_its_stop_list_and_its_runs(study, sumlab_command):
    code, out, err = sumlab_command("verify", study.results / "bundle.zip")
    assert code == 0, out + err


def test_another_systems_run_is_scored_and_tested_beside_ours(study):
    assert "no Task1 file for E00-1002" in study.output
    recall = [
        study.score(system="other", metric="sentence_recall", profile=p)["value"]
        for p in ("official", "corrected")
    ]
    assert recall == pytest.approx([1, 2 / 3])
    tests = {
        (r["profile"], r["baseline"])
        for r in study.table("comparisons.parquet")
        if r["system"] == "other"
    }
    assert {("official", "bm25"), ("corrected", "bm25")} <= tests


def test_the_papers_protocols_and_figures_stand_apart(study):
    protocols = {row["protocol"] for row in study.table() if row["system"] == "njust"}
    assert {"sampled-pairs", "sampled-papers", "split-80-20", "whole-paper"} <= protocols
    signature = study.score(system="njust", metric="sentence_f1")["signature"]
    assert "fasttext:gensim" in signature
    assert 0.64 in [row["value"] for row in study.table("published.parquet")]
    assert "MLP, fastText" in (study.results / "report/index.html").read_text()


def test_a_headline_tests_against_the_strongest_baseline(study, tmp_path):
    scope = {"metric": "rouge2_f1", "reference": "human"}
    headline = " ".join((study.results / "report/headlines.txt").read_text().split())
    chosen, baseline = re.match(r".*?: (\S+) is chosen.*? (\S+), the strongest", headline).groups()
    rivals = {name: study.score(system=name, **scope)["value"] for name in ("lead", "abstract")}
    rivals.pop(chosen, None)
    assert rivals[baseline] == max(rivals.values())
    reports.check_tables_fit(reports.latex_tables(study.results), tmp_path)


def test_only_what_is_ranked_apart_was_made_from_test_gold(study, monkeypatch):
    monkeypatch.chdir(study.folder)
    from_gold = set()
    for shard in Path("results/slice/shards").glob("*/*/*/test-0"):
        inputs = [name for made in fingerprints_behind([str(shard)]) for name in made["inputs"]]
        if any("gold/test" in name for name in inputs):
            task = TASKS.get(shard.parts[-3], "summarization")  # the toplines have a folder apart
            from_gold |= {(task, table.stem) for table in shard.glob("*.parquet")}
    apart = (row for row in study.table() if row["protocol"] in ("gold-spans", "topline"))
    assert from_gold - {("linking", "gold"), ("summarization", "exact")} == {
        (row["task"], row["system"]) for row in apart
    }
