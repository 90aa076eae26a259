"""What the metrics share that check a summary against its source, sentence by sentence."""

from collections.abc import Sequence
from itertools import islice
from typing import ClassVar

from sumlab.core.documents import Document
from sumlab.metrics import Case, Counted, Metric
from sumlab.metrics.faithfulness.claims import Claim
from sumlab.metrics.faithfulness.evidence import index_of
from sumlab.metrics.faithfulness.inference import Inference
from sumlab.metrics.faithfulness.verdicts import Judged, joined_score, judge_claims, passages
from sumlab.scoring import Scoring

# For signatures. It counts the versions of the rules and weights in `metrics/faithfulness/`.
RULES = "evidence:3"


class BySentence(Metric):
    measure: ClassVar[str]

    @property
    def inference(self) -> Inference | None:
        """The model that reads the evidence, if there is one."""
        return None

    def judged(
        self, summaries: Sequence[tuple[Sequence[str], Document]], language: str
    ) -> list[dict[int, Judged]]:
        """Each summary is its lines, with its source. The verdicts are by the lines' numbers, and a
        line that claims nothing has none. All go to the model together."""
        claims = [_claims(lines, source, language) for lines, source in summaries]
        pairs = [
            (claim, source)
            for own, (_, source) in zip(claims, summaries, strict=True)
            for claim in own.values()
        ]
        verdicts = iter(judge_claims(pairs, language, self.inference))
        return [dict(zip(own, islice(verdicts, len(own)), strict=True)) for own in claims]

    def count(self, cases: Sequence[Case], scoring: Scoring) -> list[Counted]:
        summaries = []
        for case in cases:
            assert case.document is not None
            summaries.append((sentences_of(case.summary, scoring), case.document))
        return [
            {self.measure: joined_score([each.score for each in own.values()])}
            for own in self.judged(summaries, scoring.language)
        ]

    def signature(self, scoring: Scoring) -> str:
        return RULES


def sentences_of(text: str, scoring: Scoring) -> list[str]:
    """A case's text has one a line already, unless `sentence_breaks` says otherwise for ROUGE-L."""
    from sumlab.text.sentences import split_sentences

    lines = [line for line in text.split("\n") if line.strip()]
    if scoring.sentence_breaks == "detect":
        return lines
    return [sentence for line in lines for sentence in split_sentences(line, scoring.language)]


def _claims(lines: Sequence[str], source: Document, language: str) -> dict[int, Claim]:
    texts = map(index_of(passages(source), language).claim_of, lines)
    return {number: Claim(text) for number, text in enumerate(texts) if text}
