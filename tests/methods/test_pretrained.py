"""The models that come with sumlab."""

import re
import subprocess
import sys

import pytest
import yaml

import samples
from sumlab.clscisumm import links
from sumlab.clscisumm.task_files import STOP_LIST
from sumlab.core.documents import Case
from sumlab.core.system_ids import SystemId
from sumlab.evaluation.rows import values_of
from sumlab.methods.running.applying import TrainedStudy
from sumlab.methods.running.packaged import FOLDER
from sumlab.methods.running.records import read_record
from sumlab.reading.files import read_words
from sumlab.statistics.formulas import precision_recall_f1
from sumlab.text.rouge import Rouge
from sumlab.text.tokens import Tokenizer
from workflows import ROOT, Project

PAPER = """Abstract
We present a lattice decoder for speech. It raises accuracy to 90%.
1 Introduction
Cats sleep all day. Dogs bark at night.
"""


def test_they_are_small_and_hold_no_pickle():
    files = [path for path in FOLDER.rglob("*") if path.is_file()]
    assert sum(path.stat().st_size for path in files) < 3_000_000
    assert {path.suffix for path in files} == {".json", ".npy", ".lgb", ".md"}


def test_link_needs_neither_a_study_nor_torch(tmp_path):
    samples.write(tmp_path / "paper.txt", PAPER)
    samples.write(tmp_path / "citances.txt", "Doe (2001) decodes speech with lattices.")
    code = """
import sys
from sumlab.cli import main
main(["link", "paper.txt", "citances.txt", "--model", "pretrained"])
assert "torch" not in sys.modules
"""
    out = subprocess.check_output([sys.executable, "-c", code], cwd=tmp_path, text=True)
    links, summary = out.split("Summary\n")
    assert "facets: " in links and "lattice decoder" in links and "lattice decoder" in summary


def packaged_facet_params():
    (system,) = (s for s in read_record("pretrained")["systems"] if s["family"] == "facets")
    return system["params"]


def test_the_facet_classifier_is_the_one_that_its_study_makes():
    (entry,) = yaml.safe_load((ROOT / "studies/pretrained.yaml").read_text())["facets"]
    assert entry.items() <= (packaged_facet_params() | {"method": "sumlab"}).items()


@pytest.mark.slow
def test_the_facets_beat_always_answering_method_in_cross_validation(shared, tmp_path):
    ours = {"name": "packaged", "method": "sumlab"} | packaged_facet_params()
    config = {"mirror": str(shared / "data"), "facets": ["majority", ours]}
    config["submissions"] = [
        {"name": name, "linker": "sumlab", "facets": facets, "summarizer": "lead"}
        for name, facets in (("method", "majority"), ("ours", "packaged"))
    ]
    project = Project(tmp_path, config, name="facets")
    project.run("dev", overlays=[ROOT / "studies/pretrained.yaml", ROOT / "studies/facets.yaml"])
    tests = {
        row["system"]: row
        for row in project.table("dev/comparisons.parquet")
        if row["metric"] == "facet_f1"
    }
    assert tests["packaged"]["ci_low"] > 0
    assert tests["packaged@sumlab"]["difference"] > 0
    assert tests["packaged@sumlab"]["ci_low"] > -0.005


def test_they_score_as_the_manual_says(scisumm):
    from sumlab.corpora.clscisumm import ClSciSumm
    from sumlab.corpora.preparing.read import read_test_gold

    settings = {
        "path": scisumm,
        "format": "clscisumm",
        "limit": None,
        "columns": {},
        "abstract": True,
    }
    gold = read_test_gold(ClSciSumm(), settings)
    examples = list(gold.examples)
    study = TrainedStudy("pretrained", [example.document for example in examples], {})

    def f1(id, counter, measure):
        found = study.output(id).values
        counts = [
            c for e in examples for c in counter(e.document.id, e.links, found[e.document.id])
        ]
        return values_of(counts)[measure]

    summaries = study.output(SystemId("summarizers", "sumlab")).values
    cases = [Case(e.document.id, summaries[e.document.id].text, e.summaries()) for e in examples]
    stopwords = read_words(scisumm / STOP_LIST)
    counts = Rouge(Tokenizer(stem=True, stopwords=stopwords), metrics=("rouge2",)).counts(cases)
    measured = [
        f1(SystemId("linkers", "sumlab"), links.span_counts, "sentence_f1"),
        f1(SystemId("facets", "sumlab", linker="sumlab"), links.linked_facet_counts, "facet_f1"),
        precision_recall_f1(counts.sum(axis=0))[0, 2],
    ]
    manual = (ROOT / "docs/clscisumm.md").read_text().split("## Pretrained models")[1]
    said = re.findall(r"(\.\d{3}) for ", manual.split("\n## ")[0])
    assert measured == pytest.approx(list(map(float, said)), abs=0.0005)
