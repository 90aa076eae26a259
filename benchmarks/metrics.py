"""Races of the metrics that run a model, and of the correlations' intervals."""

from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np

from sumlab import Example, read_corpus
from sumlab.metrics import Case
from sumlab.metrics.bertscore import BertScore
from sumlab.metrics.entailment import Entailment
from sumlab.metrics.faithfulness.inference import Inference
from sumlab.scoring import Scoring
from sumlab.statistics.coefficients import COEFFICIENTS
from sumlab.statistics.correlation import Layout, intervals

ENCODER, LAYER = "distilbert/distilbert-base-uncased", 5
RESAMPLES = 100


def metric_races() -> Iterator[Any]:
    examples = read_corpus(limit=8)
    yield from (interval_race(), entailment_race(examples[:2]), bertscore_race(examples))


def interval_race() -> Any:
    """At three levels and by three coefficients, on tables of SummEval's size."""
    from nlpstats.correlations import bootstrap

    rng = np.random.default_rng(1)
    tables = [(rng.random((100, 16)), rng.integers(13, size=(100, 16)) / 3)]

    def ours(own: Sequence[Any]) -> None:
        for scores, ratings in own:
            documents, systems = np.indices(scores.shape).reshape(2, -1)
            layout = Layout(documents, systems, groups=documents)
            intervals(scores.ravel(), ratings.ravel(), layout, RESAMPLES)

    def theirs(own: Sequence[Any]) -> None:
        for scores, ratings in own:
            for level in ("input", "system", "global"):
                for coefficient in COEFFICIENTS:
                    bootstrap(
                        scores.T, ratings.T, level, coefficient, "both", n_resamples=RESAMPLES
                    )

    return "intervals of correlations", "nlpstats", tables, ours, theirs, False


def entailment_race(examples: Sequence[Example]) -> Any:
    """The references stand for written summaries."""
    pairs = [(line, e.document) for e in examples for line in e.summaries()[0].split("\n")]
    metric = Entailment()
    plain = Inference(precision="float32")
    for model in (metric.inference, plain):
        model.answers([("It loads.", "The model is loaded.")])

    def ours(own: Sequence[Any]) -> None:
        metric.judged([([line], source) for line, source in own], "en")

    def theirs(own: Sequence[Any]) -> None:
        plain.answers([(each, line) for line, source in own for each in source.sentences])

    return "entailment", "the same model in 32 bits on every pair", pairs, ours, theirs, False


def bertscore_race(examples: Sequence[Example]) -> Any:
    """Each of five systems takes three sentences."""
    from bert_score import BERTScorer

    metric, peer = (
        BertScore(model=ENCODER, layer=LAYER),
        BERTScorer(ENCODER, num_layers=LAYER, batch_size=16),
    )

    def by_system(own: Sequence[Example]) -> Iterator[list[Case]]:
        for k in range(5):
            yield [
                Case(e.document.id, " ".join(e.document.sentences[k : k + 3]), e.summaries())
                for e in own
            ]

    def ours(own: Sequence[Example]) -> Any:
        return [
            [each["bertscore_f1"] for each in metric.count(cases, Scoring())]
            for cases in by_system(own)
        ]

    def theirs(own: Sequence[Example]) -> Any:
        texts = (zip(*map(Case.on_one_line, cases), strict=True) for cases in by_system(own))
        return [
            peer.score(list(summaries), list(references))[2].tolist()
            for summaries, references in texts
        ]

    return "BERTScore of five systems", "bert-score", examples, ours, theirs, True
