"""What a query says of each sentence: how well it, and those around it, match; and who speaks."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np
from scipy.sparse import csr_array

from sumlab.core.documents import Array, Document
from sumlab.core.rounding import log
from sumlab.methods.learning.similarity_forms import standardized
from sumlab.text.language import Language
from sumlab.text.vector_space import Bags

# As in `Project Manager: We begin.` A speaker goes on until the next is named.
_SPEAKER = re.compile(r"([^\W\d_a-z][^\s:]*(?: [^\s:]+){0,4}): ")
RADII = (2, 7, 20, 50)  # in sentences


class Dialogue(NamedTuple):
    """What all the queries of a text share."""

    terms: dict[str, int]
    counts: Any  # sparse, (sentences, terms), without the speakers' names
    vectors: Any  # the same, as tf-idf
    speakers: list[str]
    speaker: Array  # of each sentence


def common_terms(queries: Iterable[str], language: Language) -> dict[str, float]:
    """The share of the queries that have each term. A common one, like `discuss`, is no clue."""
    terms = [set(language.terms(query)) for query in queries]
    counts = Counter(term for each in terms for term in each)
    return {term: counts[term] / len(terms) for term in sorted(counts) if counts[term] > 2}


def query_columns(document: Document, common: Mapping[str, float], language: Language) -> Array:
    """What the query says of each sentence, as a (sentences, features) array."""
    talk = _talk(tuple(document.sentences), language)
    said = f" {' '.join(language.words(document.query))} "
    is_named = np.array([bool(name) and f" {name} " in said for name in talk.speakers])
    of_names = {t for name in np.array(talk.speakers)[is_named] for t in language.terms(name)}
    asked = [t for t in dict.fromkeys(language.terms(document.query)) if t not in of_names]
    weights = np.array([1 / (1 + 10 * common.get(term, 0)) for term in asked if term in talk.terms])
    counts = talk.counts[:, [talk.terms[term] for term in asked if term in talk.terms]].toarray()
    count, named = len(counts), is_named[talk.speaker].astype(float)
    weights = weights * log((count + 1) / ((counts > 0).sum(axis=0) + 0.5))
    lengths = talk.counts.sum(axis=1).astype(float)
    match = (
        weights * counts / (counts + 0.6 + 0.6 * lengths[:, None] / max(lengths.mean(), 1))
    ).sum(1)
    columns = [match, match / max(match.max(), 1e-9), named, lengths]
    for radius in RADII:
        around = _around(counts, radius)
        passage = (weights * around / (around + 1)).sum(axis=1) / max(weights.sum(), 1e-9)
        distance = (np.arange(count) - passage.argmax()) * passage.any()
        columns += [passage, passage / max(passage.max(), 1e-9), standardized(passage), distance]
        columns += [_around(each, radius) / radius for each in (named, lengths, match * named)]
        columns.append(_around(match, radius, before_only=True) / max(match.sum(), 1e-9))
        if radius == RADII[1]:
            columns += _like_the_best(talk, passage)
    own_share = np.bincount(talk.speaker, lengths)[talk.speaker] / max(lengths.sum(), 1)
    columns += [own_share, np.diff(talk.speaker, prepend=-1) != 0]
    of_the_query = [is_named.sum(), weights.sum(), weights.max(initial=0), len(asked), count]
    columns += [np.full(count, value) for value in of_the_query]
    return np.column_stack(columns).astype(np.float32)


def _like_the_best(talk: Dialogue, passage: Array) -> list[Array]:
    """The best passages have other words for the subject than the query's."""
    emphasis = (passage / max(passage.max(), 1e-9)) ** 2
    likeness = talk.vectors @ (talk.vectors.T @ (emphasis * emphasis))
    return [standardized(_around(likeness, radius)) for radius in (0, *RADII[:3])]


def _around(values: Array, radius: int, before_only: bool = False) -> Array:
    """Sums over the sentences within the radius."""
    totals = np.concatenate([np.zeros((1, *values.shape[1:])), np.cumsum(values, axis=0)])
    places = np.arange(len(values))
    ends = places + 1 + (0 if before_only else radius)
    return totals[ends.clip(max=len(values))] - totals[(places - radius).clip(min=0)]


@lru_cache(2)
def _talk(sentences: tuple[str, ...], language: Language) -> Dialogue:
    names, texts = [""], []
    for sentence in sentences:
        match = _SPEAKER.match(sentence)
        names.append(" ".join(language.words(match[1])) if match else names[-1])
        texts.append(language.terms(sentence[match.end() :] if match else sentence))
    speakers, speaker = np.unique(names[1:], return_inverse=True)
    bags = Bags.counting(texts)
    counts, vectors = (
        csr_array((each.values.astype(float), (each.rows, each.columns)), each.shape)
        for each in (bags, bags.tfidf())
    )
    terms = {term: k for k, term in enumerate(dict.fromkeys(t for text in texts for t in text))}
    return Dialogue(terms, counts.tocsc(), vectors, speakers.tolist(), speaker)
