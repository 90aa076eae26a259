"""What every method of a family must do. A new file in a family's folder is tested here."""

import os
import re
import shutil
import subprocess
import sys
from dataclasses import replace

import numpy as np
import pytest

import samples
import servers
from sumlab import Document, Link, Query
from sumlab.core.budget import Budget
from sumlab.core.documents import Listing
from sumlab.core.plugins.registry import METHOD_FAMILIES, plugin_class, plugin_names
from sumlab.core.system_ids import SystemId
from sumlab.corpora.preparing.copies import write_copies
from sumlab.methods.base import GOLD_SPANS, TOPLINES
from sumlab.methods.running.runner import Output, Runner
from sumlab.methods.running.system import System
from sumlab.methods.running.training import texts_of
from sumlab.methods.topline.exact import ToplineFinder
from sumlab.tables.corpus import CorpusTables, write_corpus
from sumlab.tables.models import load_model, save_model
from sumlab.tables.predictions import read_features, write_outputs
from sumlab.text.word_vectors import WordVectors
from sumlab.workflow.fingerprints import is_current, read_fingerprint

pytestmark = pytest.mark.xdist_group("contract")

BUDGET = 30
NEURAL = ("bert", "dense", "cross", "embeddings", "bertsumext")
ASKED = [
    Query("empty", ""),
    Query("unknown", "zzz qqq"),
    Query("plain", "The parser uses a grammar."),
]
AWKWARD = [
    Document(
        "capitals", ["THE PARSER USES A GRAMMAR.", "A TAGGER HELPS THE PARSER."], queries=ASKED
    ),
    Document("repeats", ["The parser works well."] * 3 + ["A grammar helps it."], queries=ASKED),
    Document("single", ["Parser."], queries=ASKED[2:]),
    Document("wordless", ["...", "the of", ""], queries=ASKED),
    Document("too long", ["parser " * 40], queries=ASKED),
    Document("asked", ["A parser.", "A tagger.", "Trees."], query="Tagger?", sources=[0, 0, 2]),
    Document("uncited", ["The parser uses a grammar."]),
]


class Bench:
    """Trains and runs any method, with whatever it needs, on the small corpus."""

    def __init__(self, mirror, folder, encoder):
        write_corpus(samples.read("clscisumm", mirror / "scisumm-corpus"), folder)
        self.tables, self.folder, self.outputs = (
            CorpusTables(folder / "documents.parquet"),
            folder,
            {},
        )
        write_copies(self.tables, folder / "copies.parquet")
        self.examples = self.tables.examples(self.tables.ids("dev"))
        self.documents = [example.document for example in self.examples] + AWKWARD
        (folder / "glove.txt").write_text("parser 1 0\nGrammar 0 1\n")
        self.params = {"word2vec": {"dimensions": 8}, "fasttext": {"dimensions": 8, "buckets": 500}}
        self.params |= {name: {"model": str(encoder)} for name in NEURAL}
        rows = [{"id": d.id, "summary": d.sentences[0][:60] + "\nMore."} for d in self.documents]
        self.params["outputs"] = {"path": str(samples.write_jsonl(folder / "outputs.jsonl", rows))}
        self.params["file"] = {"path": str(folder / "glove.txt")}

    def prepare(self, family, name, budget=(BUDGET, None), **params):
        """The runner, its inputs, and the model that it fitted."""
        if (family, name) == ("linkers", "njust"):
            params["threshold"] = 0  # the sample is too small to make the MLP sure of anything
        params = self.params.get(name, {}) | params
        system = {"family": family, "name": name, "method": name, "params": params}
        system |= {"budget": Budget.of(*budget), "language": "en"}
        runner = Runner(System(**system), lambda: Listing(dev=[d.id for d in self.documents]))
        needs = [*runner.declaration.needs, *runner.declaration.training_needs]
        inputs = {need: self.output(need) for need in needs}
        return (
            runner,
            inputs,
            runner.fit(self.examples, inputs, 1, texts=texts_of(self.tables, False)),
        )

    def stored(self, model):
        save_model(model, self.folder / "model", {})
        return load_model(self.folder / "model")

    def output(self, need):
        if need not in self.outputs:
            self.outputs[need] = Output(self._values(need))
        return self.outputs[need]

    def _values(self, need):
        if need == TOPLINES:
            found = (
                (e.document, ToplineFinder(BUDGET).find(e.document.sentences, e.summaries()))
                for e in self.examples
            )
            return {
                document.id: topline.credit(len(document.sentences)) for document, topline in found
            }
        if need.name == "gold":
            spans = {d.id: [Link(query.id, (0,)) for query in d.queries] for d in AWKWARD}
            return spans | {
                e.document.id: [replace(k, facets=()) for k in e.links] for e in self.examples
            }
        name, _, linker = need.name.partition("@")
        runner, inputs, model = self.prepare(
            need.family, name, **({"linker": linker} if linker else {})
        )
        if need.family == "vectors":
            return WordVectors(model)
        return predicted(runner, inputs, model, self.documents)

    def run(self, family, name, **params):
        """A stored model gives what the fresh one does, in any order of documents."""
        runner, inputs, model = self.prepare(family, name, **params)
        outputs = predicted(runner, inputs, model, self.documents)
        again = predicted(runner, inputs, self.stored(model), self.documents[::-1])
        np.testing.assert_equal(again, outputs)
        return [(document, outputs[document.id]) for document in self.documents]


