"""Whether a summary's source has its words, names and numbers. It needs no reference or model."""

from sumlab.core.counts import Measure
from sumlab.metrics import MetricDeclaration
from sumlab.metrics.faithfulness.by_sentence import BySentence


class Support(BySentence):
    measure = "support"

    def declare(self) -> MetricDeclaration:
        measures = [Measure(self.measure, "Support")]
        return MetricDeclaration(measures=measures, needs_source=True, needs_references=False)
