"""HipoRank (Dong et al. 2021): centrality that favours the ends of sections and of the paper."""

from pydantic import Field

from sumlab.core.documents import Array, Document
from sumlab.methods.base import Context, Declaration, Need
from sumlab.methods.summarizers import Summarizer


class HipoRank(Summarizer):
    compares_roughly = True

    embeddings: str = ""  # a table of sentence embeddings; otherwise tf-idf
    mu: float = Field(0.5, ge=0)  # the weight of the edges to sections

    def declare(self) -> Declaration:
        needs = [Need("features", self.embeddings)] if self.embeddings else []
        return Declaration(needs=needs, by_text=True)

    def predict(self, document: Document, context: Context) -> Array:
        import numpy as np

        from sumlab.core.rounding import product
        from sumlab.methods.learning.sentence_vectors import sentence_vectors
        from sumlab.text.vector_space import unit_rows

        vectors, names = sentence_vectors(document, context, self.embeddings), document.sections
        starts = [k for k in range(1, len(names)) if names[k] != names[k - 1]]
        sections = np.split(vectors, starts)
        centres = unit_rows(np.array([section.mean(axis=0) for section in sections]))
        scores = []
        for section, counts in zip(sections, _edges_that_count(len(sections)), strict=True):
            to_others = _edges_that_count(len(section)) & ~np.eye(len(section), dtype=bool)
            within = _edges(product(section, section.T), to_others) / max(len(section) - 1, 1)
            # As in the authors' code, a sentence's own section is among the sections.
            across = _edges(product(section, centres.T), counts) / len(sections)
            scores.append(within + self.mu * across)
        return np.concatenate(scores)


def _edges_that_count(count: int) -> Array:
    """[i, j]: an edge counts for its end that is nearer a boundary, or for both on a tie."""
    import numpy as np

    from_boundary = np.minimum(np.arange(count), np.arange(count)[::-1])
    return from_boundary[:, None] <= from_boundary


def _edges(cosines: Array, counts: Array) -> Array:
    """Each sentence's sum of those that count."""
    return ((cosines / 2 + 0.5) * counts).sum(axis=1, dtype=float)
