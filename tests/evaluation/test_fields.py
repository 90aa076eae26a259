"""A record's other columns reach metrics, and never reach a method."""

import pandas
import pytest

import samples
import sumlab
from sumlab.tables.corpus import CorpusTables, write_corpus

ROWS = [
    {"id": n, "text": f"Dam {n} broke. We left.", "summary": "It broke.", "Source": "CNN"}
    | {"Reading_Level": n, "tags": ["a", "b"], "split": split}
    for n, split in enumerate(["train", "train", "test", "test"])
]


class Level(sumlab.Metric):
    def declare(self):
        return sumlab.MetricDeclaration(measures=[sumlab.Measure("level", "Level")])

    def count(self, cases, scoring):
        return [{"level": float(case.fields["reading level"])} for case in cases]


def test_an_example_has_the_columns_that_have_no_other_use():
    example = sumlab.read_corpus(pandas.DataFrame(ROWS))[1]
    assert example.fields == {"source": "CNN", "reading_level": 1, "tags": ["a", "b"]}
    assert example.fields["Reading_Level"] == 1 and "genre" not in example.fields


@pytest.mark.parametrize("gold", ["table", "examples", "study"])
def test_a_metric_reads_them(gold, tmp_path):
    path = samples.write_jsonl(tmp_path / "corpus.jsonl", ROWS)
    write_corpus(samples.read("own", path), tmp_path / "corpus", with_test_gold=True)
    given = {"table": path, "examples": sumlab.read_corpus(path)[2:], "study": tmp_path}[gold]
    scores = sumlab.compare({"a": ["x", "y"]}, given, metrics=[Level])
    assert scores.value[0] == 2.5


def test_a_method_gets_none(tmp_path):
    seen = []

    class Curious(sumlab.Summarizer):
        def fit(self, examples, context):
            seen.extend(examples)
            return {}

        def predict(self, document, context):
            seen.append(document)
            return [1, 0]

    path = samples.write_jsonl(tmp_path / "corpus.jsonl", ROWS)
    examples = sumlab.read_corpus(path)
    sumlab.summarize(examples[2:], Curious, train=examples[:2])
    write_corpus(samples.read("own", path), tmp_path)
    seen += CorpusTables(tmp_path / "documents.parquet").examples(["0", "1"])
    assert len(seen) == 6 and "CNN" not in repr(seen)