def predicted(runner, inputs, model, documents):
    runner.use(model, inputs, 1)
    return runner.predict(documents, inputs, 1).values


@pytest.fixture(scope="module")
def bench(mirror, tmp_path_factory, encoder):
    bench = Bench(mirror, tmp_path_factory.mktemp("bench"), encoder)
    with servers.serving() as server, pytest.MonkeyPatch.context() as patch:
        patch.setenv("SUMLAB_CACHE", str(bench.folder / "cache"))
        server.answer = lambda _: "It parses. It tags."
        bench.params["generate"] = {"model": "m", "base_url": server.url}
        yield bench


def cases(family, *variants):
    return [(name, {}) for name in plugin_names(family)] + list(variants)


CLASSIFIERS = ["svm", "naive-bayes", "knn", "tree", "forest", "xgboost", "lightgbm"]


@pytest.mark.parametrize(
    ("name", "params"),
    cases(
        "summarizers",
        ("genetic", {"unit": "3gram"}),
        ("community", {"selection": "expected"}),
        ("bertsumext", {"tokens": 16, "windows": 3}),
        *(
            (name, {"embeddings": "embeddings"})
            for name in ("expected-rouge", "pacsum", "hiporank")
        ),
    ),
    ids=str,
)
def test_summarizer(bench, name, params):
    outputs = bench.run("summarizers", name, **params)
    for document, summary in outputs:
        assert len(summary.text.split()) <= BUDGET
        assert len(set(summary.sentences)) == len(summary.sentences)
        taken = [document.sentences[position] for position in summary.sentences]
        cut = [sentence for sentence in taken if sentence not in summary.text]
        # Without a query, as here, `query` takes the lead.
        cuts = (
            name == "query" or plugin_class("summarizers", name).model_construct().overflow == "cut"
        )
        assert len(cut) <= cuts
        assert all(any(map(sentence.startswith, summary.text.split("\n"))) for sentence in cut)
    assert any(summary.text for _, summary in outputs)


@pytest.mark.parametrize("name", plugin_names("summarizers"))
def test_summarizer_with_a_budget_in_sentences(bench, name):
    summaries = predicted(*bench.prepare("summarizers", name, (None, 2)), bench.documents).values()
    assert max(len(summary.text.splitlines()) for summary in summaries) == 2


@pytest.mark.parametrize(
    ("name", "params"),
    cases(
        "linkers",
        ("njust", {"vectors": "word2vec"}),
        ("sumlab", {"threshold_folds": 3}),
        *(("njust", {"classifier": c}) for c in CLASSIFIERS),
    ),
    ids=str,
)
def test_linker(bench, name, params):
    outputs = bench.run("linkers", name, **params)
    for document, links in outputs:
        assert [link.query_id for link in links] == [query.id for query in document.queries]
        for link in links:
            assert len(link.scores) == len(document.sentences) and len(link.sentences) <= 5
            assert all(np.isfinite(link.scores[position]) for position in link.sentences)
    if params.get("classifier", "mlp" if name == "njust" else "") != "mlp":
        # The sample is easy for anything that looks at shared words.
        pairs = zip(bench.examples, outputs, strict=False)
        hits = [
            np.argmax(links[row].scores) in gold.sentences
            for e, (_, links) in pairs
            for row, gold in e.spans()
        ]
        assert np.mean(hits) > 0.5


@pytest.mark.parametrize(
    ("name", "params"),
    cases(
        "facets",
        *(
            ("njust", {"input": i, "classifier": "tree"})
            for i in ("onehot-citance", "tf-both", "product")
        ),
        ("njust", {"vectors": "bert", "input": "difference", "classifier": "xgboost"}),
        ("jadavpur", {"vectors": "file"}),
        ("sumlab", {"rule": "micro"}),
        *(("njust-deep", {"network": network, "epochs": 1}) for network in ("lstm", "rnn")),
    ),
    ids=str,
)
def test_facet_classifier(bench, name, params):
    for document, links in bench.run("facets", name, **params):
        assert len(links) == len(document.queries)
        assert all(
            link.facets and set(link.facets) <= {"aim", "method", "result"} for link in links
        )


