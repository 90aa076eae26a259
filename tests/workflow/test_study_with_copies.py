"""A study leaves copies out of training, and says so."""

import json

import pytest

import samples
from workflows import Project

pytestmark = pytest.mark.xdist_group("copies")

WITNESS = """
import json
from sumlab import Summarizer

class Witness(Summarizer):
    def fit(self, examples, context):
        return {"seen": [example.document.id for example in examples]}

    def write(self, document, context):
        return json.dumps(context.model["seen"])
"""


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    """Each of the ten training documents is a fold of its own."""
    folder = tmp_path_factory.mktemp("copies")
    samples.write(folder / "witness.py", WITNESS)
    project = Project.tiny(folder, summarizers=["witness.py"], folds=10, words=100)
    records = [record | {"split": "train"} for record in samples.records(9)]
    with_byline = {"id": "again", "sentences": ["By a reporter.", *records[1]["sentences"]]}
    records += [records[1] | with_byline, records[0] | {"id": "tested", "split": "test"}]
    samples.write_jsonl(folder / "corpus.jsonl", records)
    project.output = project.run().stdout
    project.page = (project.results / "report/index.html").read_text()
    return project


def test_each_model_did_without_the_copies_of_what_it_predicts(project):
    training = {row["document_id"] for row in project.table("corpus/folds.parquet")}
    rows = project.table("predictions/summarizers.parquet")
    unseen = {row["document_id"]: training - set(json.loads(row["text"])) for row in rows}
    pair = {"d0001", "again"}
    expected = {name: pair if name in pair else {name} for name in training}
    assert unseen == expected | {"tested": {"d0000"}}


@pytest.mark.parametrize(
    "text",
    [
        "1 of 10 training documents are copies or near copies of test documents",
        "2 of 10 training documents are copies or near copies of documents in another fold",
    ],
)
def test_the_console_and_the_report_count_them(project, text):
    assert text in project.output and text in project.page


def test_the_methods_paragraph_counts_what_was_learned_from(project):
    assert "(1 of 10 documents). Trained systems learned from 9 documents." in project.page
    assert "documents were left out of its training." in project.page
