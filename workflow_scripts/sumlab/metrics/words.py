"""A summary's length. It stands beside every score, since a longer summary recalls more."""

from collections.abc import Sequence

from sumlab.core.counts import Measure
from sumlab.metrics import Case, Counted, Metric, MetricDeclaration
from sumlab.scoring import Scoring
from sumlab.text.language import length

LENGTH = Measure("words", "Words", tested=False, digits=0)


class Words(Metric):
    def declare(self) -> MetricDeclaration:
        return MetricDeclaration(measures=[LENGTH], needs_references=False)

    def count(self, cases: Sequence[Case], scoring: Scoring) -> list[Counted]:
        return [{"words": length(case.summary)} for case in cases]
