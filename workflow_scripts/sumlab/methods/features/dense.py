"""The cosine of a pretrained encoder's vectors, for each (citance, sentence) pair."""

from sumlab.core.documents import Array, Document
from sumlab.methods.base import Context, Declaration
from sumlab.methods.features import Featurizer, neural_declaration
from sumlab.text.citation_marks import without_markers


class Dense(Featurizer):
    model: str = "sentence-transformers/all-MiniLM-L6-v2"  # on the Hugging Face hub, or a folder

    def declare(self) -> Declaration:
        return neural_declaration("encoder", self.model, requires=["queries"])

    def predict(self, document: Document, context: Context) -> dict[str, Array]:
        from sumlab.methods.learning.encoders import bi_encoder
        from sumlab.methods.learning.similarity_forms import similarity_columns

        texts = [query.text for query in document.queries] + document.sentences
        vectors = bi_encoder(self.model).encode(
            [*map(without_markers, texts)], batch_size=16, normalize_embeddings=True
        )
        count = len(document.queries)
        cosines = vectors[:count] @ vectors[count:].T
        return similarity_columns("dense", cosines) | {"dense": cosines}
