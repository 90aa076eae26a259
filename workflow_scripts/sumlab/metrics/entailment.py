"""Whether the source entails each sentence of a summary. A model reads only its evidence."""

from functools import cached_property

from sumlab.core.counts import Measure
from sumlab.metrics import MetricDeclaration
from sumlab.metrics.faithfulness.by_sentence import RULES, BySentence
from sumlab.metrics.faithfulness.inference import MODEL, Inference, Precision, job_needs
from sumlab.scoring import Scoring


class Entailment(BySentence):
    measure = "entailment"

    model: str = MODEL  # for natural language inference or a checker, on the hub or in a folder
    precision: Precision = "auto"  # bfloat16, where the hardware has it

    def declare(self) -> MetricDeclaration:
        return MetricDeclaration(
            measures=[Measure(self.measure, "Entailment")],
            needs_source=True,
            needs_references=False,
            **job_needs(self.model),
        )

    @cached_property
    def inference(self) -> Inference:
        return Inference(self.model, self.precision)

    def signature(self, scoring: Scoring) -> str:
        return f"{RULES}|{self.inference.signature}"
