"""What the runner does with a method of each family: it completes the method's declaration, and
turns what the method gave into the family's output."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from sumlab.core.documents import Array, Document, Link, Summary
from sumlab.core.errors import InputError
from sumlab.methods.base import Context, Declaration, Method, Need
from sumlab.methods.facets import FacetClassifier
from sumlab.methods.features import Featurizer
from sumlab.methods.linkers import Linker
from sumlab.methods.summarizers import Summarizer
from sumlab.methods.vectors import Embedder
from sumlab.text.chat_output import WERE_CLEANED, cleaned
from sumlab.text.language import first_words
from sumlab.text.sentence_marks import in_lines


def declaration_of(method: Method) -> Declaration:
    declared = method.declare()
    if isinstance(method, Linker):
        wanted = "spans" if method.defines("fit") else "queries"
        return replace(declared, requires=[*declared.requires, wanted])
    if isinstance(method, FacetClassifier):
        needs = [*declared.needs, Need("linkers", method.linker)]
        # `predict` takes all of a document's spans at once already.
        return replace(declared, needs=needs, requires=[*declared.requires, "facets"], batch_size=0)
    if isinstance(method, Embedder):
        return replace(declared, cross_validated=False, fit_apart=False)
    return declared


def writes(method: Method) -> bool:
    kind = type(method)
    if not issubclass(kind, Summarizer):
        return False
    return kind.predict is Summarizer.predict and kind.write is not Summarizer.write


def verb_of(method: Any, declared: Declaration) -> Any:
    """The function of the method that is called for documents."""
    if declared.batch_size:
        return method.predict_batch
    return method.write if writes(method) else method.predict


def outputs_of(
    method: Method, declared: Declaration, documents: Sequence[Document], context: Context
) -> list[Any]:
    if isinstance(method, FacetClassifier):
        return [method.label(d, context.links(method.linker, d), context) for d in documents]
    verb = verb_of(method, declared)
    if declared.batch_size:
        given = list(verb(documents, context))
    else:
        given = [{} if _is_idle(method, declared, d) else verb(d, context) for d in documents]
    if len(given) != len(documents):
        raise InputError(f"it gave {len(given)} results for {len(documents)} documents")
    return [_output(method, *pair, context) for pair in zip(given, documents, strict=True)]


def _is_idle(method: Method, declared: Declaration, document: Document) -> bool:
    """Links and features are for each query, so a document without one has none."""
    pairs = isinstance(method, Featurizer) and "queries" in declared.requires
    return (pairs or isinstance(method, Linker)) and not document.queries


def _output(method: Method, given: Any, document: Document, context: Context) -> Any:
    if isinstance(method, Linker):
        return _links(method, given, document, context)
    if isinstance(method, Featurizer):
        return _columns(given, document)
    if not isinstance(method, Summarizer) or isinstance(given, Summary):
        return given
    if isinstance(given, str):
        return _written(method, given, context)
    if writes(method) and not method.defines("predict_batch"):
        raise InputError(f"`write` must return text, not a {type(given).__name__}")
    return _extract(method, given, document, context)


def _extract(method: Summarizer, given: object, document: Document, context: Context) -> Summary:
    from sumlab.methods.selection import checked_scores

    scores = method.comparable(checked_scores(given, (len(document.sentences),)))
    return method.selector_for(context).summary(document.sentences, scores, context.language)


def _written(method: Summarizer, given: str, context: Context) -> Summary:
    text = cleaned(given).text if context.clean else given
    context.notice(WERE_CLEANED, text != given, 1)
    text = in_lines(text, context.language.code, context.sentence_breaks)
    if method.overflow == "cut":
        budget = method.selector_for(context).budget
        text = first_words("\n".join(text.split("\n")[: budget.sentences]), budget.words).strip()
    return Summary(text, ())


def _links(method: Linker, given: object, document: Document, context: Context) -> list[Link]:
    from sumlab.methods.selection import checked_scores

    if not document.queries:
        return []
    shape = len(document.queries), len(document.sentences)
    scores = method.comparable(checked_scores(given, shape))
    return [
        Link(query.id, tuple(sorted(method.choose(row, context))), scores=tuple(row.tolist()))
        for query, row in zip(document.queries, scores, strict=True)
    ]


def _columns(given: dict[str, Array], document: Document) -> dict[str, Array]:
    import numpy as np

    with np.errstate(over="ignore"):
        columns = {name: np.asarray(column, "float32") for name, column in given.items()}
    count = len(document.sentences)
    shapes = {column.shape for column in columns.values()}
    if not (shapes <= {(count,)} or shapes == {(len(document.queries), count)}):
        raise InputError(
            f"its columns have the shapes {sorted(shapes)}; all must be {(count,)}, "
            f"or all {(len(document.queries), count)}"
        )
    for name, column in columns.items():
        if (np.isinf(column) & np.isfinite(np.asarray(given[name], float))).any():
            raise InputError(f"the column '{name}' is too large for the table's 32-bit floats")
    return columns
