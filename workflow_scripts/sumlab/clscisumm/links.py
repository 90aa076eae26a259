"""Spans and facets against gold: the `corrected` profile, in which every judgement counts."""

from collections.abc import Iterator, Sequence
from itertools import permutations

import numpy as np

from sumlab.core.counts import Count
from sumlab.core.documents import Link

RECALL_AT = (1, 5, 10)
_NO_LINK = Link("", ())


def span_counts(document: str, gold: Sequence[Link], found: Sequence[Link]) -> Iterator[Count]:
    """A citance without a prediction is all misses."""
    answers = {link.query_id: link for link in found}
    for truth in gold:
        answer, item = answers.get(truth.query_id, _NO_LINK), _item(truth)
        overlap = _overlap(answer.sentences, truth.sentences)
        yield Count("sentence", "pooled", document, item, *overlap)
        if truth.sentences and any(link.scores for link in found):
            ranks = _ranks(answer.scores, truth.sentences)
            yield Count("mrr", "ratio", document, item, 1 / min(ranks), 0, 1)
            for k in RECALL_AT:
                share = float(np.mean(ranks <= k))
                yield Count(f"recall_at_{k}", "ratio", document, item, share, 0, 1)
    if gold:
        length = sum(len(link.sentences) for link in found)
        yield Count("span_length", "ratio", document, "", length, 0, len(found))


def linked_facet_counts(
    document: str, gold: Sequence[Link], found: Sequence[Link]
) -> Iterator[Count]:
    """A facet is right only on a span that overlaps gold; elsewhere it is a false positive."""
    answers = {link.query_id: link for link in found}
    for truth in gold:
        answer = answers.get(truth.query_id, _NO_LINK)
        hits, predicted, wanted = _overlap(answer.facets, truth.facets)
        hits *= bool(set(answer.sentences) & set(truth.sentences))
        yield Count("facet", "pooled", document, _item(truth), hits, predicted, wanted)


def gold_span_facet_counts(
    document: str, gold: Sequence[Link], found: Sequence[Link]
) -> Iterator[Count]:
    answers = {_item(link): link for link in found}
    for truth in gold:
        if truth.facets and truth.sentences:
            yield from facet_counts(document, truth, answers.get(_item(truth), _NO_LINK))


def facet_counts(document: str, truth: Link, answer: Link) -> Iterator[Count]:
    item, ours, theirs = _item(truth), set(answer.facets), set(truth.facets)
    yield Count("facet", "pooled", document, item, *_overlap(answer.facets, truth.facets))
    yield Count("accuracy", "ratio", document, item, ours == theirs, 0, 1)
    yield Count("fallback_rate", "ratio", document, item, answer.fallback, 0, 1)
    for facet in sorted(ours | theirs):
        hit = facet in ours and facet in theirs
        yield Count("facet", "macro", document, facet, hit, facet in ours, facet in theirs)


def agreement_counts(document: str, gold: Sequence[Link]) -> Iterator[Count]:
    """Each annotator against each other one, on the citances that both judged."""
    for first, second in permutations(gold, 2):
        if first.query_id == second.query_id:
            item = f"{_item(first)}/{second.annotator}"
            yield Count(
                "sentence", "pooled", document, item, *_overlap(first.sentences, second.sentences)
            )
            yield Count("facet", "pooled", document, item, *_overlap(first.facets, second.facets))


def _item(link: Link) -> str:
    return f"{link.query_id}/{link.annotator}"


def _overlap(ours: Sequence[object], theirs: Sequence[object]) -> tuple[int, int, int]:
    return len(set(ours) & set(theirs)), len(set(ours)), len(set(theirs))


def _ranks(scores: Sequence[float], wanted: Sequence[int]) -> np.ndarray:
    """Ties go to the earlier sentence. A sentence that is no candidate has no rank."""
    if not scores:
        return np.full(len(wanted), np.inf)
    ranks = np.argsort(np.argsort(-np.array(scores), kind="stable")) + 1.0
    return np.where(np.isfinite(scores), ranks, np.inf)[list(wanted)]
