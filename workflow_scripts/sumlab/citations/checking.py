"""One summary against its source, sentence by sentence."""

from collections.abc import Mapping, Sequence
from typing import Any

from sumlab.core.documents import Document
from sumlab.core.errors import InputError
from sumlab.evaluation.metric_specs import load_metrics
from sumlab.metrics.faithfulness.by_sentence import (
    BySentence,
    Checked,
    asides_of,
    claims_among,
    mean_score,
)
from sumlab.reading.contents import check_length
from sumlab.text.language import words
from sumlab.text.sentence_marks import document_in_lines, in_lines


def check_summary(
    source: str | Sequence[str] | Document,
    summary: str,
    entry: str | Mapping[str, Any],
    language: str,
) -> dict[str, Any]:
    (spec,) = load_metrics([entry if isinstance(entry, str) else dict(entry)], "metric")
    if not isinstance(metric := spec.build(), BySentence):
        raise InputError(f"the metric {spec.name} gives no evidence; use support or entailment")
    if not spec.can_score(language):
        raise InputError(f"the metric {spec.name} cannot score the language '{language}'")
    check_length("the summary", len(summary))
    if isinstance(source, str):
        check_length("the source", len(source))
        source = Document("source", document_in_lines(source, language).split("\n"))
    elif not isinstance(source, Document):
        source = Document("source", list(source))
    if not any(source.sentences):
        raise InputError("the source has no text")
    lines = [line for line in in_lines(summary, language).split("\n") if words(line)]
    if not lines:
        raise InputError("the summary has no word")
    if not (claims := claims_among(lines, source, language)):
        raise InputError(f"the summary claims nothing; it only says '{lines[0][:60]}'")
    checked = metric.check([(line, source) for line in claims], language)
    return {
        "score": mean_score(checked),
        "sentences": [_as_json(each, source) for each in checked],
        "unscored": [line for line in lines if line not in claims],
    }


def _as_json(checked: Checked, source: Document) -> dict[str, Any]:
    """`evidence` numbers the source's sentences. Its other evidence has no numbers."""
    count, asides = len(source.sentences), asides_of(source)
    return {
        "text": checked.text,
        "score": checked.score,
        "evidence": [k for k in checked.evidence if k < count],
        "asides": [asides[k - count]._asdict() for k in checked.evidence if k >= count],
        "wrong_numbers": list(checked.wrong_numbers),
    }
