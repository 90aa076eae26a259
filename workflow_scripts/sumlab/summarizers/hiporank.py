"""HipoRank (Dong et al. 2021): centrality that favours the ends of sections and of the paper."""

from pydantic import Field

from sumlab.core.documents import Array, Document
from sumlab.method import Context, Declaration, Need
from sumlab.summarizers import Summarizer


class HipoRank(Summarizer):
    compares_roughly = True

    embeddings: str = ""  # a table of sentence embeddings; otherwise tf-idf
    mu: float = Field(0.5, ge=0)  # the weight of the edges to other sections

    def declare(self) -> Declaration:
        return Declaration(needs=[Need("features", self.embeddings)] if self.embeddings else [])

    def predict(self, document: Document, context: Context) -> Array:
        import numpy as np

        from sumlab.learning.similarity import sentence_vectors
        from sumlab.text.vectorspace import unit_rows

        vectors, names = sentence_vectors(document, context, self.embeddings), document.sections
        starts = [k for k in range(1, len(names)) if names[k] != names[k - 1]]
        sections = np.split(vectors, starts)
        centres = unit_rows(np.array([section.mean(axis=0) for section in sections]))
        scores = []
        for section, counts in zip(sections, _edges_that_count(len(sections)), strict=True):
            within = _mean_edge(section @ section.T, _edges_that_count(len(section)))
            scores.append(within + self.mu * _mean_edge(section @ centres.T, counts))
        return np.concatenate(scores)


def _edges_that_count(count: int) -> Array:
    """[i, j]: an edge counts for its end that is nearer a boundary, or for both on a tie."""
    import numpy as np

    from_boundary = np.minimum(np.arange(count), np.arange(count)[::-1])
    return (from_boundary[:, None] <= from_boundary) & ~np.eye(count, dtype=bool)


def _mean_edge(cosines: Array, counts: Array) -> Array:
    """Over all the others; an edge that does not count is 0."""
    edges = (cosines / 2 + 0.5) * counts
    return edges.sum(axis=1, dtype=float) / max(cosines.shape[1] - 1, 1)
