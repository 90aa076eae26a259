"""Summaries against each kind of reference."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cache, lru_cache
from importlib.metadata import version
from typing import Any

from sumlab.core.counts import Count
from sumlab.core.documents import Reference
from sumlab.statistics.measures import PRF
from sumlab.text.files import read_words
from sumlab.text.rouge import Case, Rouge
from sumlab.text.tokens import Tokenizer

References = Mapping[str, Sequence[Reference]]


def tokenizer_from(settings: Mapping[str, Any], stop_lists: Sequence[str]) -> Tokenizer:
    """`settings` is what the config's `scoring` section says of tokens, and the language."""
    return Tokenizer(stopwords=frozenset().union(*map(read_words, stop_lists)), **settings)


def summary_counts(
    summaries: Mapping[str, str], references: References, rouge: Rouge, aggregation: str
) -> Iterator[Count]:
    """A document without a summary is all misses."""
    for kind, cases in _cases(summaries, references).items():
        signature = rouge.signature
        for case, row in zip(cases, rouge.counts(cases).tolist(), strict=True):
            for metric, (hits, ours, theirs) in zip(rouge.metrics, row, strict=True):
                yield Count(metric, aggregation, case.id, "", hits, ours, theirs, kind, signature)
            yield Count("words", "ratio", case.id, "", len(case.candidate.split()), 0, 1, kind)


def rouge_score_counts(summaries: Mapping[str, str], references: References) -> Iterator[Count]:
    """The `rouge-score` package's figures: stemmed, with the reference of the best F1."""
    signature = f"rouge:rouge-score-{version('rouge-score')}|stem:porter-nltk|refs:best-f1"
    for kind, cases in _cases(summaries, references).items():
        for case in cases:
            for metric, score in _rouge_score(tuple(case.references), case.candidate).items():
                for name, figure in zip(PRF, score, strict=True):
                    yield Count(
                        f"{metric}_{name}", "ratio", case.id, "", figure, 0, 1, kind, signature
                    )


def _cases(summaries: Mapping[str, str], references: References) -> dict[str, list[Case]]:
    cases: dict[str, list[Case]] = {}
    for document, own in references.items():
        for kind in sorted({reference.kind for reference in own}):
            texts = [reference.text for reference in own if reference.kind == kind]
            cases.setdefault(kind, []).append(Case(document, summaries.get(document, ""), texts))
    return cases


@lru_cache(2**16)
def _rouge_score(references: tuple[str, ...], candidate: str) -> dict[str, Any]:
    """Seeds and like systems often give the same summary."""
    return _rouge_scorer().score_multi(references, candidate)


@cache
def _rouge_scorer() -> Any:
    from rouge_score.rouge_scorer import RougeScorer
    from rouge_score.tokenizers import DefaultTokenizer

    # The package stems a sentence or a word anew each time that it meets it.
    tokenizer = DefaultTokenizer(use_stemmer=True)
    tokenizer._stemmer.stem = lru_cache(2**16)(tokenizer._stemmer.stem)
    tokenizer.tokenize = lru_cache(2**14)(tokenizer.tokenize)
    return RougeScorer(["rouge1", "rouge2", "rougeLsum"], tokenizer=tokenizer)
