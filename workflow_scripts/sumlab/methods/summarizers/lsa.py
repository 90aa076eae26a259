"""LSA (Steinberger and Ježek 2004): a sentence's length in the space of the main topics."""

from pydantic import Field

from sumlab.core.documents import Array, Document
from sumlab.methods.base import Context, Declaration
from sumlab.methods.summarizers import Summarizer

TIE = 1e-5  # the vectors are 32-bit floats


class Lsa(Summarizer):
    compares_roughly = True

    topics: int = Field(3, gt=0)

    def declare(self) -> Declaration:
        return Declaration(by_text=True)

    def predict(self, document: Document, context: Context) -> Array:
        import numpy as np

        from sumlab.core.rounding import settled
        from sumlab.text.vector_space import dense, tfidf_matrix

        terms = [context.language.terms(text) for text in document.sentences]
        vectors = tfidf_matrix(terms).astype(float)
        if not isinstance(vectors, np.ndarray) and self.topics < min(vectors.shape):
            from scipy.sparse.linalg import svds

            topics, strengths, _ = svds(vectors, self.topics, rng=0)
            return settled(topics**2 @ strengths**2)
        squared_strengths, topics = np.linalg.eigh(dense(vectors @ vectors.T))
        return settled(topics**2 @ (squared_strengths * self._shares(settled(squared_strengths))))

    def _shares(self, strengths: Array) -> Array:
        """How far each topic is a main one. Those that tie for the last place share it, since
        rounding noise would decide which of them the solver gives."""
        last = strengths[-self.topics :][0]
        above, tied = strengths > last + TIE, abs(strengths - last) <= TIE
        return above + tied * min(1, (self.topics - above.sum()) / tied.sum())
