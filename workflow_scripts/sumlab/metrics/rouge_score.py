"""The figures of the `rouge-score` package: stemmed, with the reference of the best F1."""

from collections.abc import Sequence

from sumlab.core.counts import PRF, Measure
from sumlab.metrics import Case, Counted, Metric, MetricDeclaration
from sumlab.scoring import Scoring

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
        from sumlab.text.rouge_package import package_scores

        scores = package_scores([c.summary for c in cases], [c.references for c in cases])
        names = [f"rouge{kind}_{name}" for kind in KINDS for name in PRF]
        return [dict(zip(names, row.ravel().tolist(), strict=True)) for row in scores]

    def signature(self, scoring: Scoring) -> str:
        return "rouge:rouge-score-0.1.2|stem:porter-nltk|refs:best-f1"
