"""Our community summary: the sentences that some citance most probably cites."""

from sumlab.core.documents import Array, Document
from sumlab.core.errors import InputError
from sumlab.method import Context, Declaration, Need
from sumlab.summarizers import Summarizer


class Community(Summarizer):
    compares_roughly = True

    linker: str = "sumlab"  # its scores must be probabilities

    def declare(self) -> Declaration:
        return Declaration(needs=[Need("linkers", self.linker)], requires=["queries"])

    def predict(self, document: Document, context: Context) -> Array:
        import numpy as np

        rows = [link.scores for link in context.links(self.linker, document)]
        chances = np.array(rows).reshape(-1, len(document.sentences)).clip(min=0)
        if (chances > 1).any():
            raise InputError(f"the scores of the linker '{self.linker}' are not probabilities")
        return 1 - (1 - chances).prod(axis=0)