@pytest.mark.parametrize("name", ["linear", "njust", "njust-deep", "jadavpur"])
def test_a_span_without_a_known_word_gets_the_counted_fallback(bench, name):
    runner, inputs, model = bench.prepare("facets", name)
    document = Document("d", ["xxx"], queries=ASKED[:2])
    spans = {GOLD_SPANS: Output({"d": [Link("empty", (0,)), Link("unknown", (0,))]})}
    links = predicted(runner, inputs | spans, model, [document])["d"]
    assert [(link.facets, link.fallback) for link in links] == [((model["facets"][0],), True)] * 2


@pytest.mark.parametrize("name", plugin_names("features"))
def test_featurizer(bench, name, tmp_path):
    outputs = bench.run("features", name)
    write_outputs(
        tmp_path / "t", SystemId("features", name), "dev", [(d, 1, own) for d, own in outputs]
    )
    stored = read_features([tmp_path / "t"])
    np.testing.assert_equal(stored, {document.id: own for document, own in outputs if own})
    for document, columns in outputs:
        count = len(document.sentences)
        assert columns or not document.queries
        for column in columns.values():
            assert (
                column.shape in ((count,), (len(document.queries), count))
                and np.isfinite(column).all()
            )


@pytest.mark.parametrize("name", plugin_names("vectors"))
def test_embedder(bench, name):
    first, second = (bench.prepare("vectors", name)[-1] for _ in "12")
    np.testing.assert_equal(second, bench.stored(first))
    means = WordVectors(first).means(["Parser GRAMMAR", "zzz", ""])
    assert means[0].any() and not means[1:].any()


def test_declaring_every_method_and_metric_loads_no_scientific_library():
    """Under conda, Snakemake's own Python has none."""
    code = f"""
import sys
from sumlab.core.plugins.registry import plugin_class, plugin_names
from sumlab.workflow.loading import load_studies
from sumlab.workflow import plan, targets
from sumlab.workflow.jobs import corpus, methods, ratings, report, scores, toplines
load_studies({{}})
for family in {[*METHOD_FAMILIES, "metrics"]}:
    for name in plugin_names(family):
        kind = plugin_class(family, name)
        required = [key for key, field in kind.model_fields.items() if field.is_required()]
        kind.model_construct(**dict.fromkeys(required, "x")).declare()
print(*{{name.split(".")[0] for name in sys.modules}})
"""
    loaded = set(subprocess.check_output([sys.executable, "-c", code], text=True).split())
    assert not {"numpy", "pyarrow", "scipy", "regex", "bs4", "lxml", "snakemake"} & loaded


@pytest.mark.parametrize(
    ("family", "name"), [("features", "dense"), ("features", "cross"), ("vectors", "bert")]
)
def test_a_pretrained_model_is_known_by_its_folders_content_or_by_its_commit(family, name, encoder):
    kind = plugin_class(family, name)
    assert kind(model=str(encoder)).declare().files == [str(encoder)]
    assert re.search(r"@[0-9a-f]{8}$", kind().declare().label)
    assert kind(model="some/model@0123456789").declare().label.endswith(":model@01234567")


def test_a_cached_model_needs_no_network_and_its_commit_is_recorded(encoder, tmp_path):
    commit, repository = "a" * 40, tmp_path / "hub/models--some--model"
    shutil.copytree(encoder, repository / "snapshots" / commit)
    branch = samples.write(repository / "refs/main", commit)
    code = """
import socket
from sumlab.workflow import fingerprints
from sumlab.methods.learning.encoders import bi_encoder
def refuse(*arguments): raise SystemExit("it asked the network")
socket.getaddrinfo = socket.socket.connect = refuse
bi_encoder("some/model")
fingerprints.finish_job("rule", "recipe", {}, ["output"])
"""
    environment = os.environ | {"HF_HUB_CACHE": str(tmp_path / "hub")}
    subprocess.run([sys.executable, "-c", code], cwd=tmp_path, env=environment, check=True)
    output = str(tmp_path / "output")
    assert read_fingerprint(output)["models"]["some/model"]["commit"] == commit
    assert is_current(output, "recipe")
    branch.write_text("b" * 40)
    assert not is_current(output, "recipe")
