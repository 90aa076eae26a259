"""A cross-encoder's score for each citance's best lexical candidates."""

from pydantic import PositiveInt

from sumlab.core.documents import Array, Document
from sumlab.methods.base import Context, Declaration, Need
from sumlab.methods.features import Featurizer, neural_declaration
from sumlab.text.citation_marks import without_markers


class Cross(Featurizer):
    model: str = "cross-encoder/ms-marco-MiniLM-L6-v2"  # on the Hugging Face hub, or a folder
    candidates: PositiveInt = 10

    def declare(self) -> Declaration:
        lexical = Need("features", "lexical")
        return neural_declaration("reranker", self.model, needs=[lexical], requires=["queries"])

    def predict(self, document: Document, context: Context) -> dict[str, Array]:
        """A sentence that is no candidate gets the lowest candidate's score."""
        import numpy as np

        from sumlab.methods.learning.encoders import cross_encoder
        from sumlab.methods.learning.similarity_forms import log_ranks

        lexical = context.features("lexical", document)
        promise = lexical["focused_z"] + lexical["characters_z"] + lexical["characters_others"]
        best = np.argsort(-promise, kind="stable")[:, : self.candidates]
        pairs = [
            (without_markers(query.text), without_markers(document.sentences[position]))
            for query, positions in zip(document.queries, best, strict=True)
            for position in positions
        ]
        found = cross_encoder(self.model).predict(pairs, batch_size=5).reshape(best.shape)
        margins = np.zeros(promise.shape)
        np.put_along_axis(margins, best, found - found.min(axis=1, keepdims=True), axis=1)
        return {"cross_margin": margins, "cross_rank": log_ranks(margins + 1e-3 * promise)}
