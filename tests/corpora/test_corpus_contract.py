"""What every corpus must do. A new file in corpora/ is tested here, on a sample named below."""

import json
import pickle
import subprocess
import sys
from itertools import product

import pytest

import samples
import sumlab
from sumlab.core.plugins.registry import plugin_class, plugin_names
from sumlab.tables.corpus import CorpusTables, write_corpus
from sumlab.workflow.config import load_config

pytestmark = pytest.mark.filterwarnings("ignore:.*published figures may not compare")
# `hub` is named by a key of its own, and test_hub.py tests it.
CORPORA = [name for name in plugin_names("corpora") if name != "hub"]
JUDGED = ["summeval", "realsumm", "qags-cnn", "qags-xsum"]


def write_meetings_reviews_and_ratings(folder):
    turns = [{"speaker": "Ann", "content": "It rained."}]
    asked = [{"query": "Why?", "answer": "Rain."}] * 3
    meeting = {"meeting_transcripts": turns, "general_query_list": asked, "specific_query_list": []}
    samples.write(folder / "qm/data/ALL/test/m.json", json.dumps(meeting))
    header = ["group_id", *(f"rev{k}" for k in range(1, 9)), "summ1", "summ2", "summ3"]
    for split in ("train", "val", "test"):
        rows = [header, *([f"{split}{k}", *["Good shoes."] * 11] for k in range(3))]
        text = "\n".join(map("\t".join, rows))
        samples.write(folder / f"few/artifacts/amazon/gold_summs/{split}.csv", text)
    articles = pickle.dumps({k: {"src": "It rained.", "ref_summ": "Rain."} for k in range(3)})
    for name in JUDGED:
        path = folder / "rated/SUM" / plugin_class("corpora", name).folder / "data.pkl"
        samples.write(path, "").write_bytes(articles)
    return {"qmsum": folder / "qm", "fewsum": folder / "few"} | dict.fromkeys(
        JUDGED, folder / "rated"
    )


@pytest.fixture
def paths(mirror, tmp_path):
    root = mirror / "scisumm-corpus"
    for number in range(3):
        article = f"<DOCNO>AP{number}</DOCNO><TEXT>It rained. We left.</TEXT>"
        samples.write(tmp_path / f"duc/docs/d1/AP{number}", article)
    samples.write(tmp_path / "duc/summaries/perdocs", '<SUM DOCREF="AP0">Rain.</SUM>')
    for split, name in (("train", "train"), ("validation", "dev"), ("test", "test")):
        rows = [
            {"paper_id": f"{name}{k}", "source": ["A b.\n"], "target": ["B."], "title": "T"}
            for k in range(3)
        ]
        samples.write_jsonl(
            samples.write(tmp_path / f"tldr/SciTLDR-Data/SciTLDR-A/{name}.jsonl", ""), rows
        )
        for kind, number in product(("wiki", "klexikon"), range(3)):
            samples.write(
                tmp_path / f"kl/data/splits/{split}/{kind}/Öl_{name}{number}.txt",
                "Öl brennt.\n\n== Name\nJa.",
            )
    return write_meetings_reviews_and_ratings(tmp_path) | {
        "wice": samples.write_wice(tmp_path / "wice"),
        "citation-integrity": samples.write_citation_integrity(tmp_path / "citint"),
        "summedits": samples.write_summedits(tmp_path / "edits"),
        "scitldr": tmp_path / "tldr",
        "klexikon": tmp_path / "kl",
        "aclsum": None,
        "clscisumm": root,
        "scisummnet": root,
        "topics": root / "data/Training-Set-2018",
        "duc": tmp_path / "duc",
        "own": samples.write_jsonl(tmp_path / "own.jsonl", samples.records(3)),
    }


def read(name, paths, limit):
    return samples.read(name, paths[name], limit=limit, is_own_copy=True)


@pytest.mark.parametrize("name", CORPORA)
def test_a_corpus_reads_the_same_twice_and_survives_its_tables(name, paths, tmp_path):
    contents = read(name, paths, 2)
    assert contents == read(name, paths, 2)
    lacks_references = name.startswith(("qags", "wice", "citation", "summedits"))
    assert any(example.summaries() for example in contents.examples) != lacks_references
    assert len(contents.examples) < len(read(name, paths, 3).examples)
    write_corpus(contents, tmp_path / "tables")
    documents = [example.document for example in contents.examples]
    tables = CorpusTables(tmp_path / "tables/documents.parquet")
    assert tables.documents([document.id for document in documents]) == documents


@pytest.mark.parametrize("name", CORPORA)
def test_a_corpus_declares_its_credit_and_whether_its_queries_give_the_answer(name, paths):
    declared = plugin_class("corpora", name)().declare()
    assert declared.named_after_path or (declared.citation and declared.licence)
    assert load_config(declared.usual)
    in_reference = [
        query.text in "\n".join(example.summaries())
        for example in read(name, paths, 2).examples
        for query in example.document.queries
    ]
    assert any(in_reference) == declared.queries_from_references


def test_declaring_every_corpus_loads_no_scientific_library():
    code = f"""
import sys
from sumlab.core.plugins.registry import plugin_class
for name in {CORPORA}:
    plugin_class("corpora", name)().declare()
print(*{{name.split(".")[0] for name in sys.modules}})
"""
    loaded = set(subprocess.check_output([sys.executable, "-c", code], text=True).split())
    assert not {"numpy", "pyarrow", "regex", "bs4", "lxml", "pysbd"} & loaded


@pytest.mark.parametrize(
    ("examples", "message"),
    [
        ("[]", "found no document"),
        ("[{}]", "gave a dict, not an Example"),
        ("[Example(Document('a', ['x']))] * 2", "two documents have the id 'a'"),
        ("[Example(Document(1, ['x']))]", "an id must be text"),
        ("[Example(Document('a', 'One text.'))]", "document 'a': needs a list"),
        ("[Example(Document('a', ['x']), split='tset')]", "did you mean 'test'"),
        ("[Example(Document('a', ['x']), references=['x'])]", "each reference as a Reference"),
        ("[Example(Document('a', ['x']), [Link('q', (1,))])]", "points outside"),
    ],
)
def test_what_a_users_corpus_gives_is_checked(examples, message, tmp_path):
    code = (
        f"from sumlab import *\nclass Mine(Corpus):\n    def read(self, reading): return {examples}"
    )
    with pytest.raises(sumlab.InputError, match=message):
        sumlab.read_corpus(format=str(samples.write(tmp_path / "mine.py", code)))
