"""Lin and Bilmes (2011): saturated coverage, plus a reward for drawing on many clusters."""

from pydantic import Field, PositiveFloat

from sumlab.core.documents import Array, Document
from sumlab.methods.base import Context, Declaration
from sumlab.methods.summarizers import Summarizer

SENTENCES_PER_CLUSTER = 5


class Submodular(Summarizer):
    # A sentence is fully covered by this many sentences of its average similarity.
    saturation: PositiveFloat = 6
    diversity: float = Field(6, ge=0)
    # A sentence's gain is divided by its length to this power, where the budget is in words.
    scaling: float = Field(0.3, ge=0)

    def declare(self) -> Declaration:
        return Declaration(by_text=True)

    def predict(self, document: Document, context: Context) -> Array:
        import numpy as np

        from sumlab.core.rounding import power, product
        from sumlab.methods.learning.sentence_vectors import sentence_vectors
        from sumlab.methods.selection import Extract

        vectors = sentence_vectors(document, context)
        cosines = product(vectors, vectors.T)
        rewards, clusters = cosines.mean(axis=1, dtype=float), _clusters(cosines)
        extract = Extract(self.selector_for(context), document.sentences, context.language)
        in_words = "words" in extract.selector.budget.limits
        costs = power(np.maximum(extract.lengths, 1), self.scaling if in_words else 0)
        uncovered, earned = self.saturation * rewards, np.zeros(len(costs))
        free = extract.has_room_for()
        while (free := free & extract.has_room_for()).any():
            coverage = np.minimum(cosines, uncovered.astype(np.float32)).sum(axis=1, dtype=float)
            diversity = np.sqrt(earned[clusters] + rewards) - np.sqrt(earned[clusters])
            gains = ((coverage + self.diversity * diversity) / costs).astype(np.float32)
            best = int(np.where(free, gains, -np.inf).argmax())
            free[best] = False
            if extract.offer(best):
                uncovered = (uncovered - cosines[best]).clip(min=0)
                earned[clusters[best]] += rewards[best]
        return extract.scores()


def _clusters(cosines: Array) -> Array:
    """By average linkage, which needs no random start, where the paper has k-means."""
    import numpy as np
    from scipy.cluster.hierarchy import fcluster, linkage

    wanted = len(cosines) // SENTENCES_PER_CLUSTER
    if wanted < 2:
        return np.zeros(len(cosines), int)
    distances = (1 - cosines[~np.tri(len(cosines), dtype=bool)]).clip(min=0)
    return fcluster(linkage(distances, "average"), wanted, "maxclust") - 1
