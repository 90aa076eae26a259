"""The `rouge-score` package's own figures: stemmed, with the reference of the best F1."""

from collections.abc import Sequence
from functools import cache, lru_cache
from importlib.metadata import version
from typing import Any

from sumlab.core.counts import PRF, Measure
from sumlab.metrics import Case, Counted, Metric, MetricDeclaration, Scoring

KINDS = ("2", "1", "Lsum")


class RougeScore(Metric):
    def declare(self) -> MetricDeclaration:
        return MetricDeclaration(
            measures=[Measure(f"rouge{kind}_f1", f"ROUGE-{kind}") for kind in KINDS],
            profile="rouge-score",
            # The package keeps only a-z and 0-9, so it would misreport other languages.
            languages=["en"],
        )

    def count(self, cases: Sequence[Case], scoring: Scoring) -> list[Counted]:
        return [_scores(tuple(case.references), case.summary) for case in cases]

    def signature(self, scoring: Scoring) -> str:
        return f"rouge:rouge-score-{version('rouge-score')}|stem:porter-nltk|refs:best-f1"


@lru_cache(2**16)
def _scores(references: tuple[str, ...], summary: str) -> Counted:
    """Seeds and like systems often give the same summary."""
    return {
        f"{kind}_{name}": figure
        for kind, score in _scorer().score_multi(references, summary).items()
        for name, figure in zip(PRF, score, strict=True)
    }


@cache
def _scorer() -> Any:
    from rouge_score.rouge_scorer import RougeScorer
    from rouge_score.tokenizers import DefaultTokenizer

    # The package stems a sentence or a word anew each time that it meets it.
    tokenizer = DefaultTokenizer(use_stemmer=True)
    tokenizer._stemmer.stem = lru_cache(2**16)(tokenizer._stemmer.stem)
    tokenizer.tokenize = lru_cache(2**14)(tokenizer.tokenize)
    return RougeScorer([f"rouge{kind}" for kind in KINDS], tokenizer=tokenizer)
