"""SumBasic (Nenkova and Vanderwende 2005): frequent words first, each discounted once used."""

from sumlab.core.documents import Array, Document
from sumlab.methods.base import Context, Declaration
from sumlab.methods.summarizers import Summarizer


class SumBasic(Summarizer):
    def declare(self) -> Declaration:
        return Declaration(by_text=True)

    def predict(self, document: Document, context: Context) -> Array:
        import numpy as np

        from sumlab.methods.selection import Extract
        from sumlab.text.vector_space import Bags, dense

        counts = Bags.counting(context.language.terms_of(document.sentences)).matrix()
        sizes = counts.sum(axis=1)
        probabilities = counts.sum(axis=0, dtype=float) / max(sizes.sum(), 1)
        extract = Extract(self.selector_for(context), document.sentences, context.language)
        free = sizes > 0
        while (free := free & extract.has_room_for()).any():
            is_offered = counts[free].sum(axis=0) > 0
            has_likeliest = dense(counts[:, (probabilities * is_offered).argmax()]) > 0
            means = (counts @ probabilities / np.maximum(sizes, 1)).astype(np.float32)  # for ties
            best = int(np.where(free & has_likeliest, means, -1).argmax())
            free[best] = False
            if extract.offer(best):
                probabilities[dense(counts[best]) > 0] **= 2
        return extract.scores()
