"""What it costs to edit one trained method, and to get its scores on 60 abstracts."""

import json
from collections.abc import Sequence
from pathlib import Path

from benchmarks.processes import Cost, cost_of_study
from sumlab.core.documents import Example

SPLITS = ["train"] * 40 + ["validation"] * 10 + ["test"] * 10
STUDY = {"corpus": {"path": "abstracts.jsonl"}, "sentences": 1, "summarizers": ["lead", "mine.py"]}
METHOD = """
from sklearn.linear_model import LogisticRegression

from sumlab import Summarizer


def features(document):
    return [[k, len(text), "We " in text] for k, text in enumerate(document.sentences)]


def labels(example):
    wanted = set(example.summaries()[0].split())
    shared = [len(wanted.intersection(text.split())) for text in example.document.sentences]
    return [count == max(shared) for count in shared]


class Mine(Summarizer):
    def fit(self, examples, context):
        rows = [row for example in examples for row in features(example.document)]
        gold = [label for example in examples for label in labels(example)]
        return {{"classifier": LogisticRegression(C={strength}).fit(rows, gold)}}

    def predict(self, document, context):
        return context.model["classifier"].decision_function(features(document))
"""


def cost_of_an_edit(folder: Path, papers: Sequence[Example], release: Path | None = None) -> Cost:
    """Of the second run of `dev`. Each release runs with its own defaults."""
    folder.mkdir()
    (folder / "abstracts.jsonl").write_text("\n".join(map(json.dumps, _records(papers))))
    for strength in (1.0, 0.1):
        (folder / "mine.py").write_text(METHOD.format(strength=strength))
        cost = cost_of_study(folder, STUDY, "dev", release=release)
    return cost


def _records(papers: Sequence[Example]) -> list[dict[str, str]]:
    """An abstract's reference is a sentence that cites its paper."""
    documents = [p.document for p in papers if len(p.document.abstract) > 2 and p.document.queries]
    return [
        {
            "id": document.id,
            "split": split,
            "text": " ".join(document.sentences[k] for k in document.abstract),
            "summary": document.queries[0].text,
        }
        for split, document in zip(SPLITS, documents[: len(SPLITS)], strict=True)
    ]
