"""Each sentence's chance of being marked for each aspect, by two rounds of logistic regression.

The first round reads a sentence's words and place. The second reads what the first made of the
whole paper, and learns from margins that the first gave to papers that it had not seen.
"""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
from scipy import sparse

from sumlab.core.documents import Array, Example, Model
from sumlab.methods.aspects import ASPECTS
from sumlab.methods.aspects.features import Paper, analyse, in_context
from sumlab.methods.learning.linear import fit_logistic, probability
from sumlab.methods.learning.vocabulary import unit_bags, vocabulary_of
from sumlab.text.language import Language

PACKAGED = Path(__file__).parents[1] / "pretrained" / "aspects"

# These were chosen by cross-validation on ACLSum's train and validation papers.
FEWEST_PAPERS = 5  # for a term, so that few of a single topic get in
COLUMN_WEIGHT = 0.1  # of a standardized column, against a bag of unit length
WORDS_C, CONTEXT_C = 3.0, 0.1
THRESHOLDS = np.array([0.25, 0.35, 0.3])  # a sentence above its aspect's counts as marked
FOLDS = 5


def marks(example: Example) -> Array:
    """A mask of (sentences, aspects)."""
    marked = np.zeros((len(example.document.sentences), len(ASPECTS)), bool)
    for column, aspect in enumerate(ASPECTS.values()):
        for link in example.links:
            marked[list(link.sentences), column] |= aspect in link.facets
    return marked


def fit_aspects(examples: Sequence[Example], language: Language) -> Model:
    """It needs two examples or more."""
    analysed = [(analyse(example.document, language), marks(example)) for example in examples]
    papers = [paper for paper, _ in analysed if paper]
    labels = np.vstack([marked[paper.positions] for paper, marked in analysed if paper])
    columns = np.vstack([paper.columns for paper in papers])
    terms_by_paper = [[term for terms in paper.terms for term in terms] for paper in papers]
    model: Model = {
        "vocabulary": vocabulary_of(terms_by_paper, FEWEST_PAPERS),
        "mean": columns.mean(axis=0),
        "scale": np.maximum(columns.std(axis=0), 0.01) / COLUMN_WEIGHT,
    }
    rows = _rows(model, [terms for paper in papers for terms in paper.terms], columns)
    owners = np.repeat(np.arange(len(papers)), [len(paper.positions) for paper in papers])
    margins = np.zeros(labels.shape)
    for fold in range(min(FOLDS, len(papers))):
        held_out = owners % FOLDS == fold
        weights = _fit_each(rows[~held_out], labels[~held_out], WORDS_C)
        margins[held_out] = _margins(weights, rows[held_out])
    context = np.vstack([in_context(paper, margins[owners == k]) for k, paper in enumerate(papers)])
    return model | {
        "words": _fit_each(rows, labels, WORDS_C).astype(np.float32),
        "context": _fit_each(context, labels, CONTEXT_C),
    }


def aspect_chances(model: Model, paper: Paper) -> Array:
    """As (sentences of the outline, aspects)."""
    margins = _margins(model["words"], _rows(model, paper.terms, paper.columns))
    return probability(model["context"], in_context(paper, margins))


def _rows(model: Model, terms: list[list[str]], columns: Array) -> Any:
    scaled = sparse.csr_array((columns - model["mean"]) / model["scale"])
    return sparse.hstack([unit_bags(terms, model["vocabulary"]), scaled], format="csr")


def _fit_each(rows: Any, labels: Array, c: float) -> Array:
    return np.column_stack([fit_logistic(rows, column, c) for column in labels.T])


def _margins(weights: Array, rows: Any) -> Array:
    return rows @ weights[:-1] + weights[-1]
