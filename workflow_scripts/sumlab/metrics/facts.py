"""What a summary leaves out: the share of a record's key facts that it states."""

from collections.abc import Sequence
from functools import cached_property
from itertools import islice
from statistics import fmean

from sumlab.core.counts import Measure
from sumlab.metrics import Case, Counted, Metric, MetricDeclaration
from sumlab.metrics.faithfulness.by_sentence import sentences_of
from sumlab.metrics.faithfulness.inference import MODEL, Inference, Precision, job_needs
from sumlab.metrics.faithfulness.key_facts import RULES, STATED_FROM, facts_in, scores_of
from sumlab.scoring import Scoring

OMITTED = "omitted"


class Facts(Metric):
    column: str = "facts"  # a record without it has its references' sentences as its facts
    model: str | bool = False  # true is the model of `entailment`
    precision: Precision = "auto"

    def declare(self) -> MetricDeclaration:
        return MetricDeclaration(
            measures=[Measure("facts", "Facts")],
            needs_references=False,
            fields=[self.column],
            lists=[OMITTED],
            **(job_needs(self.inference.name) if self.inference else {}),
        )

    @cached_property
    def inference(self) -> Inference | None:
        name = MODEL if self.model is True else self.model
        return Inference(name, self.precision) if name else None

    def count(self, cases: Sequence[Case], scoring: Scoring) -> list[Counted]:
        """Each of several references is a list of facts, and they count equally."""
        lists = [self._lists_of_facts(case, scoring) for case in cases]
        asked = [
            (facts, sentences_of(case.summary, scoring))
            for case, own in zip(cases, lists, strict=True)
            for facts in own
        ]
        remaining = iter(scores_of(asked, scoring.language, self.inference))
        counted: list[Counted] = []
        for own in lists:
            scores = list(islice(remaining, len(own)))
            omitted = [
                fact
                for facts, of_a_list in zip(own, scores, strict=True)
                for fact, score in zip(facts, of_a_list, strict=True)
                if score < STATED_FROM
            ]
            share = fmean(map(fmean, scores)) if scores else None
            counted.append({"facts": share, OMITTED: list(dict.fromkeys(omitted))})
        return counted

    def signature(self, scoring: Scoring) -> str:
        return f"{RULES}|{self.inference.signature}" if self.inference else RULES

    def _lists_of_facts(self, case: Case, scoring: Scoring) -> list[list[str]]:
        where = f"document '{case.id}', column '{self.column}'"
        if listed := facts_in(case.fields.get(self.column), where, scoring.language):
            return [listed]
        sentences = (sentences_of(text, scoring) for text in case.references)
        return [facts for each in sentences if (facts := facts_in(each, where, scoring.language))]
