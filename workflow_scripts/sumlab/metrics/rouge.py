"""ROUGE-1, -2, -L and -SU4 (Lin 2004), with the counts of ROUGE-1.5.5."""

from collections.abc import Sequence

from sumlab.core.counts import Measure
from sumlab.metrics import Case, Counted, Metric, MetricDeclaration
from sumlab.scoring import Scoring


class Rouge(Metric):
    kinds: tuple[str, ...] = ("rouge2", "rouge1", "rougeL", "rougeSU4")

    def declare(self) -> MetricDeclaration:
        labels = {kind: f"ROUGE-{kind.removeprefix('rouge')}" for kind in self.kinds}
        return MetricDeclaration(measures=[Measure(f"{k}_f1", labels[k]) for k in self.kinds])

    def count(self, cases: Sequence[Case], scoring: Scoring) -> list[Counted]:
        from sumlab.text import rouge

        counter = rouge.Rouge(scoring.build_tokenizer(), scoring.references, self.kinds)
        counts = counter.counts([rouge.Case(c.id, c.summary, c.references) for c in cases])
        return [dict(zip(self.kinds, row, strict=True)) for row in counts.tolist()]

    def signature(self, scoring: Scoring) -> str:
        from sumlab.text import rouge

        return rouge.Rouge(scoring.build_tokenizer(), scoring.references).signature
