"""ROUGE as the `rouge-score` package computes it, by our own counting core.

The package differs from ROUGE-1.5.5 in its stemmer, in how it lowers the case, and in keeping each
metric's best reference. A test holds these figures equal to the package's own.
"""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np
from nltk.stem.porter import PorterStemmer

from sumlab.core.documents import Array
from sumlab.text import ngram_counting
from sumlab.text.tokens import Tokenizer

_METRICS = np.array([(ngram_counting.NGRAM, 2), (ngram_counting.NGRAM, 1), (ngram_counting.LCS, 0)])
_stem = lru_cache(2**17)(PorterStemmer().stem)


class _PackageTokenizer(Tokenizer):
    def number_terms(self, spaced_words: Array) -> Array:
        numbers: dict[str, int] = {}
        words = spaced_words.tobytes().decode().split()
        terms = (_stem(word) if len(word) > 3 else word for word in words)
        return np.array([numbers.setdefault(term, len(numbers)) for term in terms], np.int64)


def package_scores(candidates: Sequence[str], references: Sequence[Sequence[str]]) -> list[Array]:
    """For each candidate, the precision, recall and F1 of ROUGE-2, ROUGE-1 and ROUGE-Lsum."""
    if not candidates:
        return []
    texts = [*candidates, *(text for several in references for text in several)]
    sizes = [len(several) for several in references]
    owners = np.repeat(np.arange(len(candidates)), sizes)
    pairs = np.column_stack([owners, np.arange(len(candidates), len(texts))])
    tokens = _PackageTokenizer().encode([text.lower() for text in texts])
    hits, predicted, gold = np.moveaxis(ngram_counting.count_pairs(*tokens, pairs, _METRICS), -1, 0)
    precision, recall = hits / np.maximum(predicted, 1), hits / np.maximum(gold, 1)
    # In the package's order of operations, as rounding decides between references that tie.
    f1 = 2 * precision * recall / np.where(hits > 0, precision + recall, 1)
    by_candidate = np.split(np.stack([precision, recall, f1], -1), np.cumsum(sizes)[:-1])
    return [scores[scores[..., 2].argmax(axis=0), range(len(_METRICS))] for scores in by_candidate]
