"""Summaries against their sources, sentence by sentence."""

from collections.abc import Sequence
from typing import Any

from sumlab.core.documents import Document
from sumlab.core.errors import InputError
from sumlab.evaluation.metric_specs import metrics_named
from sumlab.metrics.faithfulness.by_sentence import BySentence
from sumlab.metrics.faithfulness.verdicts import Judged, asides_of, joined_score
from sumlab.reading.contents import check_length
from sumlab.text.chat_output import Cleaned, cleaned
from sumlab.text.language import words
from sumlab.text.sentence_marks import in_lines


def check_summaries(
    sources: Sequence[Document], summaries: Sequence[str], entry: object, language: str, clean: bool
) -> list[dict[str, Any]]:
    (spec,) = metrics_named([entry])
    if not isinstance(metric := spec.build(), BySentence):
        raise InputError(f"the metric {spec.name} gives no evidence; use support or entailment")
    if not spec.can_score(language):
        raise InputError(f"the metric {spec.name} cannot score the language '{language}'")
    names = [f"summary {n + 1}" if summaries[1:] else "the summary" for n in range(len(summaries))]
    for name, summary in zip(names, summaries, strict=True):
        check_length(name, len(summary))
        if not words(summary):
            raise InputError(f"{name} has no word")
    texts = [cleaned(summary) if clean else Cleaned(summary) for summary in summaries]
    lines = [[*filter(words, in_lines(each.text, language).split("\n"))] for each in texts]
    verdicts = metric.judged(list(zip(lines, sources, strict=True)), language)
    found = []
    for name, text, own, judged, source in zip(names, texts, lines, verdicts, sources, strict=True):
        unscored = [*text.removed, *(line for k, line in enumerate(own) if k not in judged)]
        if not judged:
            raise InputError(f"{name} claims nothing; it only says '{' '.join(unscored)[:60]}'")
        found.append(
            {
                "score": joined_score([each.score for each in judged.values()]),
                "sentences": [_as_json(own[k], each, source) for k, each in judged.items()],
                "unscored": unscored,
            }
        )
    return found


def _as_json(line: str, judged: Judged, source: Document) -> dict[str, Any]:
    """`evidence` numbers the source's sentences. Its other evidence has no numbers."""
    count, asides, signs = len(source.sentences), asides_of(source), judged.signs
    label = len(line) - len(signs.claim)  # such as a list's number, which is no part of the claim
    return {
        "text": line,
        "score": judged.score,
        "verdict": judged.verdict,
        "evidence": [k for k in signs.evidence if k < count],
        "asides": [asides[k - count]._asdict() for k in signs.evidence if k >= count],
        "wrong_numbers": signs.wrong_numbers,
        "unsupported": [
            {
                "text": signs.claim[start:end],
                "start": label + start,
                "end": label + end,
                "kind": kind,
            }
            for start, end, kind in signs.unsupported
        ],
    }
