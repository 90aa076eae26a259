"""ROUGE-1, -2, -L and -SU4 (Lin 2004), with the counts of ROUGE-1.5.5."""

from collections.abc import Sequence

from sumlab.core.counts import Measure
from sumlab.metrics import Case, Counted, Metric, MetricDeclaration, Scoring


class Rouge(Metric):
    def declare(self) -> MetricDeclaration:
        kinds = ("2", "1", "L", "SU4")
        return MetricDeclaration(
            measures=[Measure(f"rouge{kind}_f1", f"ROUGE-{kind}") for kind in kinds]
        )

    def count(self, cases: Sequence[Case], scoring: Scoring) -> list[Counted]:
        from sumlab.text import rouge

        counter = rouge.Rouge(scoring.tokenizer, scoring.references)
        counts = counter.counts([rouge.Case(c.id, c.summary, c.references) for c in cases])
        return [dict(zip(counter.metrics, row, strict=True)) for row in counts.tolist()]

    def signature(self, scoring: Scoring) -> str:
        from sumlab.text import rouge

        return rouge.Rouge(scoring.tokenizer, scoring.references).signature
