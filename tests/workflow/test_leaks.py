"""No system that is ranked with the others gets anything made from test gold."""

import copy
import json
import pickle

import pytest

import samples
import sumlab
from sumlab.methods.running.runner import WatchedQueries
from workflows import QUICK, Project

pytestmark = pytest.mark.xdist_group("leaks")

FILES = {
    # ACLSum, with test gold that a file can replace.
    "swapped.py": """
from dataclasses import replace
from sumlab import Reference
from sumlab.corpora import aclsum

class Swapped(aclsum.AclSum):
    def read(self, reading):
        other = reading.path.read_text()
        for example in super().read(reading):
            if other and example.split == "test":
                example.references = [Reference(other)]
                example.links = [replace(link, sentences=(0,)) for link in example.links]
                example.document.queries = [replace(q, text=other) for q in example.document.queries]
            yield example
""",
    "peek.py": """
from sumlab import Summarizer

class Peek(Summarizer):
    only: str = ""

    def predict(self, document, context):
        if self.only not in document.id:
            return [0] * len(document.sentences)
        answer = set(" ".join(query.text for query in document.queries).split())
        return [len(answer & set(sentence.split())) for sentence in document.sentences]
""",
    "oracle.py": """
from sumlab import Declaration, Need, Summarizer

class Oracle(Summarizer):
    def declare(self):
        return Declaration(needs=[Need("toplines", "exact")])

    def predict(self, document, context):
        return context.topline_credit(document)
""",
    "echo.py": """
from sumlab import Declaration, Need, Summarizer

class Echo(Summarizer):
    of: str

    def declare(self):
        return Declaration(needs=[Need("summarizers", self.of)])

    def predict(self, document, context):
        return context.scores(self.of, document)
""",
    "witness.py": """
import json
from sumlab import Declaration, Need, Summarizer

class Witness(Summarizer):
    '''Its summary lists every document that its model could find anything of.'''

    def declare(self):
        return Declaration(training_needs=[Need("toplines", "exact"), Need("features", "structure")])

    def fit(self, examples, context):
        through_inputs = {name for by_document in context.inputs.values() for name in by_document}
        return {"seen": sorted(through_inputs | {example.document.id for example in examples})}

    def write(self, document, context):
        assert not context.inputs
        return json.dumps(context.model["seen"])
""",
    "vocabulary.py": """
from sumlab import Declaration, Need, Summarizer

class Vocabulary(Summarizer):
    def declare(self):
        return Declaration(needs=[Need("vectors", "bert")])

    def predict(self, document, context):
        return context.vectors("bert").means(document.sentences).sum(axis=1).round(3)
""",
}
RANKED = {"lead", "lexrank", "sumlab", "ga", "witness", "vocabulary"}
TEST_IDS = sorted(e.document.id for e in sumlab.read_corpus(limit=4) if e.split == "test")


def predictions(project, part):
    rows = project.table("predictions/summarizers.parquet")
    return {
        (r["system"], r["document_id"], r["seed"]): r["text"] for r in rows if r["part"] == part
    }


@pytest.fixture(scope="module")
def project(tmp_path_factory, encoder):
    folder = tmp_path_factory.mktemp("leaks")
    for name, code in (FILES | {"other.txt": ""}).items():
        samples.write(folder / name, code)
    summarizers = [
        "lead",
        "lexrank",
        "sumlab",
        "peek.py",
        "oracle.py",
        "witness.py",
        "vocabulary.py",
    ]
    summarizers += [
        {"name": "ga", "method": "genetic", "position": "learned1"},
        {"name": "peek-once", "method": "peek.py", "only": TEST_IDS[-1]},
        {"name": "echo-{of}", "method": "echo.py", "of": ["peek", "oracle"]},
    ]
    config = QUICK | {
        "study": "leaks",
        "corpus": {"format": "swapped.py", "path": "other.txt", "limit": 4},
        "seeds": [1],
        "vectors": [{"method": "bert", "model": str(encoder), "contexts": 3}],
        "validation": "cross",
        "summarizers": summarizers,
        "scoring": {"rouge_score": False, "resamples": 100},
    }
    project = Project(folder, config)
    project.output = project.run().stdout
    return project


def protocols(project):
    rows = (r for r in project.table() if (r["task"], r["split"]) == ("summarization", "test"))
    return {row["system"]: row["protocol"] for row in rows}


def test_reading_queries_without_declaring_them_works_but_is_ranked_apart(project):
    found = protocols(project)
    assert found["peek"] == found["peek-once"] == found["echo-peek"] == "query-guided"
    assert "warning: peek reads `document.queries`" in project.output
    peek, lead = (
        project.score(system=name, metric="rouge2_f1")["value"] for name in ("peek", "lead")
    )
    assert peek > lead


def test_needing_the_toplines_is_ranked_apart(project):
    assert protocols(project)["oracle"] == protocols(project)["echo-oracle"] == "given-toplines"
    assert "name them under `training_needs`" in project.output


def test_only_the_others_are_ranked_and_tested_together(project):
    assert {
        name for name, protocol in protocols(project).items() if protocol == "document"
    } == RANKED
    rows = project.table("comparisons.parquet")
    tested = {r["system"] for r in rows if (r["baseline"], r["split"]) == ("lead", "test")}
    assert tested == RANKED - {"lead"}


def test_no_model_saw_a_document_that_it_predicts(project):
    dev = {row["document_id"]: row["fold"] for row in project.table("corpus/folds.parquet")}
    found = predictions(project, "dev") | predictions(project, "test")
    seen = {
        name: json.loads(text) for (system, name, _), text in found.items() if system == "witness"
    }
    assert len(seen) == 12
    for name, others in seen.items():
        assert others == sorted(other for other in dev if dev[other] != dev.get(name))


@pytest.mark.slow
def test_other_test_gold_changes_no_prediction_of_a_ranked_system(project):
    before = predictions(project, "test")
    samples.write(project.folder / "other.txt", "The parser uses a grammar of trees in a forest.")
    assert "predict_shard/summarizers/sumlab.test-0" in project.jobs_of_a_run("predictions")
    after = predictions(project, "test")
    changed = {key[0] for key in before if before[key] != after[key]}
    assert {"peek", "oracle", "topline"} <= changed and not changed & RANKED


def test_the_api_warns_of_the_same(tmp_path):
    method = str(samples.write(tmp_path / "peek.py", FILES["peek.py"]))
    with pytest.warns(UserWarning, match="reads `document.queries`"):
        (summary,) = sumlab.summarize([sumlab.read_corpus(limit=1)[0].document], method)
    assert summary.text


@pytest.mark.parametrize(
    "read",
    [
        list,
        len,
        bool,
        copy.copy,
        copy.deepcopy,
        pickle.dumps,
        lambda q: q[0],
        lambda q: [*q],
    ],
)
def test_every_way_of_reading_the_queries_is_noticed(read):
    reads = []
    queries = WatchedQueries([sumlab.Query("q", "text")], lambda: reads.append(1))
    assert not reads and read(queries) and reads


@pytest.mark.filterwarnings("error")
def test_printing_a_document_is_not_reading_its_queries(tmp_path, capsys):
    code = FILES["peek.py"].replace("if self.only not in document.id:", "if not print(document):")
    document = sumlab.Document("d", ["Text."], queries=[sumlab.Query("q", "the answer")])
    sumlab.summarize([document], str(samples.write(tmp_path / "printer.py", code)))
    printed = capsys.readouterr().out
    assert "Text." in printed and "the answer" not in printed
