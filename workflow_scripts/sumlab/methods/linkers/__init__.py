"""Linkers find the sentences that each citance refers to. Each file here is one method."""

from pydantic import Field

from sumlab.core.documents import Array, Document
from sumlab.methods.base import Context, Method


class Linker(Method):
    """The base class of linkers, which find the sentences that each query refers to.

    Define `predict`. Parameters, `fit` and `declare` are as for a `Summarizer`.

    Parameters
    ----------
    span : int
        The most sentences for one query. CL-SciSumm allows five.

    Examples
    --------
    >>> import sumlab
    >>> class Overlap(sumlab.Linker):
    ...     def predict(self, document, context):
    ...         sentences = [set(context.language.terms(each)) for each in document.sentences]
    ...         queries = [set(context.language.terms(each.text)) for each in document.queries]
    ...         return [[len(query & each) for each in sentences] for query in queries]
    >>> paper = sumlab.Document("p", ["We parse.", "We tag."], queries=[sumlab.Query("q", "Tags.")])
    >>> sumlab.link(paper, Overlap(span=1))[0].sentences
    (1,)
    """

    span: int = Field(default=2, ge=1, le=500)

    def predict(self, document: Document, context: Context) -> Array:
        """A (queries, sentences) array of scores; -inf rules a sentence out."""
        raise NotImplementedError

    def choose(self, scores: Array, context: Context) -> list[int]:
        """The positions of one query's sentences, from its scores. By default, the best `span`."""
        from sumlab.methods.selection import ranking

        return ranking(scores)[: self.span]
