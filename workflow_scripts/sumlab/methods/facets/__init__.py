"""Facet classifiers label each cited span. Each file here is one method."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from sumlab.core.documents import Array, Document, Example, Link, Query
from sumlab.methods.base import Context, Method, Model
from sumlab.text.citation_marks import without_markers


class Span(NamedTuple):
    document: Document
    query: Query
    sentences: tuple[int, ...]

    @property
    def citance(self) -> str:
        return without_markers(self.query.text)

    @property
    def text(self) -> str:
        return self.document.text(self.sentences)


class FacetClassifier(Method):
    """The base class of facet classifiers, which say what a paper is cited for.

    Define `predict`, and `learn` if it needs a model. A span has its `document`, its `query`, the
    positions of its `sentences`, their `text`, and the `citance` without its markers. The columns
    of labels are the facets in `context.model["facets"]`, with the most common first. A study runs
    the classifier when its file is named under `facets`.

    Parameters
    ----------
    linker : str
        The linker whose spans get labels, or "gold" for the annotators' spans.

    Examples
    --------
    >>> import sumlab
    >>> class Keyword(sumlab.FacetClassifier):
    ...     def predict(self, spans, context):
    ...         return [[facet in span.text for facet in context.model["facets"]] for span in spans]
    >>> paper = sumlab.Document("p", ["A good result."], queries=[sumlab.Query("q", "It works.")])
    >>> context = sumlab.Context("keyword", 1, 100, None, model={"facets": ["method", "result"]})
    >>> Keyword().label(paper, [sumlab.Link("q", (0,))], context)[0].facets
    ('result',)
    """

    linker: str = "gold"

    def learn(self, spans: Sequence[Span], labels: Array, context: Context) -> Model:
        """A dict for `context.model`, from gold spans and a boolean (spans, facets) array."""
        return {}

    def predict(self, spans: Sequence[Span], context: Context) -> Array:
        """A boolean (spans, facets) array. A span without a facet gets the most common one."""
        raise NotImplementedError

    def fit(self, examples: Sequence[Example], context: Context) -> Model:
        import numpy as np

        golds = [
            (e.document, row, link) for e in examples for row, link in e.spans() if link.facets
        ]
        counts = Counter(facet for *_, link in golds for facet in link.facets)
        facets = sorted(counts, key=lambda facet: (-counts[facet], facet))
        spans = [Span(d, d.queries[row], link.sentences) for d, row, link in golds]
        labels = np.array([[facet in link.facets for facet in facets] for *_, link in golds])
        return {"facets": facets} | self.learn(spans, labels, context)

    def label(self, document: Document, links: Sequence[Link], context: Context) -> list[Link]:
        """A citance that was linked to nothing gets no facet."""
        queries = {query.id: query for query in document.queries}
        links = [link for link in links if link.sentences and link.query_id in queries]
        if not links:
            return []
        spans = [Span(document, queries[link.query_id], link.sentences) for link in links]
        facets = context.model["facets"]
        labelled = []
        for link, row in zip(links, self.predict(spans, context), strict=True):
            found = sorted(facet for facet, given in zip(facets, row, strict=True) if given)
            labelled.append(
                replace(link, facets=tuple(found or facets[:1]), scores=(), fallback=not found)
            )
        return labelled
