"""How much of a summary's wording its source has. It needs neither a reference nor a model."""

from collections.abc import Sequence

from sumlab.core.counts import Measure
from sumlab.core.documents import Document
from sumlab.metrics import MetricDeclaration
from sumlab.metrics.faithfulness.by_sentence import BySentence, Checked, supported


class Support(BySentence):
    measure = "support"

    def declare(self) -> MetricDeclaration:
        measures = [Measure(self.measure, "Support")]
        return MetricDeclaration(measures=measures, needs_source=True, needs_references=False)

    def check(self, pairs: Sequence[tuple[str, Document]], language: str) -> list[Checked]:
        return supported(pairs, language)
