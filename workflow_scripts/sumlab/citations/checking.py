"""Summaries against their sources, sentence by sentence."""

from collections.abc import Sequence
from itertools import islice
from typing import Any

from sumlab.core.documents import Document
from sumlab.core.errors import InputError
from sumlab.evaluation.metric_specs import metrics_named
from sumlab.metrics.entailment import Entailment
from sumlab.metrics.faithfulness.by_sentence import (
    BySentence,
    Checked,
    asides_of,
    claims_among,
    mean_score,
)
from sumlab.metrics.faithfulness.claims import Claim
from sumlab.metrics.faithfulness.verdicts import Verdict, judge_claims
from sumlab.reading.contents import check_length
from sumlab.text.chat_framing import claim_in
from sumlab.text.language import words
from sumlab.text.sentence_marks import in_lines


def check_summaries(
    sources: Sequence[Document], summaries: Sequence[str], entry: object, language: str
) -> list[dict[str, Any]]:
    """All sentences go to the metric together, so a model is loaded once."""
    (spec,) = metrics_named([entry])
    if not isinstance(metric := spec.build(), BySentence):
        raise InputError(f"the metric {spec.name} gives no evidence; use support or entailment")
    if not spec.can_score(language):
        raise InputError(f"the metric {spec.name} cannot score the language '{language}'")
    names = (
        [f"summary {n + 1}" for n in range(len(summaries))] if summaries[1:] else ["the summary"]
    )
    lines = [_lines(name, text, language) for name, text in zip(names, summaries, strict=False)]
    claims = [
        claims_among(own, source, language) for own, source in zip(lines, sources, strict=True)
    ]
    for name, own, claimed in zip(names, lines, claims, strict=False):
        if not claimed:
            raise InputError(f"{name} claims nothing; it only says '{own[0][:60]}'")
    pairs = [(line, source) for own, source in zip(claims, sources, strict=True) for line in own]
    remaining, found = iter(metric.check(pairs, language) if pairs else []), []
    to_judge = [(Claim(claim_in(line, language) or line), source) for line, source in pairs]
    judged = iter(
        judge_claims(to_judge, language, metric if isinstance(metric, Entailment) else None)
    )
    for own, claimed, source in zip(lines, claims, sources, strict=True):
        checked = list(islice(remaining, len(claimed)))
        found.append(
            {
                "score": mean_score(checked),
                "sentences": [_as_json(each, next(judged).verdict, source) for each in checked],
                "unscored": [line for line in own if line not in claimed],
            }
        )
    return found


def _lines(name: str, summary: str, language: str) -> list[str]:
    check_length(name, len(summary))
    lines = [line for line in in_lines(summary, language).split("\n") if words(line)]
    if not lines:
        raise InputError(f"{name} has no word")
    return lines


def _as_json(checked: Checked, verdict: Verdict, source: Document) -> dict[str, Any]:
    """`evidence` numbers the source's sentences. Its other evidence has no numbers."""
    count, asides = len(source.sentences), asides_of(source)
    return {
        "text": checked.text,
        "score": checked.score,
        "verdict": verdict,
        "evidence": [k for k in checked.evidence if k < count],
        "asides": [asides[k - count]._asdict() for k in checked.evidence if k >= count],
        "wrong_numbers": list(checked.wrong_numbers),
    }
