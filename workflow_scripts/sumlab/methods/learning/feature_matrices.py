"""Feature tables as model inputs."""

from collections.abc import Sequence

import numpy as np

from sumlab.core.documents import Array, Document, Example
from sumlab.methods.base import Context


def sentence_matrix(document: Document, context: Context, tables: Sequence[str]) -> Array:
    """The columns of these feature tables side by side, as a (sentences, features) array."""
    columns = [column for name in tables for column in context.features(name, document).values()]
    return np.column_stack(columns)


def pair_matrix(document: Document, context: Context, tables: Sequence[str]) -> Array:
    """(queries, sentences, features); sentence features are repeated for each query."""
    shape = (len(document.queries), len(document.sentences))
    columns = [column for name in tables for column in context.features(name, document).values()]
    return np.stack([np.broadcast_to(column, shape) for column in columns], axis=-1)


def training_pairs(
    examples: Sequence[Example], context: Context, tables: Sequence[str]
) -> tuple[list[Array], list[Array]]:
    """For each gold span, the features of all of its paper's sentences, and their labels."""
    rows, labels = [], []
    for example in examples:
        if spans := list(example.spans()):
            matrix = pair_matrix(example.document, context, tables)
            for query, link in spans:
                rows.append(matrix[query])
                labels.append(np.isin(np.arange(matrix.shape[1]), link.sentences))
    return rows, labels
