"""What the metrics share that check a summary against its source, sentence by sentence."""

from collections.abc import Sequence
from itertools import chain, islice
from statistics import fmean
from typing import ClassVar, NamedTuple

from sumlab.core.documents import Aside, Document
from sumlab.metrics import Case, Counted, Metric
from sumlab.metrics.faithfulness.evidence import Index, index_of
from sumlab.scoring import Scoring

# For signatures. It counts the versions of the rules in `metrics/faithfulness/evidence.py`.
RULES = "evidence:2"


class Checked(NamedTuple):
    text: str
    score: float
    evidence: tuple[int, ...]  # positions in the source's `passages`, the strongest first
    wrong_numbers: tuple[str, ...]  # those that the source does not bear out


class BySentence(Metric):
    measure: ClassVar[str]

    def check(self, pairs: Sequence[tuple[str, Document]], language: str) -> list[Checked]:
        """Each is a summary's sentence, with its source."""
        raise NotImplementedError

    def count(self, cases: Sequence[Case], scoring: Scoring) -> list[Counted]:
        from sumlab.text.sentences import split_sentences

        pairs = []
        for case in cases:
            assert case.document is not None
            lines = case.summary.split("\n")
            if scoring.sentence_breaks != "detect":  # that setting is for ROUGE-L
                lines = [part for line in lines for part in split_sentences(line, scoring.language)]
            claims = claims_among(lines, case.document, scoring.language)
            pairs.append([(line, case.document) for line in claims])
        checked = iter(self.check(list(chain(*pairs)), scoring.language))
        return [{self.measure: mean_score(list(islice(checked, len(own))))} for own in pairs]

    def signature(self, scoring: Scoring) -> str:
        return RULES


def asides_of(source: Document) -> list[Aside]:
    """A corpus that comes in sentences has no asides, but its sections have headings."""
    names = filter(None, dict.fromkeys(source.sections))
    return source.asides or [Aside("heading", name) for name in names]


def passages(source: Document) -> tuple[str, ...]:
    """All that can be evidence: the sentences, under their own numbers, and then the asides."""
    return (*source.sentences, *(aside.text for aside in asides_of(source)))


def index_for(source: Document, language: str) -> Index:
    return index_of(passages(source), language)


def claims_among(lines: Sequence[str], source: Document, language: str) -> list[str]:
    """Leaves out the lines that claim nothing, such as `Here is a summary:`."""
    return list(filter(index_for(source, language).claims_something, lines))


def supported(pairs: Sequence[tuple[str, Document]], language: str) -> list[Checked]:
    """By their words and numbers alone."""
    links = (index_for(source, language).link(text) for text, source in pairs)
    return [
        Checked(text, link.support, link.evidence, link.wrong_numbers)
        for (text, _), link in zip(pairs, links, strict=True)
    ]


def mean_score(checked: Sequence[Checked]) -> float:
    """An empty summary gets 0, so that silence cannot win."""
    return fmean(each.score for each in checked) if checked else 0
